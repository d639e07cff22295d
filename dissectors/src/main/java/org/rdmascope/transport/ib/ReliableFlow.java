package org.rdmascope.transport.ib;

import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.transport.OperationNotes;
import org.rdmascope.transport.StallMeter;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.transport.event.Refusal;
import org.rdmascope.transport.event.Stall;
import org.rdmascope.wire.gen.Names;

/**
 * Puts one side's requests on a reliable connection in PSN order. Packets after a hole wait until a retransmission fills
 * it (the network lost it) or a response passes it (the capture did).
 */
final class ReliableFlow implements Flow {
    private static final int RNR_NAK = 1;
    private static final int NAK = 3;
    private static final int SEQUENCE_ERROR = 0x60;
    private static final int MAX_HELD = 16_384;
    private static final int HELD_OVERHEAD = 256;
    private static final long NOTHING = Long.MIN_VALUE / 2;

    private final TrackedConnection tracked;
    private final Side side;
    private final MessageAssembler assembler;
    private final OpenRequests open;
    private final StallMeter stalls;
    private final TreeMap<Long, IbPacket> held = new TreeMap<>();

    /** The first PSN, if the set-up announced it, or -1. */
    private final int announcedPsn;

    private final ReadSpans spans;

    private boolean started;
    private long next;
    private long highest;

    /** Every position before this has been answered. */
    private long answered = NOTHING;

    private long answerFrame;
    private long answerTime;
    private long lastPosition = NOTHING;
    private long lastRequestFrame;
    private long lastRequestTime;
    private long lastNewTime;

    /** The first hole that was skipped because no response had been seen. */
    private long skippedBlind = NOTHING;

    /** The message that this hole interrupted. */
    private @Nullable Request interrupted;

    private boolean refused;

    ReliableFlow(TrackedConnection tracked, Side side, int announcedPsn, int mtu) {
        this.tracked = tracked;
        this.side = side;
        this.announcedPsn = announcedPsn;
        spans = new ReadSpans(mtu);
        assembler = new MessageAssembler(tracked, side);
        open = new OpenRequests(tracked, side);
        stalls = new StallMeter(tracked, side);
    }

    @Override
    public void request(IbPacket packet) {
        if (!started) {
            start(packet);
        }
        long position = Psn.unwrap(next, packet.psn);
        continueAfter(spans.correctByRequest(position));
        boolean known = position < next || (!held.isEmpty() && held.containsKey(position));
        if (known || position < highest) {
            repeated(packet, position, known);
        } else {
            stalls.movedOn();
            lastNewTime = packet.time;
            highest = position + 1;
        }
        lastPosition = position;
        lastRequestFrame = packet.frame;
        lastRequestTime = packet.time;
        if (known) {
            return;
        }
        if (position < answered) {
            tracked.connection.end(side).afterTheirAck.add(packet.frame);
        }
        if (position == next) {
            accept(packet, position);
        } else {
            packet.payload = packet.payload.detached();
            tracked.budgets.heldBytes.take(HELD_OVERHEAD + packet.payload.captured());
            held.put(position, packet);
        }
        if (!held.isEmpty()) {
            release(false);
        }
        if (position < answered) {
            open.acknowledge(answered, answerFrame, answerTime);
        }
    }

    private void start(IbPacket first) {
        started = true;
        long position = answered == NOTHING ? first.psn : Psn.unwrap(answered, first.psn);
        int missedAtStart = announcedPsn < 0 ? 0 : Psn.distance(announcedPsn, first.psn);
        next = position - (missedAtStart > 0 && missedAtStart < MAX_HELD ? missedAtStart : 0);
        highest = next;
    }

    /** A packet that is not the newest: a copy, a straggler, or a retransmission. */
    private void repeated(IbPacket packet, long position, boolean known) {
        Endpoint sender = tracked.connection.end(side);
        boolean twin = position == lastPosition
                && lastRequestFrame > answerFrame
                && packet.time - lastRequestTime < StallMeter.DUPLICATE_NANOS;
        boolean tooSoon =
                !stalls.isActive() && position >= answered && packet.time - lastNewTime < StallMeter.DUPLICATE_NANOS;
        if (known && (twin || tooSoon)) {
            sender.duplicates.add(packet.frame);
            tracked.passage.arrival = Passage.Arrival.COPY;
        } else if (tooSoon) {
            sender.reordered.add(packet.frame);
        } else {
            boolean rereads = packet.opcode.kind().needsResponse() && position < answered;
            Stall.Cause cause = rereads ? Stall.Cause.RESPONSE_LOST : Stall.Cause.TIMEOUT;
            stalls.resent(cause, position, Math.max(lastRequestTime, answerTime), packet);
            tracked.passage.arrival = Passage.Arrival.RESENT;
            Request request = known ? open.covering(position) : null;
            if (request != null) {
                request.operation.resentPackets++;
                request.operation.touch(packet.frame, packet.time);
            }
        }
    }

