package org.rdmascope.transport.event;

/**
 * When something that lasts, such as a connection or an outage, is to be looked at as it stands. It is due every few seconds
 * while it changes, and once more after its last change, so that nothing is known for longer than 10 s before it is said.
 */
public final class Review {
    public static final long INTERVAL_NANOS = 4_000_000_000L;

    /** After this long without a frame, nothing more is expected. */
    public static final long QUIET_NANOS = 8_000_000_000L;

    private long done;

    public Review(long start) {
        done = start;
    }

    /** If it returns true, the review counts as done. */
    public boolean isDue(long now, long lastChange) {
        boolean due = isOpen(lastChange) && (now - done >= INTERVAL_NANOS || now - lastChange >= QUIET_NANOS);
        done = due ? now : done;
        return due;
    }

    /** Whether another is still to come. */
    public boolean isOpen(long lastChange) {
        return done - lastChange < QUIET_NANOS;
    }
}
