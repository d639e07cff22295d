package org.rdmascope.transport.iwarp;

import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.transport.StallMeter;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.transport.event.Stall;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Internet;

/** Tells one sender's retransmissions from copies and stragglers, and feeds them to its stall meter. */
final class TcpLoss {
    private static final int NO_OPERATION = 1;
    private static final int SACK = 5;
    private static final int MAX_IDENTIFICATION_STEP = 64;

    private final TrackedConnection tracked;
    private final Side side;
    private final StallMeter stalls;
    private long lastNewTime;
    private long lastSentTime;
    private long lastPosition = -1;
    private int newestIdentification;
    private int duplicateAcks;
    private boolean ackedSinceSent;

    /** Where the first new data after an episode starts, or -1. Until that is acknowledged, a D-SACK may still come. */
    private long movedOnAt = -1;

    TcpLoss(TrackedConnection tracked, Side side) {
        this.tracked = tracked;
        this.side = side;
        stalls = new StallMeter(tracked, side);
        lastSentTime = tracked.connection.start.time();
        lastNewTime = lastSentTime;
    }

    StallMeter stalls() {
        return stalls;
    }

    /** Returns whether the segment is a retransmission. */
    boolean sent(TcpSegment segment, long position, TcpStream.Arrival arrival, long acknowledged) {
        // Senders number their packets, so one with a later number than any before is no copy and no straggler.
        int step = (short) (segment.identification - newestIdentification);
        boolean sentLast = step > 0 && step <= MAX_IDENTIFICATION_STEP;
        if (sentLast || arrival == TcpStream.Arrival.NEW) {
            newestIdentification = segment.identification;
        }
        boolean twin = !sentLast
                && position == lastPosition
                && !ackedSinceSent
                && segment.time - lastSentTime < StallMeter.DUPLICATE_NANOS;
        boolean tooSoon = !sentLast
                && (!stalls.isActive() || movedOnAt >= 0)
                && duplicateAcks < 2
                && segment.time - lastNewTime < StallMeter.DUPLICATE_NANOS;
        boolean resent = false;
        if (arrival == TcpStream.Arrival.NEW) {
            lastNewTime = segment.time;
            if (movedOnAt < 0 && stalls.isActive() && !stalls.isStuck()) {
                movedOnAt = position;
            }
            if (position < acknowledged) {
                tracked.connection.end(side).afterTheirAck.add(segment.frame);
            }
        } else if (arrival == TcpStream.Arrival.REPEATED && (twin || tooSoon)) {
            tracked.connection.end(side).duplicates.add(segment.frame);
            tracked.passage.arrival = Passage.Arrival.COPY;
        } else if (arrival == TcpStream.Arrival.LATE && tooSoon) {
            tracked.connection.end(side).reordered.add(segment.frame);
        } else if (arrival != TcpStream.Arrival.KEEP_ALIVE) {
            if (position < acknowledged && stalls.isActive()) {
                stalls.count(segment); // It crossed its acknowledgment.
            } else {
                endEpisode();
                stalls.resent(
                        duplicateAcks > 0 ? Stall.Cause.DUPLICATE_ACKS : Stall.Cause.TIMEOUT,
                        position,
                        lastSentTime,
                        segment);
            }
            tracked.passage.arrival = Passage.Arrival.RESENT;
            resent = true;
        }
        lastPosition = position;
        lastSentTime = segment.time;
        ackedSinceSent = false;
        return resent;
    }

    void acknowledged(TcpSegment ack, long position, TcpStream stream) {
        if (position > stream.acknowledged()) {
            duplicateAcks = 0;
        } else if (position < stream.highest() && ack.payload.length() == 0 && !ack.fin) {
            duplicateAcks++;
        }
        ackedSinceSent = true;
        stalls.progress(position, ack);
        if (stalls.isActive() && reportsDuplicate(ack)) {
            stalls.arrivedTwice();
        }
        if (position > movedOnAt) {
            endEpisode();
        }
    }

    private void endEpisode() {
        if (movedOnAt >= 0) {
            movedOnAt = -1;
            stalls.movedOn();
        }
    }

    /** A first SACK block below the acknowledgment is a D-SACK (RFC 2883). */
    private boolean reportsDuplicate(TcpSegment ack) {
        Cursor options = tracked.notes.probe(ack.options);
        int at = 0;
        for (Internet.TcpOption option = options.peek(Headers.TCP_OPTION);
                option != null && option.kind() != 0;
                option = options.peek(Headers.TCP_OPTION, at)) {
            if (option.kind() == SACK) {
                Internet.TcpSackBlock first = options.peek(Headers.TCP_SACK_BLOCK, at + Headers.TCP_OPTION.size());
                return first != null && (int) first.rightEdge() - ack.acknowledgment <= 0;
            }
            at += option.kind() == NO_OPERATION ? 1 : Math.max(2, option.lenOption());
        }
        return false;
    }
}
