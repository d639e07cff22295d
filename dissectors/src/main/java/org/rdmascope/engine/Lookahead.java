package org.rdmascope.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.Frame;
import org.rdmascope.transport.Tracker;

/**
 * Holds frames back while queue pairs with no set-up in the capture are being paired, so that a connection is whole from
 * its first frame. On traffic whose connections are known it holds nothing.
 */
final class Lookahead {
    private static final int MAX_FRAMES = 16_384;
    private static final long MAX_BYTES = 16L << 20;
    private static final long MAX_NANOS = 1_000_000_000L;

    private record Held(Frame frame, Tracker.@Nullable Wait reason) {}

    private final Deque<Held> held = new ArrayDeque<>();
    private long bytes;

    boolean isEmpty() {
        return held.isEmpty();
    }

    void hold(Frame frame, Tracker.@Nullable Wait reason) {
        held.add(new Held(frame.copy(), reason));
        bytes += frame.captured;
    }

    /** The oldest frame, if its pairing is settled or cannot wait any longer. */
    @Nullable
    Frame release(long now) {
        Held oldest = held.peek();
        if (oldest == null) {
            return null;
        }
        Tracker.Wait reason = oldest.reason();
        if (reason != null && !reason.isOver()) {
            if (held.size() < MAX_FRAMES && bytes < MAX_BYTES && now - MAX_NANOS < oldest.frame().time) {
                return null;
            }
            reason.expire();
        }
        held.remove();
        bytes -= oldest.frame().captured;
        return oldest.frame();
    }
}
