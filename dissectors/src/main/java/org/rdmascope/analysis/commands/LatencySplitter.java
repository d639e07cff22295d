package org.rdmascope.analysis.commands;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandOutcome;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.model.LatencySplit.Party;
import org.rdmascope.model.LatencySplit.Reason;
import org.rdmascope.model.LatencySplit.Wait;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Side;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Operation;

/**
 * Walks one command's messages and says whose turn it was at each time. An adapter acknowledges without its host, so
 * the time to an acknowledgment is the path's, and the time after it that of the host which has to act.
 */
final class LatencySplitter {
    /** Allows for the granularity of a delayed acknowledgment's timer. */
    private static final long TIMER_SLACK = 15_000_000;

    private static final long LONGEST_DELAYED_ACK = 200_000_000;

    /** An answer this soon after an acknowledgment was sent with it. */
    private static final long TOGETHER = 5_000_000;

    private final Trail trail;
    private final DelayMeter path;
    private final Side sender;
    private final Party senderParty;
    private final Party serverParty;
    private final long end;
    private final List<Wait> waits = new ArrayList<>(4);
    private long now;
    private long roundTrip;

    /** When the first reaction to all that the server was sent can pass the capture point. */
    private long serverCanAct;

    private @Nullable Operation lastWrite;
    private boolean dataMoved;

    private LatencySplitter(Trail trail, DelayMeter path, Side initiator) {
        this.trail = trail;
        this.path = path;
        sender = trail.command.from;
        senderParty = sender == initiator ? Party.INITIATOR : Party.TARGET;
        serverParty = sender == initiator ? Party.TARGET : Party.INITIATOR;
        now = trail.command.sent.time();
        end = trail.command.ended.time();
    }

    /** Null if the capture does not show how far away the command's receiver is. */
    static @Nullable LatencySplit of(Trail trail, DelayMeter path, Side initiator) {
        Command command = trail.command;
        if (command.mayStayOpen
                || command.outcome == CommandOutcome.UNKNOWN
                || Moment.between(command.sent, command.ended).orElse(-1) < 0
                || !command.connection.bothDirectionsSeen()) {
            return null;
        }
        return new LatencySplitter(trail, path, initiator).split();
    }

    private @Nullable LatencySplit split() {
        Operation reply = firstReply();
        if (reply == null && trail.send.responseFrame == 0) {
            roundTrip = RoundTrip.UNKNOWN;
            until(end, path.wasNotReady(sender.peer(), now, end) ? serverParty : Party.NETWORK, Reason.UNANSWERED);
            return result();
        }
        roundTrip = roundTripToServer(reply == null ? end : reply.firstTime);
        if (roundTrip == RoundTrip.UNKNOWN) {
            return null;
        }
        senderMessage(trail.send, trail.send);
        for (Trail.Piece piece : trail.pieces) {
            if (piece.message.from == sender) {
                senderMessage(piece.message, piece.last);
            } else {
                transfer(piece);
            }
        }
        Reason last =
                dataMoved ? Reason.AFTER_DATA : trail.command.length > 0 ? Reason.BEFORE_DATA : Reason.BEFORE_ANSWER;
        long answered = trail.completion == null ? end : trail.completion.firstTime;
        serverTurn(answered, answered, trail.command.immediateBytes > 0 && !dataMoved ? Reason.BEFORE_ANSWER : last);
        until(end, Party.NETWORK, Reason.TRANSFER);
        return result();
    }

    private LatencySplit result() {
        Long toServer = roundTrip == RoundTrip.UNKNOWN ? null : roundTrip;
        Long toSender = trail.toSender == RoundTrip.UNKNOWN ? null : trail.toSender;
        return senderParty == Party.INITIATOR
                ? new LatencySplit(List.copyOf(waits), toServer, toSender)
                : new LatencySplit(List.copyOf(waits), toSender, toServer);
    }

    private @Nullable Operation firstReply() {
        for (Trail.Piece piece : trail.pieces) {
            if (piece.message.from != sender) {
                return piece.message;
            }
        }
        return trail.completion;
    }

    private long roundTripToServer(long replied) {
        Operation send = trail.send;
        boolean timed = send.responseFrame != 0 && send.resentPackets == 0 && send.responseTime <= replied;
        if (!timed) {
            boolean shown = trail.toServerIsMeasured && trail.toServer <= replied - send.dataEndTime;
            return shown ? trail.toServer : send.resentPackets > 0 ? 0 : RoundTrip.UNKNOWN;
        }
        long took = trail.acknowledgment != null
                ? trail.acknowledgment.nanos
                : Math.max(0, send.responseTime - send.dataEndTime);
        return send.connection.transport.isByteStream()
                ? withoutAckDelay(took, replied - send.responseTime > TOGETHER)
                : took;
    }

