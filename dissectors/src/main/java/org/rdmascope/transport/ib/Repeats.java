package org.rdmascope.transport.ib;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.Checksum;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.transport.event.PsnReused;
import org.rdmascope.transport.event.Stall;
import org.rdmascope.transport.stall.SendOrder;
import org.rdmascope.transport.stall.StallMeter;

/** Decides what a request packet means that is not its sender's newest: a resend, a late one, or another message on a used PSN. */
final class Repeats {
    /** Half the ACK time-out that programs usually set. No path delays one packet so much more than the next. */
    private static final long UNANNOUNCED_TIMEOUT = 4096L << 13;

    private static final int REMEMBERED_LATE = 16;

    private final TrackedConnection tracked;
    private final Side side;
    private final StallMeter stalls;
    private final SendOrder order = new SendOrder();
    private @Nullable Deque<Long> late;
    private long lastNewTime;
    private long lastTime;
    private boolean reuseReported;

    Repeats(TrackedConnection tracked, Side side, StallMeter stalls) {
        this.tracked = tracked;
        this.side = side;
        this.stalls = stalls;
    }

    void newest(IbPacket packet, long position) {
        order.newest(packet);
        lastNewTime = packet.time;
        lastTime = packet.time;
        stalls.sent(position, position + 1, packet);
    }

    /** For a packet that is seen for the first time after later ones. Returns false if it is a resend all the same. */
    boolean isLate(IbPacket packet, long position) {
        long timeout = tracked.connection.ackTimeout();
        boolean isLate = switch (order.of(packet)) {
            case EARLIER -> true;
            case LATER -> false;
            case UNKNOWN ->
                !stalls.expectsResend(position)
                        && packet.time - lastNewTime < (timeout == 0 ? UNANNOUNCED_TIMEOUT : timeout / 2);
        };
        if (isLate) {
            Endpoint sender = tracked.connection.end(side);
            sender.reordered = sender.reordered.and(packet.moment());
            tracked.passage.arrival = Passage.Arrival.LATE;
            late = late != null ? late : new ArrayDeque<>();
            if (late.size() == REMEMBERED_LATE) {
                late.remove();
            }
            late.add(position);
            stalls.cameLate(position);
        }
        return isLate;
    }

    /** The peer asked for this position again. */
    void askedFor(long position) {
        if (late != null && late.contains(position)) {
            stalls.cameLate(position);
        }
    }

    /** Reports the packet, and returns true, if it cannot be a part of the request that has its PSN. */
    boolean reuses(IbPacket packet, long position, Request earlier) {
        Operation known = earlier.operation;
        boolean isRead = known.kind == OperationKind.READ;
        // A READ may be asked for again from any of its responses.
        boolean fits = packet.opcode.kind() == known.kind
                && (isRead || !packet.opcode.first() || position == earlier.start || !earlier.startSeen);
        if (fits || reuseReported || packet.icrc == Checksum.BAD || earlier.hasBadCrc || !earlier.endKnown) {
            return false;
        }
        reuseReported = true;
        Operation later = new Operation(tracked.connection, side, packet.opcode.kind(), packet.frame, packet.time);
        later.sequence = packet.psn;
        later.bytesSeen = packet.payload.length();
        later.length =
                packet.messageLength != Packet.ABSENT || !packet.opcode.last() ? packet.messageLength : later.bytesSeen;
        later.status = OperationResult.Status.UNANSWERED;
        tracked.publish(new PsnReused(known, earlier.end - earlier.start, later));
        tracked.listener().settled(later);
        return true;
    }

    /**
     * @param request the one that the packet belongs to, if it is still known
     * @param answered every position before this has been answered, last at {@code answerTime}
     */
    void resent(IbPacket packet, long position, @Nullable Request request, long answered, long answerTime, int mtu) {
        boolean isRead = packet.opcode.kind() == OperationKind.READ;
        // A gap in its responses makes a requester ask again at once. With a single response only its timer can.
        boolean missedResponse = packet.opcode.kind().needsResponse()
                && position < answered
                && (answered > position + 1 || (request != null && position > request.start));
        var resend = new Stall.Resend(
                packet.psn,
                packet.payload.length(),
                isRead ? (int) Math.max(0, Math.min(packet.messageLength, mtu)) : 0,
                request == null || position < answered ? Stall.Resend.UNKNOWN : request.operation.dataEndTime);
        stalls.resent(
                missedResponse ? Stall.Trigger.RESPONSE_MISSED : Stall.Trigger.TIMEOUT,
                position,
                position + 1,
                Math.max(lastTime, answerTime),
                resend,
                packet);
        lastTime = packet.time;
        order.newest(packet);
        if (request != null) {
            request.operation.resentPackets++;
            request.operation.carriedBy(packet.frame);
            request.operation.touch(packet.frame, packet.time);
        }
    }
}
