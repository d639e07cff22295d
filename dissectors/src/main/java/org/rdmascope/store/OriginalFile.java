package org.rdmascope.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** The capture itself, where it can be read again. */
final class OriginalFile implements ByteSource, Closeable {
    private final RandomAccessFile file;

    OriginalFile(Path path) throws IOException {
        file = new RandomAccessFile(path.toFile(), "r");
    }

    @Override
    public synchronized int read(long position, byte[] into, int length) throws IOException {
        file.seek(position);
        int done = 0;
        for (int step = 0; step >= 0 && done < length; done += Math.max(0, step)) {
            step = file.read(into, done, length - done);
        }
        return done;
    }

    @Override
    public synchronized void close() throws IOException {
        file.close();
    }
}
