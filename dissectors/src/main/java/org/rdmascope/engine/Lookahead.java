package org.rdmascope.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.Frame;
import org.rdmascope.transport.Tracker;
import org.rdmascope.transport.copies.Suspicion;

/**
 * Holds frames back until later ones show what they are: which queue pairs belong together, whether answers are captured,
 * and whether a repeat is a copy. On orderly traffic whose connections are known it holds nothing.
 */
final class Lookahead {
    private static final long MAX_BYTES = 16L << 20;
    private static final long MAX_NANOS = 1_000_000_000L;

    record Held(
            Frame frame,
            Tracker.@Nullable Wait reason,
            @Nullable Suspicion suspicion) {}

    private final Deque<Held> held = new ArrayDeque<>();
    private final long mostFrames;
    private long bytes;

    Lookahead(long mostFrames) {
        this.mostFrames = mostFrames;
    }

    boolean isEmpty() {
        return held.isEmpty();
    }

    void hold(Frame frame, Tracker.@Nullable Wait reason, @Nullable Suspicion suspicion) {
        held.add(new Held(frame.copy(), reason, suspicion));
        bytes += frame.captured;
    }

    /** The oldest frame, if what it waits for is settled or it cannot wait any longer. */
    @Nullable
    Held release(long now) {
        Held oldest = held.peek();
        if (oldest == null) {
            return null;
        }
        if (!isOver(oldest.reason()) || !isOver(oldest.suspicion())) {
            if (held.size() < mostFrames && bytes < MAX_BYTES && now - MAX_NANOS < oldest.frame().time) {
                return null;
            }
            expire(oldest.reason());
            expire(oldest.suspicion());
        }
        held.remove();
        bytes -= oldest.frame().captured;
        return oldest;
    }

    static boolean isOver(Tracker.@Nullable Wait wait) {
        return wait == null || wait.isOver();
    }

    private static void expire(Tracker.@Nullable Wait wait) {
        if (wait != null && !wait.isOver()) {
            wait.expire();
        }
    }
}
