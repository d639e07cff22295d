package org.rdmascope.transport.ib;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.AethKind;

/** The rules for what a requester sends again, and when. */
final class RetryRules {
    private static final int FOR_EVER = 7;
    private static final long NONE = Long.MIN_VALUE;

    /** After longer, the same PSN may be that of a new connection with the same queue pair number. */
    private static final long SAME_CONNECTION_NANOS = 3 * TrackedConnection.SECOND;

    private final TrackedConnection tracked;
    private final Side side;

    /** The position that it is stuck on, since the last answer. */
    private long stuck = NONE;

    private long lastSent;
    private int timeouts;
    private int notReady;
    private @Nullable Moment notReadyAt;
    private long notReadyNanos;

    RetryRules(TrackedConnection tracked, Side side) {
        this.tracked = tracked;
        this.side = side;
    }

    void answered(IbPacket answer, long position) {
        boolean isRnr = answer.syndromeKind() == AethKind.RNR_NAK;
        if (!isRnr || position != stuck) {
            notReady = 0;
        }
        stuck = isRnr ? position : NONE;
        timeouts = 0;
        notReadyAt = isRnr && answer.isAsSent() ? answer.moment() : null;
        notReadyNanos = rnrNanos(answer.syndromeCode());
    }

    /** Code 0 is the longest. From 2 on, each code is about half as long again as the one before. */
    private static long rnrNanos(int code) {
        return code == 0 ? 655_360_000 : code == 1 ? 10_000 : (code % 2 == 0 ? 10_000L : 15_000L) << (code / 2);
    }

    void resent(IbPacket packet, long position, @Nullable Request request) {
        if (!packet.isAsSent()) {
            return;
        }
        if (request != null
                && request.startSeen
                && !request.hasBadCrc
                && packet.time - request.operation.lastTime < SAME_CONNECTION_NANOS) {
            compare(packet, position, request);
        }
        SetupMessage.CmRequest terms = tracked.connection.cmTerms();
        if (terms == null || (stuck != NONE && position != stuck)) {
            return;
        }
        long since = packet.time - (stuck == NONE && request != null ? request.operation.dataEndTime : lastSent);
        stuck = position;
        lastSent = packet.time;
        long timeout = tracked.connection.ackTimeout();
        Moment refusal = notReadyAt;
        notReadyAt = null;
        if (refusal != null) {
            afterNotReady(packet, refusal, request, timeout);
        } else if (timeout > 0
                && notReady == 0
                && since >= timeout - timeout / 10
                && ++timeouts == terms.retries() + 1
                && terms.retries() != FOR_EVER) {
            Connection connection = tracked.connection;
            tracked.publish(Breached.by(
                            side,
                            connection,
                            Breach.RETRY_COUNT,
                            packet.moment(),
                            Sentence.of(
                                            "sent a packet again {seen} after a full time-out, where the connect request allows {due}")
                                    .count(timeouts, "time")
                                    .number(terms.retries()))
                    .provided(() -> connection.end(side.peer()).offer != null
                            && !connection.end(side.peer()).holes().any()));
        }
    }

    private void afterNotReady(IbPacket packet, Moment refusal, @Nullable Request request, long timeout) {
        int allowed = tracked.connection.rnrRetriesOf(side);
        long waited = packet.time - refusal.time();
        Endpoint sender = tracked.connection.end(side);
        // A resend may have been on its way, or be the work of the ACK time-out.
        boolean isEarly = waited < notReadyNanos / 2
                && waited
                        > 4 * Math.max(sender.roundTrip, tracked.connection.end(side.peer()).roundTrip)
                                + notReadyNanos / 100
                && request != null
                && (timeout == 0 || packet.time - request.operation.lastTime < timeout / 2);
        if (++notReady == allowed + 1 && allowed >= 0 && allowed != FOR_EVER) {
            tracked.publish(Breached.by(
                            side,
                            tracked.connection,
                            Breach.RNR_RETRY_COUNT,
                            packet.moment(),
                            Sentence.of("sent a packet again after {seen}, where its peer allowed {due}")
                                    .count(notReady, "RNR NAK")
                                    .number(allowed))
                    .after(refusal.frame()));
        } else if (isEarly) {
            tracked.publish(Breached.by(
                            side,
                            tracked.connection,
                            Breach.RNR_WAIT,
                            packet.moment(),
                            Sentence.of("sent a packet again {seen} after an RNR NAK that asked for {due}")
                                    .nanos(waited)
                                    .nanos(notReadyNanos))
                    .after(refusal.frame())
                    .provided(() -> !sender.afterTheirAck.any()
                            && !tracked.connection.end(side.peer()).holes().any()));
        }
    }

