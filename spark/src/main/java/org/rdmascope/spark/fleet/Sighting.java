package org.rdmascope.spark.fleet;

import org.jspecify.annotations.Nullable;

/**
 * A connection as one capture shows it. Its two ends are in the order of their addresses.
 *
 * @param key null if the capture lacks the set-up, whose sequence number makes the key unique
 * @param one the queue pair of the first end, or on iWARP its port; null if the capture does not show it
 */
record Sighting(
        String capture,
        long id,
        @Nullable String key,
        @Nullable Long one,
        @Nullable Long other,
        long start,
        long end) {
    /** Whether the two show the same numbers, as far as both show any. */
    boolean hasEndsOf(Sighting that) {
        return agree(one, that.one) && agree(other, that.other);
    }

    private static boolean agree(@Nullable Long number, @Nullable Long other) {
        return number == null || other == null || number.equals(other);
    }

    /** 0 if they overlap. */
    long nanosFrom(Sighting that) {
        return Math.max(0, Math.max(start - that.end, that.start - end));
    }
}
