package org.rdmascope.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;

/** A list of numbers on disk. One thread writes it, and any number read it meanwhile. */
public final class NumberLog implements Closeable {
    private final ScratchFile file;
    private ByteBuffer out = ByteBuffer.allocate(Long.BYTES);
    private volatile long size;

    NumberLog(ScratchFile file) {
        this.file = file;
    }

    public long size() {
        return size;
    }

    public void add(long number) throws IOException {
        size = file.append(out.putLong(0, number).array(), 0, Long.BYTES) / Long.BYTES + 1;
    }

    /** Readers see all of them or none. */
    public void addAll(long[] numbers) throws IOException {
        int length = numbers.length * Long.BYTES;
        if (out.capacity() < length) {
            out = ByteBuffer.allocate(length);
        }
        for (int i = 0; i < numbers.length; i++) {
            out.putLong(i * Long.BYTES, numbers[i]);
        }
        size = file.append(out.array(), 0, length) / Long.BYTES + numbers.length;
    }

    public void set(long index, long number) throws IOException {
        file.overwrite(
                Objects.checkIndex(index, size) * Long.BYTES,
                out.putLong(0, number).array());
    }

    public long get(long index) throws IOException {
        ByteBuffer one = ByteBuffer.allocate(Long.BYTES);
        read(Objects.checkIndex(index, size), one);
        return one.getLong();
    }

    /** Fills the buffer with the numbers from {@code index} on, as many as it holds or as there are. */
    @SuppressWarnings("ByteBufferBackingArray") // Callers allocate the buffer, so its array starts with it.
    public void read(long index, ByteBuffer into) throws IOException {
        int length = (int) Math.max(0, Math.min(into.capacity(), (size - index) * Long.BYTES));
        into.clear().limit(file.read(index * Long.BYTES, into.array(), length));
    }

    /** For a list in rising order: the index of the first number that is not below this one, or else the size. */
    public long ceiling(long number) throws IOException {
        long low = 0;
        long high = size;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (get(middle) < number) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
