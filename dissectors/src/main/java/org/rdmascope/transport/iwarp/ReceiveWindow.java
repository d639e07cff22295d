package org.rdmascope.transport.iwarp;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.WindowClosed;
import org.rdmascope.transport.event.WindowLimited;

/** The room that one sender's receiver gives it, and whether that holds it up. */
final class ReceiveWindow {
    /** Longer than a program takes to read its socket. */
    private static final long STUCK_NANOS = TrackedConnection.SECOND;

    private final TrackedConnection tracked;
    private final Side sender;
    private FrameCount filled = FrameCount.NONE;
    private long segments;
    private boolean isFull;
    private long waitedNanos;
    private long edge = Long.MAX_VALUE;
    private long largest;
    private @Nullable Moment closed;
    private @Nullable Moment stillClosed;

    ReceiveWindow(TrackedConnection tracked, Side sender) {
        this.tracked = tracked;
        this.sender = sender;
    }

    /** The first position that there is no room for; {@link Long#MAX_VALUE} if that is not known. */
    long edge() {
        return edge;
    }

    boolean isClosed() {
        return closed != null;
    }

    /** {@code shift} is the receiver's window scale, or negative if its SYN was not captured. */
    void advertised(TcpSegment ack, long position, int shift) {
        if (ack.reset || ack.syn) {
            return;
        }
        if (shift >= 0) {
            long size = (long) ack.window << shift;
            largest = Math.max(largest, size);
            edge = position + size;
        }
        if (ack.window == 0) {
            stillClosed = ack.moment();
            closed = closed == null ? stillClosed : closed;
        } else if (closed != null) {
            tellClosure(ack.moment(), true);
            closed = null;
        }
    }

    void sent(TcpSegment segment, long end) {
        segments++;
        waitedNanos += isFull ? Math.max(0, segment.time - filled.lastTime()) : 0;
        // A sender does not cut a segment down to fit the last of the room.
        isFull = edge != Long.MAX_VALUE && end <= edge && edge - end < segment.payload.length();
        if (isFull) {
            filled = filled.and(segment.moment());
        }
    }

    private void tellClosure(@Nullable Moment at, boolean reopened) {
        if (closed != null && at != null && at.time() - closed.time() >= STUCK_NANOS) {
            tracked.publish(new WindowClosed(tracked.connection, sender.peer(), closed, at, reopened));
        }
    }

    /** At the end, or within a review. */
    void tell() {
        tellClosure(stillClosed, false);
        if (filled.any()) {
            tracked.publish(new WindowLimited(tracked.connection, sender, filled, segments, largest, waitedNanos));
        }
    }
}
