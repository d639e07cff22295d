package org.rdmascope.source.live;

import org.jspecify.annotations.Nullable;

/**
 * When a capture ends by itself, and what it saves on the way. {@link #NO_LIMIT} turns a limit off.
 *
 * @param bytes of the packets as a pcapng file holds them
 * @param spoolBytes how far the analysis may fall behind before the source has to wait; 0 if nothing is analysed
 */
public record Plan(
        long packets,
        long nanos,
        long bytes,
        long spoolBytes,
        @Nullable Destination destination) {
    public static final long NO_LIMIT = Long.MAX_VALUE;
    public static final Plan UNLIMITED = new Plan(NO_LIMIT, NO_LIMIT, NO_LIMIT, 1L << 30, null);

    public Plan withBytes(long limit) {
        return new Plan(packets, nanos, limit, spoolBytes, destination);
    }

    public Plan savingTo(Destination where) {
        return new Plan(packets, nanos, bytes, spoolBytes, where);
    }

    /** For {@link LiveCapture#await}. */
    public Plan withoutAnalysis() {
        return new Plan(packets, nanos, bytes, 0, destination);
    }
}
