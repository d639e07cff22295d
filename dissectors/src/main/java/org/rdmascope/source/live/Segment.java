package org.rdmascope.source.live;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.rdmascope.source.TemporaryFolder;
import org.rdmascope.source.file.FileErrors;

/**
 * A temporary file that one thread appends to while another reads. Only its owner may open it, and on Unix it loses its
 * name at once, so that not even a killed process leaves packets behind.
 */
public final class Segment extends OutputStream {
    private final FileChannel channel;
    private volatile long size;

    public Segment() throws WriteFailure {
        try {
            channel = FileChannel.open(
                    Files.createTempFile(TemporaryFolder.path(), "rdmascope-", ".spool"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    static WriteFailure failure(IOException cause) {
        return new WriteFailure(
                "cannot write a spool file in " + TemporaryFolder.path() + ": " + FileErrors.reason(cause)
                        + "; free some space there, or set TMPDIR to another folder",
                cause);
    }

    @Override
    public void write(int value) throws WriteFailure {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws WriteFailure {
        long end = size;
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(bytes, offset, length); rest.hasRemaining(); ) {
                end += channel.write(rest, end);
            }
        } catch (IOException e) {
            throw failure(e);
        }
        size = end;
    }

    long size() {
        return size;
    }

    /** From the start; it ends wherever the writing has got to. Closing it leaves the segment open. */
    public InputStream reader() {
        return new BlockInput() {
            private long position;

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int wanted = (int) Math.min(length, size - position);
                int count = wanted == 0 ? -1 : channel.read(ByteBuffer.wrap(bytes, offset, wanted), position);
                position += Math.max(0, count);
                return count;
            }
        };
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            // Its content is not wanted any more.
        }
    }
}
