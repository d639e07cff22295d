package org.rdmascope.gui.model;

import java.util.concurrent.locks.LockSupport;

/**
 * Lets the reading thread stand aside while the window answers the user. On few cores the two would otherwise take turns,
 * and the reading's garbage would stop the window too.
 */
final class RightOfWay {
    /** Enough to lay a change out and draw it. */
    private static final long PAUSE_NANOS = 50_000_000;

    /** The reading goes on for this long between two pauses, however long a key is held. */
    private static final long LEAST_WORK_NANOS = 25_000_000;

    private volatile boolean claimed;
    private long resumed = System.nanoTime() - LEAST_WORK_NANOS;

    void claim() {
        claimed = true;
    }

    /** For the reading thread, between two frames. */
    void giveWay() {
        if (claimed && System.nanoTime() - resumed >= LEAST_WORK_NANOS) {
            LockSupport.parkNanos(PAUSE_NANOS);
            claimed = false;
            resumed = System.nanoTime();
        }
    }
}