    /** A stream's receiver holds its acknowledgment until it has an answer to send with it, or until a timer ends. */
    private long withoutAckDelay(long took, boolean cameAlone) {
        long usual = Math.min(trail.toServer, took);
        long ifDelayed = cameAlone ? Math.max(0, took - SegmentTimer.DELAYED_ACK) : took;
        if (trail.toServerIsMeasured || usual <= took / 2) {
            long timer = Math.max(SegmentTimer.DELAYED_ACK, Math.min(usual, LONGEST_DELAYED_ACK)) + TIMER_SLACK;
            return took > usual + timer ? ifDelayed : usual;
        }
        boolean outlastedTimer = took >= (cameAlone ? SegmentTimer.PROMPT : SegmentTimer.DELAYED_ACK + TIMER_SLACK);
        return outlastedTimer ? ifDelayed : RoundTrip.UNKNOWN;
    }

    private void senderMessage(Operation first, Operation last) {
        until(first.firstTime, senderParty, Reason.BETWEEN_TRANSFERS);
        until(last.dataEndTime, Party.NETWORK, Reason.TRANSFER);
        serverCanAct = last.dataEndTime + roundTrip;
        if (last.resentPackets > 0 && last.responseFrame != 0 && last.responseTime > serverCanAct) {
            boolean notReady = path.wasNotReady(sender.peer(), first.firstTime, last.responseTime);
            Operation reply = firstReply();
            // An answer shows that the first copy arrived, and only its acknowledgment did not.
            long arrived = reply == null ? last.responseTime : Math.min(last.responseTime, reply.firstTime);
            until(arrived, notReady ? serverParty : Party.NETWORK, notReady ? Reason.NOT_READY : Reason.RECOVERY);
        }
    }

    private void serverTurn(long queued, long acted, Reason reason) {
        until(Math.min(serverCanAct, acted), Party.NETWORK, Reason.ROUND_TRIP);
        Operation write = lastWrite;
        if (write != null && write.responseFrame != 0 && write.responseTime + roundTrip <= acted) {
            // Many targets send the completion only when their WRITE has been acknowledged.
            long acknowledged = write.connection.transport.isByteStream() && write.resentPackets == 0
                    ? Math.min(write.responseTime, write.dataEndTime + knownOrZero(trail.toSender))
                    : write.responseTime;
            until(
                    acknowledged + roundTrip,
                    Party.NETWORK,
                    write.resentPackets > 0 ? Reason.RECOVERY : Reason.ROUND_TRIP);
        }
        long recovering = path.recoveringSince(sender.peer(), acted);
        until(Math.min(queued, recovering), serverParty, reason);
        until(acted, Party.NETWORK, recovering < queued ? Reason.RECOVERY : Reason.QUEUE);
    }

    private static long knownOrZero(long nanos) {
        return nanos == RoundTrip.UNKNOWN ? 0 : nanos;
    }

    private void transfer(Trail.Piece piece) {
        Operation first = piece.message;
        Operation last = piece.last;
        serverTurn(piece.queuedSince, first.firstTime, dataMoved ? Reason.BETWEEN_TRANSFERS : Reason.BEFORE_DATA);
        dataMoved = true;
        if (piece.responseBegan != Long.MIN_VALUE && first.resentPackets == 0 && trail.toSender != RoundTrip.UNKNOWN) {
            long due = Math.max(first.firstTime + trail.toSender, piece.responseFreeSince);
            until(Math.min(due, piece.responseBegan), Party.NETWORK, Reason.ROUND_TRIP);
            until(path.recoveringSince(sender, piece.responseBegan), senderParty, Reason.BEFORE_READ_RESPONSE);
        }
        // Data that passed the tap and was then asked for again had not arrived.
        long moved = last.kind == OperationKind.READ && last.resentPackets > 0
                ? Math.max(last.dataEndTime, last.lastTime)
                : last.dataEndTime;
        until(moved, Party.NETWORK, last.resentPackets > 0 ? Reason.RECOVERY : Reason.TRANSFER);
        if (last.responseFrame == 0 && trail.completion == null) {
            until(end, Party.NETWORK, Reason.UNANSWERED);
        }
        lastWrite = last.kind == OperationKind.WRITE ? last : null;
        if (last.kind == OperationKind.READ) {
            serverCanAct = Math.max(serverCanAct, moved + roundTrip);
        }
    }

    private void until(long time, Party party, Reason reason) {
        long to = Math.min(time, end);
        if (to <= now) {
            return;
        }
        Wait before = waits.isEmpty() ? null : waits.get(waits.size() - 1);
        if (before != null && before.party() == party && before.reason() == reason) {
            waits.set(waits.size() - 1, new Wait(party, reason, before.from(), to));
        } else {
            waits.add(new Wait(party, reason, now, to));
        }
        now = to;
    }
}
