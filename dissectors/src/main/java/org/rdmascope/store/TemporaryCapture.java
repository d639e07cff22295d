package org.rdmascope.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.rdmascope.source.file.CaptureFile;

/** A capture that is written once and then read as often as needed, in a file that nothing outlives. */
public final class TemporaryCapture implements Closeable {
    private final ScratchFile file;
    private long size;

    TemporaryCapture(ScratchFile file) {
        this.file = file;
    }

    /** Closing it does nothing. */
    public OutputStream out() {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                size = file.append(bytes, offset, length) + length;
            }
        };
    }

    public CaptureFile named(String name) {
        return new CaptureFile(name, Reader::new);
    }

    private final class Reader extends InputStream {
        private final byte[] piece = new byte[1 << 16];
        private long position;

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (position == size) {
                return -1;
            }
            int count = file.read(position, piece, (int) Math.min(Math.min(length, piece.length), size - position));
            System.arraycopy(piece, 0, into, offset, count);
            position += count;
            return count;
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
