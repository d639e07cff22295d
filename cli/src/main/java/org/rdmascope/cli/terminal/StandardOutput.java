package org.rdmascope.cli.terminal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output, telling a reader that has seen enough, such as {@code head}, from a failed write. */
public final class StandardOutput extends OutputStream {
    public static final class Closed extends IOException {
        private static final long serialVersionUID = 1;
    }

    private final FileOutputStream stream = new FileOutputStream(FileDescriptor.out);
    private final StatusLine status;
    private boolean used;
    private boolean readerIsGone;
    private volatile boolean endsWithReader;

    StandardOutput(StatusLine status) {
        this.status = status;
    }

    void endWithReader(boolean ends) {
        endsWithReader = ends;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (!used && length > 0) {
            used = true;
            // Unless it goes to a file, the output may well land on the screen, where a bar would get in its way.
            if (!isSeekable()) {
                status.retire();
            }
        }
        try {
            if (!readerIsGone) {
                stream.write(bytes, offset, length);
            }
        } catch (IOException e) {
            if (isSeekable()) {
                throw new IOException("cannot write the output: " + e.getMessage(), e);
            }
            readerIsGone = true;
        }
        if (readerIsGone && endsWithReader) {
            throw new Closed();
        }
    }

    /** The error's text depends on the locale; only pipes, sockets and terminals lose their reader, and they cannot seek. */
    private boolean isSeekable() {
        try {
            return stream.getChannel().position() >= 0;
        } catch (IOException e) {
            return false;
        }
    }
}
