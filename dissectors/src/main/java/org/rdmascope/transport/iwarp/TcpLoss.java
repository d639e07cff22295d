package org.rdmascope.transport.iwarp;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.TcpOptions;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.transport.event.Stall;
import org.rdmascope.transport.stall.SendOrder;
import org.rdmascope.transport.stall.StallMeter;
import org.rdmascope.wire.gen.Internet;

/** Tells one sender's retransmissions from segments that are only late, and follows what its receiver says of them. */
final class TcpLoss {

    private static final long NO_SACK = Long.MIN_VALUE;
    /** Linux's shortest time-out is 200 ms, and its probe for a lost tail comes after two round trips, or 2 ms more. */
    private static final long SHORTEST_TIMER = 2_000_000;
    /** Longer than TCP takes to mend a loss, on any path that RDMA is used on. */
    private static final long STUCK_NANOS = TrackedConnection.SECOND;

    private final TrackedConnection tracked;
    private final Side side;
    private final StallMeter stalls;
    private final SendOrder order = new SendOrder();

    private long lastNewTime;
    private long lastSentTime;
    private int duplicateAcks;
    private @Nullable Moment firstDuplicateAck;
    private final ReceiveWindow window;
    private final TcpMarks marks = new TcpMarks();

    TcpLoss(TrackedConnection tracked, Side side) {
        this.tracked = tracked;
        this.side = side;
        stalls = new StallMeter(tracked, side);
        window = new ReceiveWindow(tracked, side);
        lastSentTime = tracked.connection.start.time();
        lastNewTime = lastSentTime;
    }

    StallMeter stalls() {
        return stalls;
    }

    /** Returns whether the segment is a retransmission. */
    boolean sent(TcpSegment segment, long position, TcpStream.Arrival arrival, TcpStream stream) {
        long acknowledged = stream.acknowledged();
        long end = position + segment.payload.length();
        Endpoint sender = tracked.connection.end(side);
        boolean resent = false;
        if (arrival == TcpStream.Arrival.NEW) {
            order.newest(segment);
            lastNewTime = segment.time;
            stalls.sent(position, end, segment);
            window.sent(segment, end);
            if (position < acknowledged) {
                sender.afterTheirAck = sender.afterTheirAck.and(segment.moment());
            }
        } else if (arrival == TcpStream.Arrival.LATE && isLate(segment, position)) {
            sender.reordered = sender.reordered.and(segment.moment());
            tracked.passage.arrival = Passage.Arrival.LATE;
            stalls.cameLate(position);
        } else if (arrival != TcpStream.Arrival.KEEP_ALIVE && !window.isClosed()) {
            var resend = new Stall.Resend(
                    Integer.toUnsignedLong(segment.sequence), segment.payload.length(), 0, Stall.Resend.UNKNOWN);
            stalls.resent(
                    duplicateAcks > 0 ? Stall.Trigger.DUPLICATE_ACKS : Stall.Trigger.TIMEOUT,
                    position,
                    end,
                    lastSentTime,
                    resend,
                    segment);
            resent = true;
        }
        if (tracked.notes.isRecording()) {
            marks.segment(position, end, arrival, resent, stream, window.edge(), tracked.notes.current());
        }
        lastSentTime = segment.time;
        return resent;
    }

    private boolean isLate(TcpSegment segment, long position) {
        return switch (order.of(segment)) {
            case EARLIER -> true;
            case LATER -> false;
            case UNKNOWN ->
                !stalls.expectsResend(position)
                        && duplicateAcks < 2
                        && segment.time - lastNewTime
                                < Math.max(SHORTEST_TIMER, 2 * tracked.connection.end(side).roundTrip);
        };
    }

    void acknowledged(TcpSegment ack, long position, TcpStream stream, int windowShift) {
        if (tracked.notes.isRecording()) {
            marks.acknowledgment(ack, position, firstSackEdge(ack) != NO_SACK, stream, tracked.notes.current());
        }
        if (position > stream.acknowledged()) {
            duplicateAcks = 0;
            firstDuplicateAck = null;
        }
        if (position >= stream.acknowledged()
                && position < stream.highest()
                && ack.payload.length() == 0
                && !ack.fin
                && !ack.reset) {
            duplicateAcks += position == stream.acknowledged() ? 1 : 0;
            if ((stalls.isActive() || stream.holeSize() > 0)
                    && (firstSackEdge(ack) > 0 || (duplicateAcks > 0 && stream.holeSize() > 0))) {
                firstDuplicateAck = firstDuplicateAck == null ? ack.moment() : firstDuplicateAck;
                stalls.stillMissing();
            }
        }
        stalls.progress(position, ack);
        // A first SACK block below the acknowledgment is a D-SACK (RFC 2883).
        long edge = stalls.isActive() ? firstSackEdge(ack) : NO_SACK;
        if (edge != NO_SACK && edge <= 0) {
            stalls.arrivedTwice(Long.MAX_VALUE);
        }
        window.advertised(ack, position, windowShift);
    }

    /** Before the stream gives up its holes. */
    void flush(TcpStream stream) {
        Moment pointedOut = unfilledSince(stream);
        if (pointedOut != null) {
            stalls.neverFilled(stream.next(), stream.sequenceAt(stream.next()), stream.holeSize(), pointedOut);
        }
        stalls.flush();
        window.tell();
    }

    /** Within a review. */
    void tellSoFar(TcpStream stream) {
        Moment pointedOut = unfilledSince(stream);
        if (pointedOut != null) {
            stalls.tellUnfilled(stream.next(), stream.sequenceAt(stream.next()), stream.holeSize(), pointedOut);
        } else {
            stalls.tellSoFar();
        }
        window.tell();
    }

    /** When the receiver pointed out a hole that has stayed open for too long; else null. */
    private @Nullable Moment unfilledSince(TcpStream stream) {
        Moment pointedOut = firstDuplicateAck;
        return pointedOut != null
                        && stream.holeSize() > 0
                        && stream.acknowledged() == stream.next()
                        && tracked.connection.lastTime - pointedOut.time() >= STUCK_NANOS
                ? pointedOut
                : null;
    }

    /** How far the first SACK block ends after the acknowledgment, or {@link #NO_SACK}. */
    private long firstSackEdge(TcpSegment ack) {
        Internet.TcpSackBlock first = TcpOptions.firstSack(tracked.notes.probe(ack.options));
        return first == null ? NO_SACK : (int) first.rightEdge() - ack.acknowledgment;
    }
}
