package org.rdmascope.transport.copies;

/**
 * Remembers a number for each of the last 8,192 fingerprints at least. They are never 0. Nearly every search fails, so
 * the entries lie in a ring behind a sparse index, where most searches end at once and nothing has to be cleared.
 */
final class RecentPrints {
    /** The older of two generations is dropped whole. */
    private static final int GENERATION = 1 << 13;

    private static final int SLOTS = 2 * GENERATION;
    private static final int BUCKET_BITS = 16;

    private final long[] prints = new long[SLOTS];
    private final long[] values = new long[SLOTS];

    // Entries are named by the count at which they came, which may wrap.
    private final int[] newestInBucket = new int[1 << BUCKET_BITS];
    private final int[] olderInBucket = new int[SLOTS];
    private int count = 2 * SLOTS;

    /** Kept so that the compiler does not drop the reads. */
    @SuppressWarnings("UnusedVariable")
    private int fetched;

    private static int bucketOf(long print) {
        return (int) (print >>> (Long.SIZE - BUCKET_BITS));
    }

    /** Brings the fingerprint's bucket into the cache. */
    void fetch(long print) {
        fetched += newestInBucket[bucketOf(print)];
    }

    /** The slot, or -1. */
    int find(long print) {
        int kept = GENERATION + ((count - 1) & (GENERATION - 1)) + 1;
        int lastAge = 0;
        for (int entry = newestInBucket[bucketOf(print)]; ; entry = olderInBucket[entry & (SLOTS - 1)]) {
            int age = count - entry;
            if (age <= lastAge || age > kept) {
                return -1;
            }
            if (prints[entry & (SLOTS - 1)] == print) {
                return entry & (SLOTS - 1);
            }
            lastAge = age;
        }
    }

    long value(int slot) {
        return values[slot];
    }

    void set(int slot, long value) {
        values[slot] = value;
    }

    void add(long print, long value) {
        int slot = count & (SLOTS - 1);
        prints[slot] = print;
        values[slot] = value;
        olderInBucket[slot] = newestInBucket[bucketOf(print)];
        newestInBucket[bucketOf(print)] = count++;
    }
}