    private void accept(IbPacket packet, long position) {
        spans.learnFrom(packet);
        Request request = assembler.accept(packet, position);
        if (request.operation.kind == OperationKind.READ) {
            spans.size(request);
        }
        continueAfter(request);
        if (request.start == position) {
            open.add(request, answered != NOTHING);
        }
    }

    private void continueAfter(@Nullable Request request) {
        if (request != null) {
            next = request.end;
            highest = Math.max(highest, next);
        }
    }

    /** Passes on the held packets that are now in order, or whose hole will never be filled. */
    private void release(boolean all) {
        Budget budget = tracked.budgets.heldBytes;
        while (!held.isEmpty()) {
            long position = held.firstKey();
            continueAfter(spans.correctByRequest(position));
            IbPacket packet = Objects.requireNonNull(held.get(position));
            if (position > next && !skipHole(position, packet, all)) {
                return;
            }
            held.remove(position);
            budget.release(HELD_OVERHEAD + packet.payload.captured());
            if (position == next) {
                accept(packet, position);
            }
        }
    }

    private boolean skipHole(long end, IbPacket after, boolean forced) {
        boolean passed = answered >= end;
        if (answered == NOTHING) {
            // Perhaps no responses were captured at all, as in a saved subset; waiting would hide every later message.
            if (skippedBlind == NOTHING) {
                skippedBlind = next;
                interrupted = assembler.current();
            }
        } else if (!passed && !forced) {
            if (held.size() < MAX_HELD && !tracked.budgets.heldBytes.isExceeded()) {
                return false;
            }
            tracked.budgets.heldBytes.reachedAt(tracked.connection);
        }
        skipTo(end, after.frame);
        return true;
    }

    private void skipTo(long end, long frame) {
        assembler.missed(end - next, spans.mtu());
        long acknowledged = Math.max(0, Math.min(answered, end) - next);
        if (acknowledged > 0) {
            tracked.gap(side, Gap.Cause.ACKNOWLEDGED, acknowledged, frame, false);
        }
        if (acknowledged < end - next) {
            tracked.gap(side, Gap.Cause.UNPROVEN, end - next - acknowledged, frame, false);
        }
        next = end;
    }

    /** With no later request to show the hole, only the last answer does. */
    private void skipAnsweredTail() {
        if (!started && announcedPsn >= 0) {
            next = Psn.unwrap(answered, announcedPsn);
        }
        if ((started || announcedPsn >= 0) && answered > next && answered - next < MAX_HELD && !spans.isGuessing()) {
            skipTo(answered, answerFrame);
        }
    }

    @Override
    public void response(IbPacket packet) {
        long position = started
                ? Psn.unwrap(next, packet.psn)
                : answered == NOTHING ? packet.psn : Psn.unwrap(answered, packet.psn);
        int kind = packet.syndrome == IbPacket.ABSENT ? 0 : packet.syndrome >> 5;
        if (packet.opcode.role() != Opcode.Role.ACK) {
            dataResponse(packet, position);
        } else if (kind == RNR_NAK || packet.syndrome == SEQUENCE_ERROR) {
            retryNak(packet, position, kind == RNR_NAK ? Stall.Cause.RECEIVER_NOT_READY : Stall.Cause.SEQUENCE_NAK);
        } else if (kind == NAK) {
            fatalNak(packet, position);
        } else if (packet.headersWhole) {
            advance(position + 1, packet);
            stalls.progress(position + 1, packet);
        }
    }

    private void advance(long position, IbPacket answer) {
        answered = Math.max(answered, position);
        answerFrame = answer.frame;
        answerTime = answer.time;
        if (!held.isEmpty()) {
            release(false);
        }
        open.acknowledge(position, answer.frame, answer.time);
    }

