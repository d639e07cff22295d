package org.rdmascope.transport.copies;

/** Remembers a number for each of the last 8,192 fingerprints at least. They are never 0. The entries lie in a ring, so nothing has to be cleared. A fingerprint's first bits are its place, which for a reliable connection follows the PSN. So the places of one sender's packets lie side by side, and a search mostly ends at its first look. */
final class RecentPrints {
    static final int PLACE_BITS = 16;

    /** The older of two generations is dropped whole. */
    private static final int GENERATION = 1 << 13;

    private static final int SLOTS = 2 * GENERATION;

    private final long[] prints = new long[SLOTS];
    private final long[] values = new long[SLOTS];

    // Entries are named by the count at which they came, which may wrap. One that loses its place goes into a bucket.
    private final int[] newestInPlace = new int[1 << PLACE_BITS];
    private final int[] latestInBucket = new int[SLOTS];
    private final int[] earlierInBucket = new int[SLOTS];

    /** A bucket links the entries that took a place, since those come in order. This is whose place each took. */
    private final int[] displaced = new int[SLOTS];

    private int count = 2 * SLOTS;

    /** How many of the latest entries have no place yet. They get theirs at the next search, which may never come. */
    private int unplaced;

    private static int placeOf(long print) {
        return (int) (print >>> (Long.SIZE - PLACE_BITS));
    }

    private static int bucketOf(long print) {
        return slotOf((int) (print >>> 1));
    }

    private static int slotOf(int entry) {
        return entry & (SLOTS - 1);
    }

    private boolean isKept(int entry) {
        return Integer.compareUnsigned(count - entry - 1, GENERATION + ((count - 1) & (GENERATION - 1))) <= 0;
    }

    /** Reads what {@link #find} will read first. */
    long fetch(long print) {
        return prints[slotOf(newestInPlace[placeOf(print)])];
    }

    /** The slot, or -1. */
    int find(long print) {
        for (; unplaced > 0; unplaced--) {
            place(count - unplaced);
        }
        int newest = newestInPlace[placeOf(print)];
        return !isKept(newest) ? -1 : prints[slotOf(newest)] == print ? slotOf(newest) : search(print);
    }

    private int search(long print) {
        int lastAge = 0;
        for (int link = latestInBucket[bucketOf(print)];
                isKept(link) && count - link > lastAge;
                link = earlierInBucket[slotOf(link)]) {
            int entry = displaced[slotOf(link)];
            if (isKept(entry) && prints[slotOf(entry)] == print) {
                return slotOf(entry);
            }
            lastAge = count - link;
        }
        return -1;
    }

    long value(int slot) {
        return values[slot];
    }

    void set(int slot, long value) {
        values[slot] = value;
    }

    void add(long print, long value) {
        prints[slotOf(count)] = print;
        values[slotOf(count++)] = value;
        unplaced = Math.min(unplaced + 1, SLOTS);
    }

    private void place(int entry) {
        int slot = slotOf(entry);
        int before = newestInPlace[placeOf(prints[slot])];
        if (isKept(before)) {
            int bucket = bucketOf(prints[slotOf(before)]);
            displaced[slot] = before;
            earlierInBucket[slot] = latestInBucket[bucket];
            latestInBucket[bucket] = entry;
        }
        newestInPlace[placeOf(prints[slot])] = entry;
    }
}
