package org.rdmascope.browse;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.NumberLog;
import org.rdmascope.store.Scratch;

/** Some places of a list in another order, on disk, with the way back from a place to its position. */
public final class Order implements Closeable {
    public static final long ABSENT = -1;
    /** How many places one pass over the order finds the positions of. */
    private static final int INVERTED_AT_ONCE = 1 << 20;

    private final NumberLog places;
    private final NumberLog positions;

    /** Adds each place that belongs to the order, with its key. */
    interface Keys {
        void addTo(DiskSort sort) throws IOException;
    }

    private Order(Scratch scratch) throws IOException {
        places = scratch.numbers();
        positions = scratch.numbers();
    }

    /** Interrupting the thread stops it. */
    static Order of(Keys keys, boolean descending, Scratch scratch) throws IOException {
        Order order = new Order(scratch);
        try (DiskSort sort = new DiskSort(scratch, DiskSort.RUN, descending)) {
            keys.addTo(sort);
            sort.drainTo(order.places);
            order.invert();
            return order;
        } catch (IOException | RuntimeException e) {
            order.close();
            throw e;
        }
    }

    private void invert() throws IOException {
        ByteBuffer page = ByteBuffer.allocate(1 << 16);
        long[] found = new long[(int) Math.min(INVERTED_AT_ONCE, Math.max(1 << 16, size()))];
        for (long start = 0, left = size(); left > 0; start += found.length) {
            Arrays.fill(found, ABSENT);
            for (long position = 0; position < size(); ) {
                Interrupts.check();
                for (places.read(position, page); page.hasRemaining(); position++) {
                    long offset = page.getLong() - start;
                    if (offset >= 0 && offset < found.length) {
                        found[(int) offset] = position;
                        left--;
                    }
                }
            }
            for (long position : found) {
                positions.add(position);
            }
        }
    }

    public long size() {
        return places.size();
    }

    public long place(long position) throws IOException {
        return places.get(position);
    }

    public long positionOf(long place) throws IOException {
        return place < positions.size() ? positions.get(place) : ABSENT;
    }

    @Override
    public void close() throws IOException {
        try (positions) {
            places.close();
        }
    }
}
