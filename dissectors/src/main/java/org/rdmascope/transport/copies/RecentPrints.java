package org.rdmascope.transport.copies;

import java.util.Arrays;

/** Remembers a number for each of the last 8,192 fingerprints at least. They are never 0. */
final class RecentPrints {
    private static final int BITS = 14;
    private static final int SLOTS = 1 << BITS;

    /** Two generations of open-addressed slots, each a fingerprint and its number. The older is dropped whole. */
    private final long[] table = new long[4 * SLOTS];

    private int current;
    private int count;

    /** Kept so that the compiler does not drop the reads. */
    @SuppressWarnings("UnusedVariable")
    private long fetched;

    /** Brings the fingerprint's slots into the cache. */
    void fetch(long print) {
        int slot = 2 * (int) (print >>> (Long.SIZE - BITS));
        fetched += table[slot] + table[slot + 2 * SLOTS];
    }

    /** The slot, or -1. */
    int find(long print) {
        int slot = probe(current, print);
        if (table[slot] == 0) {
            slot = probe(current ^ 2 * SLOTS, print);
        }
        return table[slot] == 0 ? -1 : slot;
    }

    long value(int slot) {
        return table[slot + 1];
    }

    void set(int slot, long value) {
        table[slot + 1] = value;
    }

    void add(long print, long value) {
        if (++count > SLOTS / 2) {
            count = 1;
            current ^= 2 * SLOTS;
            Arrays.fill(table, current, current + 2 * SLOTS, 0);
        }
        int slot = probe(current, print);
        table[slot] = print;
        table[slot + 1] = value;
    }

    private int probe(int generation, long print) {
        for (int index = (int) (print >>> (Long.SIZE - BITS)); ; index = (index + 1) & (SLOTS - 1)) {
            int slot = generation + 2 * index;
            if (table[slot] == print || table[slot] == 0) {
                return slot;
            }
        }
    }
}
