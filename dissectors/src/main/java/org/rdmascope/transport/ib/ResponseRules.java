package org.rdmascope.transport.ib;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.AethKind;
import org.rdmascope.wire.gen.Codes.NakCode;

/** The rules for what a responder answers. */
final class ResponseRules {
    private static final long NONE = Long.MIN_VALUE / 2;

    /** No path delays one answer so much more than the next. */
    private static final long REORDERED_NANOS = 10_000_000;

    /** An acknowledgment of what the capture does not hold, which may only have missed it. */
    private record Unsent(Moment at, long position, int psn, int msn, long highest, FrameCount afterTheirAck) {}

    private final TrackedConnection tracked;
    private final Side responder;

    /** Of the answer with the highest PSN. */
    private long position = NONE;

    private int msn;
    private long frame;
    private long time;
    private boolean isAck;
    private @Nullable Unsent unsent;

    ResponseRules(TrackedConnection tracked, Side responder) {
        this.tracked = tracked;
        this.responder = responder;
    }

    /** The requests before {@code inOrder} have been seen, and none from {@code highest} on. Returns whether it shows that an earlier answer went past what had been sent. */
    boolean answer(IbPacket packet, long at, long inOrder, long highest) {
        if (packet.syndrome == Packet.ABSENT || !packet.isAsSent() || tracked.connection.service == Service.DC) {
            return false;
        }
        if (packet.syndromeKind() != AethKind.ACK) {
            refusal(packet, at);
            return false;
        }
        Endpoint requester = tracked.connection.end(responder.peer());
        Unsent doubtful = unsent;
        boolean wasUnsent = false;
        if (doubtful != null
                && at < doubtful.position
                && at >= doubtful.highest
                && highest <= doubtful.position
                && Psn.distance(doubtful.msn, packet.msn) > 0) {
            unsent = null;
            position = NONE;
            wasUnsent = true;
            requester.afterTheirAck = doubtful.afterTheirAck;
            tracked.publish(Breached.by(
                    responder,
                    tracked.connection,
                    Breach.ACK_UNSENT_PSN,
                    doubtful.at,
                    Sentence.of(
                                    "acknowledged PSN {seen}, though the last that was sent is {due}, and then served lower ones as new")
                            .number(doubtful.psn)
                            .number((doubtful.psn - (doubtful.position - doubtful.highest) - 1) & Psn.LAST)));
        }
        if (at <= position) {
            return false;
        }
        unsent = at >= highest && packet.opcode.role() == Opcode.Role.ACK
                ? new Unsent(packet.moment(), at, packet.psn, packet.msn, highest, requester.afterTheirAck)
                : null;
        Connection connection = tracked.connection;
        long messages = requester.messages;
        // A response that is sent again has the MSN of that later time.
        if (position != NONE && Psn.distance(msn, packet.msn) < 0 && connection.lastResentFrame == 0 && at < inOrder) {
            tracked.publish(Breached.by(
                            responder,
                            connection,
                            Breach.MSN_BACKWARDS,
                            packet.moment(),
                            Sentence.of("sent MSN {seen} for a later PSN than it had sent MSN {due} for")
                                    .number(packet.msn)
                                    .number(msn))
                    .after(frame)
                    .provided(() -> connection.lastResentFrame == 0 && !connection.hasGaps));
        } else if (packet.msn > messages
                && at < inOrder
                && connection.setup == Setup.CM
                && connection.isUnbroken()
                && connection.active.offer != null
                && connection.passive.offer != null) {
            tracked.publish(Breached.by(
                            responder,
                            connection,
                            Breach.MSN_AHEAD,
                            packet.moment(),
                            Sentence.of("sent MSN {seen} after only {due}")
                                    .number(packet.msn)
                                    .count(messages, "message"))
                    .provided(connection::isUnbroken));
        }
        position = at;
        msn = packet.msn;
        frame = packet.frame;
        time = packet.time;
        isAck = packet.opcode.role() == Opcode.Role.ACK && unsent == null;
        return wasUnsent;
    }

