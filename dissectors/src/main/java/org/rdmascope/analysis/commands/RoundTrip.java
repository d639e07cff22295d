package org.rdmascope.analysis.commands;

import java.util.Arrays;

/** The time from the capture point to one host and back, as its latest acknowledgments show it. */
final class RoundTrip {
    static final long UNKNOWN = Long.MAX_VALUE;

    private final long[] latest = new long[8];
    private int next;
    private long least = UNKNOWN;
    private boolean measured;

    RoundTrip() {
        Arrays.fill(latest, UNKNOWN);
    }

    /** From an acknowledgment that the host sent at once. */
    void measured(long nanos) {
        measured = true;
        latest[next++ & (latest.length - 1)] = Math.max(0, nanos);
        least = UNKNOWN;
        for (long sample : latest) {
            least = Math.min(least, sample);
        }
    }

    /** From an acknowledgment that the host may have held back. */
    void atMost(long nanos) {
        if (nanos < least) {
            boolean before = measured;
            measured(nanos);
            measured = before;
        }
    }

    long nanos() {
        return least;
    }

    /** False while {@link #nanos} is only an upper bound. */
    boolean isMeasured() {
        return measured;
    }
}
