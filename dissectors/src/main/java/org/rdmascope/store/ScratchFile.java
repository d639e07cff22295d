package org.rdmascope.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/**
 * A temporary file that grows at its end. Its newest bytes stay in memory, where most changes fall. It does not use a
 * channel, because interrupting one reader would close that for all.
 */
final class ScratchFile implements ByteSource, Closeable {
    private static final int TAIL = 1 << 20;

    private final Path path;
    private final RandomAccessFile file;
    private final byte[] tail = new byte[TAIL];
    private long flushed;
    private int buffered;

    ScratchFile(Path path) throws IOException {
        this.path = path;
        file = new RandomAccessFile(path.toFile(), "rw");
    }

    /** Returns where the bytes were put. */
    synchronized long append(byte[] bytes, int offset, int length) throws IOException {
        long position = flushed + buffered;
        for (int done = 0; done < length; ) {
            if (buffered == TAIL) {
                write(flushed, tail, TAIL / 2);
                System.arraycopy(tail, TAIL / 2, tail, 0, TAIL / 2);
                flushed += TAIL / 2;
                buffered = TAIL / 2;
            }
            int step = Math.min(length - done, TAIL - buffered);
            System.arraycopy(bytes, offset + done, tail, buffered, step);
            buffered += step;
            done += step;
        }
        return position;
    }

    /** Replaces eight bytes at a multiple of eight, which are therefore all on disk or all in memory. */
    synchronized void overwrite(long position, byte[] word) throws IOException {
        if (position >= flushed) {
            System.arraycopy(word, 0, tail, (int) (position - flushed), Long.BYTES);
        } else {
            write(position, word, Long.BYTES);
        }
    }

    private void write(long position, byte[] bytes, int length) throws IOException {
        try {
            file.seek(position);
            file.write(bytes, 0, length);
        } catch (IOException e) {
            throw PacketStore.noRoom(path.resolve("../..").normalize(), e);
        }
    }

    @Override
    public synchronized int read(long position, byte[] into, int length) throws IOException {
        int count = (int) Math.max(0, Math.min(length, flushed + buffered - position));
        int fromDisk = (int) Math.max(0, Math.min(count, flushed - position));
        if (fromDisk > 0) {
            file.seek(position);
            file.readFully(into, 0, fromDisk);
        }
        if (count > fromDisk) {
            System.arraycopy(tail, (int) (position + fromDisk - flushed), into, fromDisk, count - fromDisk);
        }
        return count;
    }

    @Override
    public synchronized void close() throws IOException {
        file.close();
    }
}