    private void refusal(IbPacket nak, long at) {
        boolean isSequenceNak = nak.syndromeKind() == AethKind.NAK && nak.syndromeCode() == NakCode.SEQUENCE;
        if (isSequenceNak
                && isAck
                && at <= position
                && nak.time - time > REORDERED_NANOS
                && Psn.distance(msn, nak.msn) >= 0) {
            tracked.publish(Breached.by(
                            responder,
                            tracked.connection,
                            Breach.NAK_ACKED_PSN,
                            nak.moment(),
                            Sentence.of("asked for PSN {seen} again, though it had acknowledged up to {due}")
                                    .number(nak.psn)
                                    .number((nak.psn + position - at) & Psn.LAST))
                    .after(frame));
        }
    }

    /** A response with data, before its request is told of it. */
    void data(IbPacket packet, long at, Request request) {
        Operation asked = request.operation;
        Opcode opcode = packet.opcode;
        request.isExact &= packet.isAsSent();
        if (!packet.isAsSent()
                || !request.startSeen
                || !request.endKnown
                || request.hasBadCrc
                || tracked.connection.service == Service.DC) {
            return;
        }
        boolean isAtomicAck = opcode.role() == Opcode.Role.ATOMIC_ACK;
        boolean returnsValue = asked.kind == OperationKind.COMPARE_SWAP || asked.kind == OperationKind.FETCH_ADD;
        if (isAtomicAck != returnsValue || !asked.kind.needsResponse()) {
            if (at == request.start) {
                report(
                        Breach.RESPONSE_KIND,
                        packet,
                        asked.firstFrame,
                        Sentence.of("answered a {operation} with {seen}, where {due} is due")
                                .text(asked.kind.word().toUpperCase(Locale.ROOT))
                                .text(PacketRules.name(opcode))
                                .text(
                                        returnsValue
                                                ? "an Atomic Acknowledge"
                                                : asked.kind.needsResponse() ? "a READ response" : "an Acknowledge"));
            }
        } else if (isAtomicAck) {
            Request.AtomicAnswer before = request.answer;
            if (before != null && before.value() != packet.immediate) {
                report(
                        Breach.ATOMIC_REPLAY,
                        packet,
                        before.frame(),
                        Sentence.of(
                                        "answered an atomic that was sent again with {seen}, where it first said {due}, so it carried it out twice")
                                .memoryAddress(packet.immediate)
                                .memoryAddress(before.value()));
            }
            request.answer = new Request.AtomicAnswer(packet.immediate, packet.frame);
        } else if (asked.kind == OperationKind.READ && asked.resentPackets == 0 && asked.length != Operation.NONE) {
            readResponse(packet, at, request);
        }
    }

    private void readResponse(IbPacket packet, long at, Request request) {
        Operation read = request.operation;
        Opcode opcode = packet.opcode;
        long bytes = read.bytesSeen + packet.payload.length();
        // If the capture lacks a READ, its retry begins in the middle of the responses that are still on their way.
        boolean mayBeRetry = tracked.connection.end(read.from).holes().any()
                || (read.place == 1 && tracked.connection.setup == Setup.INFERRED);
        boolean isFirstAmiss = at == request.start && !opcode.first() && !mayBeRetry;
        if (isFirstAmiss || (at == request.end - 1 && !opcode.last())) {
            report(
                    Breach.READ_RESPONSE_ORDER,
                    packet,
                    read.firstFrame,
                    Sentence.of("sent {seen} at the " + (isFirstAmiss ? "first" : "last")
                                    + " PSN of a READ, where {due} is due")
                            .text(PacketRules.name(opcode))
                            .text(isFirstAmiss ? "a First or an Only" : "a Last or an Only"));
        } else if (opcode.last()
                && at == request.nextResponse
                && request.responsesSeen == at - request.start
                && request.isExact
                && bytes != read.length) {
            report(
                    Breach.READ_RESPONSE_LENGTH,
                    packet,
                    read.firstFrame,
                    Sentence.of("answered with {seen} a READ that asked for {due}")
                            .count(bytes, "byte")
                            .number(read.length));
        }
    }

    private void report(Breach rule, IbPacket packet, long related, Sentence what) {
        tracked.publish(Breached.by(responder, tracked.connection, rule, packet.moment(), what)
                .after(related));
    }
}
