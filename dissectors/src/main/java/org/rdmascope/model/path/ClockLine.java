package org.rdmascope.model.path;

/**
 * A second clock minus a first one, as a straight line over the first.
 *
 * @param at the time on the first clock at which the difference is {@code offset}
 * @param drift the change of the difference for each unit of time
 */
public record ClockLine(long at, long offset, double drift) {
    public static final ClockLine SAME = new ClockLine(0, 0, 0);

    /** What the first clock shows when the second shows this. */
    public long toFirst(long secondTime) {
        long elapsed = secondTime - offset - at;
        return at + elapsed - (long) ((double) elapsed * drift / (1 + drift));
    }

    public ClockLine inverse() {
        return new ClockLine(at + offset, -offset, -drift / (1 + drift));
    }
}
