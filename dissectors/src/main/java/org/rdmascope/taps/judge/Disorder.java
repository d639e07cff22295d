package org.rdmascope.taps.judge;

/** When a flow last arrived out of order. Receivers drop such packets too, which is then no fault of theirs. */
public final class Disorder {
    private static final long NEAR = 1_000_000_000;

    private long last = Long.MIN_VALUE;

    public void seenAt(long time) {
        last = time;
    }

    boolean isNear(long time) {
        return last > time - NEAR;
    }
}