    private void dataResponse(IbPacket packet, long position) {
        spans.learnFrom(packet);
        answered = Math.max(answered, position);
        if (!held.isEmpty()) {
            release(false);
        }
        continueAfter(spans.correctByResponse(position, packet));
        advance(position, packet);
        Request request = open.covering(position);
        if (request != null && request.operation.kind.needsResponse()) {
            open.respond(request, position, packet);
        }
        advance(position + 1, packet);
        stalls.progress(position + 1, packet);
    }

    private void retryNak(IbPacket packet, long position, Stall.Cause cause) {
        boolean twin = answerFrame > lastRequestFrame
                && stalls.isStuck()
                && packet.time - answerTime < StallMeter.DUPLICATE_NANOS
                && position == answered;
        if (position == skippedBlind && answered <= position) {
            assembler.abandon();
            open.withdrawFrom(position);
            if (interrupted != null) {
                assembler.resume(interrupted, position);
            }
            spans.forgetGuess();
            next = position;
            skippedBlind = NOTHING;
        }
        advance(position, packet);
        if (!twin) {
            stalls.nak(cause, position, packet.syndrome & 0x1f, packet);
        }
    }

    private void fatalNak(IbPacket packet, long position) {
        advance(position, packet);
        if (refused) {
            return;
        }
        refused = true;
        assembler.abandon();
        stalls.progress(position + 1, packet);
        Request request = open.covering(position);
        if (request != null) {
            OperationNotes.describe(tracked.notes.current(), request.operation.kind, request.operation.key);
            OperationNotes.answered(tracked.notes, request.operation, packet.frame, packet.time);
        }
        int code = packet.syndrome & 0x1f;
        Refusal.Kind kind = switch (code) {
            case 1 -> Refusal.Kind.INVALID_REQUEST;
            case 2 -> Refusal.Kind.ACCESS;
            case 3 -> Refusal.Kind.REMOTE_OPERATION;
            default -> Refusal.Kind.OTHER;
        };
        String signal = "NAK 0x" + Integer.toHexString(packet.syndrome);
        String reason = Names.NAK_CODE.of(code);
        tracked.connection.fail(signal + " (" + reason + ") in frame " + packet.frame);
        tracked.listener()
                .refused(new Refusal(
                        tracked.connection,
                        side.peer(),
                        packet.moment(),
                        kind,
                        signal,
                        reason,
                        request == null ? null : request.operation,
                        switch (kind) {
                            case ACCESS -> "IBV_WC_REM_ACCESS_ERR";
                            case INVALID_REQUEST -> "IBV_WC_REM_INV_REQ_ERR";
                            case REMOTE_OPERATION -> "IBV_WC_REM_OP_ERR";
                            default -> "an error completion";
                        }));
        if (request != null) {
            open.fail(request);
        }
    }

    /** A DC connect is being repeated, and the data that followed it will be too. */
    void expectResend(IbPacket cause) {
        if (started && !open.isEmpty()) {
            stalls.nak(Stall.Cause.DC_RECONNECT, Math.max(answered, next - 1), 0, cause);
        }
    }

    @Override
    public boolean isStranger(IbPacket packet) {
        int distance = Psn.distance(highest, packet.psn);
        if (!started || (distance <= 4096 && distance >= 0) || spans.isGuessing()) {
            return false;
        }
        long idle = packet.time - tracked.connection.lastTime;
        long position = highest + distance;
        if (distance > 0) {
            return distance > 1 << 20 || idle > TrackedConnection.SECOND;
        }
        long behind = (answered == NOTHING ? next : Math.min(answered, next)) - position;
        // Past the longest retry, even a nearby PSN is no retransmission: programs often start from the same one.
        return behind > 1 << 20
                || (behind > 1 << 16 && idle > TrackedConnection.SECOND)
                || (behind > 0 && idle > 30 * TrackedConnection.SECOND && open.isEmpty());
    }

    @Override
    public boolean tick(long now) {
        boolean stalled = stalls.tick(now);
        return open.tick(now) || stalled;
    }

    @Override
    public void flush() {
        release(true);
        if (answered != NOTHING) {
            skipAnsweredTail();
        }
        assembler.abandon();
        if (answered != NOTHING) {
            open.acknowledge(answered, answerFrame, answerTime);
        }
        boolean hopeless = refused || stalls.isStuck() || tracked.connection.ending != null;
        stalls.flush();
        open.flush(hopeless
                && (tracked.connection.bothDirectionsSeen() || tracked.connection.state == ConnectionState.FAILED));
    }
}