    private void compare(IbPacket packet, long position, Request request) {
        Operation first = request.operation;
        if (packet.opcode.kind() != first.kind) {
            return;
        }
        boolean hasRange = packet.messageLength != Packet.ABSENT
                && first.length != Operation.NONE
                && first.kind != OperationKind.SEND;
        if (first.kind == OperationKind.READ) {
            long offset = packet.address - first.address;
            if (hasRange
                    && request.endKnown
                    && first.length > 0
                    && (packet.key != first.key || offset < 0 || offset > first.length - packet.messageLength)) {
                reportRange(Breach.READ_RETRY_RANGE, packet, first);
            }
        } else if (position == request.start
                && hasRange
                && (packet.key != first.key
                        || packet.address != first.address
                        || packet.messageLength != first.length)) {
            reportRange(Breach.RESEND_DIFFERS, packet, first);
        } else if (request.end == request.start + 1
                && request.sent
                && packet.opcode.first()
                && packet.opcode.last()
                && !first.kind.needsResponse()
                && first.length == first.bytesSeen
                && packet.payload.length() != first.length) {
            report(
                    Breach.RESEND_DIFFERS,
                    packet,
                    first,
                    "data.data",
                    Sentence.of("sent a {operation} again with {seen}, where it first had {due}")
                            .text(first.kind.name())
                            .count(packet.payload.length(), "byte")
                            .number(first.length));
        } else if (first.hasImmediate && packet.opcode.hasImmediate() && packet.immediate != first.immediate) {
            report(
                    Breach.RESEND_DIFFERS,
                    packet,
                    first,
                    "infiniband.immdt",
                    Sentence.of("sent a {operation} again with the immediate data {seen}, where it first had {due}")
                            .text(first.kind.name())
                            .key(packet.immediate)
                            .key(first.immediate));
        }
    }

    private void reportRange(Breach rule, IbPacket again, Operation first) {
        Sentence words =
                Sentence.of("sent a {operation} again ").text(first.kind.word().toUpperCase(Locale.ROOT));
        if (again.key != first.key) {
            report(
                    rule,
                    again,
                    first,
                    "infiniband.reth.r_key",
                    words.and("with key {seen}, where it first named {due}")
                            .key(again.key)
                            .key(first.key));
        } else if (again.address != first.address) {
            report(
                    rule,
                    again,
                    first,
                    "infiniband.reth.va",
                    words.and("for {length} at {seen}, where it first named {first_length} at {due}")
                            .count(again.messageLength, "byte")
                            .memoryAddress(again.address)
                            .count(first.length, "byte")
                            .memoryAddress(first.address));
        } else {
            report(
                    rule,
                    again,
                    first,
                    "infiniband.reth.dmalen",
                    words.and("for {seen}, where it first named {due}")
                            .count(again.messageLength, "byte")
                            .number(first.length));
        }
    }

    private void report(Breach rule, IbPacket packet, Operation first, String field, Sentence what) {
        tracked.publish(Breached.by(side, tracked.connection, rule, packet.moment(), what)
                .after(first.firstFrame)
                .marking(field));
    }
}
