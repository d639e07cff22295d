package org.rdmascope.transport;

import org.jspecify.annotations.Nullable;

/** The connections that were closed last, in order. They are remembered so that their late packets start no new ones. */
final class ClosedConnections {
    private long[] lateUntil = new long[16];

    /** Null for one whose tracker keeps only its remains. */
    private @Nullable TrackedConnection[] whole = new TrackedConnection[lateUntil.length];

    private long first;
    private long next;

    private int slot(long turn) {
        return (int) turn & (whole.length - 1);
    }

    long size() {
        return next - first;
    }

    /** Returns its turn. */
    long add(TrackedConnection closed) {
        if (size() == whole.length) {
            grow();
        }
        lateUntil[slot(next)] = closed.connection.lastTime + Connections.LATE_NANOS;
        whole[slot(next)] = closed;
        return next++;
    }

    private void grow() {
        long[] oldTimes = lateUntil;
        @Nullable TrackedConnection[] oldWhole = whole;
        lateUntil = new long[2 * oldTimes.length];
        whole = new TrackedConnection[lateUntil.length];
        for (long turn = first; turn < next; turn++) {
            int old = (int) turn & (oldWhole.length - 1);
            lateUntil[slot(turn)] = oldTimes[old];
            whole[slot(turn)] = oldWhole[old];
        }
    }

    /** It still takes its turn. */
    void letGoOf(long turn) {
        if (remembers(turn)) {
            whole[slot(turn)] = null;
        }
    }

    boolean remembers(long turn) {
        return turn >= first;
    }

    /** Until when packets of the oldest may still come. */
    long oldestIsLateUntil() {
        return lateUntil[slot(first)];
    }

    void forgetOldest() {
        TrackedConnection oldest = whole[slot(first)];
        whole[slot(first++)] = null;
        if (oldest != null) {
            oldest.forget();
        }
    }
}
