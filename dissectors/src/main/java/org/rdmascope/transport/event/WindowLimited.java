package org.rdmascope.transport.event;

import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Side;

/** In {@code filled} of its {@code segments} with data, {@code sender} used up a receive window of at most {@code largest} bytes. */
public record WindowLimited(
        Connection connection, Side sender, FrameCount filled, long segments, long largest, long waitedNanos) {
    private static final int FEWEST_FILLS = 16;

    /** Whether the window is what limits the sender. */
    public boolean isOften() {
        return filled.count() >= FEWEST_FILLS
                && (4 * filled.count() >= segments
                        || 2 * waitedNanos >= filled.span().nanos());
    }
}
