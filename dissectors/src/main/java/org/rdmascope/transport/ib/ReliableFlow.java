package org.rdmascope.transport.ib;

import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.transport.OperationNotes;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;
import org.rdmascope.transport.event.Stall;
import org.rdmascope.transport.event.Unanswered;
import org.rdmascope.transport.stall.StallMeter;
import org.rdmascope.wire.gen.Codes.AethKind;

/**
 * Puts one side's requests on a reliable connection in PSN order. Packets after a hole wait until a late or resent packet
 * fills it, or a response passes it, in which case only the capture missed it.
 */
final class ReliableFlow implements Flow {
    /** With no answers in the capture, a hole that this many packets have not filled stays one. */
    private static final int MAX_HELD_UNANSWERED = 1024;

    private static final long NOTHING = Long.MIN_VALUE / 2;

    private final IbConnection tracked;
    private final Side side;

    /** The first PSN, if the set-up announced it, or -1. */
    private final int announcedPsn;

    private final PsnWindow window;
    private final ReadSpans spans;
    private final MessageAssembler assembler;
    private final OpenRequests open;
    private final StallMeter stalls;
    private final Repeats repeats;

    private final ResponseRules responseRules;

    /** Made at the first resend or RNR NAK. */
    private @Nullable RetryRules retryRules;

    private boolean started;
    /** Every position before this has been answered. */
    private long answered = NOTHING;

    private long answerFrame;
    private long answerTime;
    private boolean refused;
    private long lastRequestTime;

    /** When an answer first passed what the capture shows of the requests, and how many responses had no request since. */
    private long overtakenTime = NOTHING;

    private long strayResponses;

    ReliableFlow(IbConnection tracked, Side side, int announcedPsn, int mtu) {
        this.tracked = tracked;
        this.side = side;

        this.announcedPsn = announcedPsn;
        window = new PsnWindow(tracked.budgets.heldBytes);
        spans = new ReadSpans(mtu);
        assembler = new MessageAssembler(tracked, side);
        open = new OpenRequests(tracked, side);
        stalls = new StallMeter(tracked, side);
        repeats = new Repeats(tracked, side, stalls);
        responseRules = new ResponseRules(tracked, side.peer());
        lastRequestTime = tracked.connection.start.time();
    }

    @Override
    public void request(IbPacket packet) {
        if (!started) {
            start(packet);
        }
        if (packet.trimmed) {
            return; // Its receiver takes it as lost.
        }
        long position = Psn.unwrap(window.next(), packet.psn);
        continueAfter(spans.correctByRequest(position));
        boolean isNewest = position >= window.highest();
        boolean isResend = false;
        if (window.see(position)) {
            repeated(packet, position);
            return;
        } else if (isNewest) {
            repeats.newest(packet, position);
        } else {
            isResend = !repeats.isLate(packet, position);
        }
        if (position < answered) {
            Endpoint sender = tracked.connection.end(side);
            sender.afterTheirAck = sender.afterTheirAck.and(packet.moment());
        }
        if (position == window.next()) {
            accept(packet, position);
        } else if (position > window.next()) {
            window.hold(position, packet);
        }
        if (isResend) {
            resent(packet, position, open.covering(position));
        }
        release(false);
        if (position < answered) {
            open.acknowledge(answered, answerFrame, answerTime);
        }
    }

    @Override
    public boolean expects(IbPacket packet) {
        long next = window.next();
        if (!started || answered == NOTHING || next != window.highest() || spans.isGuessing()) {
            return false;
        }
        long position = Psn.unwrap(next, packet.psn);
        return packet.opcode.role() == Opcode.Role.REQUEST
                ? position == next
                : position >= answered && position < next && packet.syndromeKind() == AethKind.ACK;
    }

    private void start(IbPacket first) {
        started = true;
        long position = answered == NOTHING ? first.psn : Psn.unwrap(answered, first.psn);
        int before = announcedPsn < 0 ? tracked.foresight(side).lead(first.psn) : Psn.distance(announcedPsn, first.psn);
        window.start(position - (before > 0 && before < PsnWindow.MAX_HELD ? before : 0));
        if (announcedPsn == first.psn) {
            assembler.expect(position);
        }
    }

    private void repeated(IbPacket packet, long position) {
        Request request = open.covering(position);
        if (request == null || !repeats.reuses(packet, position, request)) {
            resent(packet, position, request);
        }
    }

    private void resent(IbPacket packet, long position, @Nullable Request request) {
        retryRules().resent(packet, position, request);
        repeats.resent(packet, position, request, answered, answerTime, spans.mtu());
        if (request != null) {
            open.askedAgain(request);
            if (!request.operation.kind.needsResponse()) {
                request.carry(tracked, packet, position, request.fullSize);
            }
        } else {
            window.resentWhileHeld(position);
            if (position < answered) {
                open.resentForgotten(packet.frame);
            }
        }
    }

    private RetryRules retryRules() {
        retryRules = retryRules != null ? retryRules : new RetryRules(tracked, side);
        return retryRules;
    }

    private Request accept(IbPacket packet, long position) {
        lastRequestTime = packet.time;
        tracked.connection.end(side).lastRequestFrame = packet.frame;
        overtakenTime = NOTHING;
        strayResponses = 0;
        spans.learnFrom(packet);
        Request request = assembler.accept(packet, position);
        if (request.operation.kind == OperationKind.READ) {
            spans.size(request);
            if (request.endKnown && packet.isAsSent()) {
                assembler.expect(request.end);
            }
        }
        continueAfter(request);

        if (request.start == position) {
            open.add(request, answered != NOTHING);
        }
        return request;
    }

    private void continueAfter(@Nullable Request request) {
        if (request != null) {
            window.advanceTo(request.end);
        }
    }

    /** Passes on the held packets that are now in order, or whose hole will never be filled. */
    private void release(boolean all) {
        while (window.heldCount() > 0) {
            Map.Entry<Long, PsnWindow.Held> first = window.firstHeld();
            long position = first.getKey();
            continueAfter(spans.correctByRequest(position));
            if (position > window.next()) {
                if (!all && answered < position && mayWait()) {
                    return;
                }
                skipTo(position, first.getValue().packet);
            }
            window.dropFirstHeld();
            if (position == window.next()) {
                accept(first.getValue().packet, position).operation.resentPackets += first.getValue().resends;
            }
        }
    }

    private boolean mayWait() {
        Budget budget = tracked.budgets.heldBytes;
        Foresight foresight = tracked.foresight(side);
        if (answered == NOTHING && !foresight.isAnswered()) {
            return foresight.wentBack() && window.heldCount() < MAX_HELD_UNANSWERED && !budget.isExceeded();
        }
        if (window.heldCount() < PsnWindow.MAX_HELD && !budget.isExceeded()) {
            return true;
        }
        budget.reachedAt(tracked.connection);
        return false;
    }

    /** {@code next} is the packet after the hole, unless only an answer shows it. */
    private void skipTo(long end, @Nullable IbPacket next) {
        long missing = end - window.next();
        long sends = Math.max(0, missing - assembler.writePacketsAmong(missing, spans.mtu(), next) - strayResponses);
        assembler.missed(missing, spans.mtu());
        long acknowledged = Math.max(0, Math.min(answered, end) - window.next());
        long frame = next == null ? answerFrame : next.frame;
        Moment until = next == null || (acknowledged == missing && answerFrame < frame)
                ? new Moment(answerFrame, answerTime)
                : next.moment();
        long arrived = Math.min(sends, acknowledged);
        if (acknowledged > 0) {
            tracked.gap(
                    side,
                    Gap.Cause.ACKNOWLEDGED,
                    acknowledged,
                    frame,
                    false,
                    new Gap.Place(lastRequestTime, until, arrived, false));
        }
        if (acknowledged < missing) {
            tracked.gap(
                    side,
                    stalls.hasFailed() ? Gap.Cause.LOST : Gap.Cause.UNPROVEN,
                    missing - acknowledged,
                    frame,
                    false,
                    new Gap.Place(lastRequestTime, until, sends - arrived, false));
        }
        lastRequestTime = until.time();
        strayResponses = 0;
        window.skipTo(end);
    }

    /** With no later request to show the hole, only the last answer does. */
    private void skipAnsweredTail() {
        if (!started && announcedPsn >= 0) {
            window.start(Psn.unwrap(answered, announcedPsn));
        }
        long unseen = answered - window.next();
        if ((started || announcedPsn >= 0) && unseen > 0 && unseen < PsnWindow.MAX_HELD && !spans.isGuessing()) {
            skipTo(answered, null);
        }
    }

    @Override
    public void response(IbPacket packet) {
        long position = started
                ? Psn.unwrap(window.next(), packet.psn)
                : answered == NOTHING ? packet.psn : Psn.unwrap(answered, packet.psn);
        if (started
                && !spans.isGuessing()
                && responseRules.answer(packet, position, window.next(), Math.max(window.next(), window.highest()))) {
            answered = position;
            overtakenTime = NOTHING;
        }
        if (retryRules != null || packet.syndromeKind() == AethKind.RNR_NAK) {
            retryRules().answered(packet, position);
        }
        if (packet.opcode.role() != Opcode.Role.ACK) {
            dataResponse(packet, position);
        } else if (packet.asksForRetry()) {
            retryNak(packet, position);
        } else if (packet.syndromeKind() == AethKind.NAK) {
            fatalNak(packet, position);
        } else if (packet.headersWhole) {
            if (stalls.isActive()) {
                answeredInStall(packet, position);
            }
            advance(position + 1, packet);
        }
    }

    private void answeredInStall(IbPacket answer, long position) {
        if (position < answered) {
            stalls.arrivedTwice(position + 1);
        }
        if (position >= window.highest() && !spans.isGuessing()) {
            stalls.answeredBeyond(answer.psn);
        }
    }

    private void advance(long position, IbPacket answer) {
        if (!started && announcedPsn < 0 && position > answered && answer.opcode.role() == Opcode.Role.ACK) {
            // With no first PSN to count from, only this says that a request was sent. It may be from before the
            // capture.
            long sends = answered == NOTHING ? 1 : position - answered;
            tracked.connection
                    .end(side)
                    .holes()
                    .add(new Gap.Place(lastRequestTime, answer.moment(), sends, false), true);
            lastRequestTime = answer.time;
        }
        answered = Math.max(answered, position);
        answerFrame = answer.frame;
        answerTime = answer.time;
        release(false);
        if (overtakenTime == NOTHING && position > window.next()) {
            overtakenTime = answer.time;
        }
        open.acknowledge(position, answer.frame, answer.time);
        stalls.progress(position, answer);
    }

    private void dataResponse(IbPacket packet, long position) {
        if (packet.trimmed) {
            return;
        }
        spans.learnFrom(packet);
        if (stalls.isActive() && position < answered) {
            stalls.arrivedTwice(position + 1);
        }
        answered = Math.max(answered, position);
        answerFrame = packet.frame;
        answerTime = packet.time;
        release(false);
        continueAfter(spans.correctByResponse(position, packet));
        advance(position, packet);
        Request request = open.covering(position);
        if (request != null && !spans.isGuessing()) {
            responseRules.data(packet, position, request);
        }
        if (request != null && request.operation.kind.needsResponse()) {
            open.respond(request, position, packet, spans.mtu());
        } else if (position >= window.next()) {
            strayResponses++;
        }
        advance(position + 1, packet);
    }

    private void retryNak(IbPacket packet, long position) {
        advance(position, packet);
        boolean notReady = packet.syndromeKind() == AethKind.RNR_NAK;
        stalls.nak(
                notReady ? Stall.Trigger.RECEIVER_NOT_READY : Stall.Trigger.SEQUENCE_NAK,
                position,
                packet.psn,
                packet.syndromeCode(),
                packet);
        Request request = notReady && position < window.next() ? open.covering(position) : null;
        if (request != null && !request.takesReceiveAt(position)) {
            stalls.needsNoReceive(request.operation.kind);
        }
        repeats.askedFor(position);
    }

    private void fatalNak(IbPacket packet, long position) {
        if (!refused) {
            open.cutOffBefore(position);
        }
        advance(position, packet);
        if (refused) {
            return;
        }
        refused = true;
        assembler.abandon();
        int largestBefore = tracked.connection.end(side).largestDelivered;
        stalls.progress(position + 1, packet);
        Request request = open.covering(position);
        if (request != null) {
            OperationNotes.describe(tracked.notes.current(), request.operation.kind, request.operation.key);
            OperationNotes.answered(tracked.notes, request.operation, packet.frame, packet.time);
        }
        Refusal refusal = FatalNak.read(packet, tracked.connection, side.peer(), request, position, largestBefore);
        tracked.connection.fail(Sentence.of("{signal} ({reason}) in frame {frame}")
                .text(refusal.signal())
                .text(refusal.reason())
                .frame(packet.frame));
        tracked.listener().refused(refusal);
        if (request != null) {
            open.fail(request);
        }
    }

    /** A sender that has been refused, or has run out of tries, waits for nothing. */
    boolean awaitsAnswer() {
        return !open.isEmpty() && !refused && !stalls.isActive() && !stalls.hasFailed();
    }

    /** A DC connect is being repeated, and the data that followed it will be too. */
    void expectResend(IbPacket cause) {
        if (started && !open.isEmpty()) {
            stalls.nak(Stall.Trigger.DC_RECONNECT, Math.max(answered, window.next() - 1), cause.psn, 0, cause);
        }
    }

    @Override
    public boolean isFromLaterConnection(IbPacket packet) {
        int distance = Psn.distance(window.highest(), packet.psn);
        if (!started || (distance <= 4096 && distance >= 0) || spans.isGuessing()) {
            return false;
        }
        long idle = packet.time - tracked.connection.lastTime;
        long position = window.highest() + distance;
        // A peer that disagrees about the PSNs answers at once with one of its own.
        if (packet.opcode.isResponse() && !open.isEmpty() && idle < TrackedConnection.SECOND) {
            return false;
        }
        if (distance > 0) {
            return (distance > 1 << 20 && !stalls.isActive()) || idle > TrackedConnection.SECOND;
        }
        long behind = (answered == NOTHING ? window.next() : Math.min(answered, window.next())) - position;
        // Past the longest retry, even a nearby PSN is no retransmission: programs often start from the same one.
        return (behind > 1 << 20 && !stalls.isActive())
                || (behind > 1 << 16 && idle > TrackedConnection.SECOND)
                || (behind > 0 && idle > 30 * TrackedConnection.SECOND && open.isEmpty());
    }

    @Override
    public boolean tick(long now) {
        boolean stalled = stalls.tick(now);
        if (started && overtakenTime != NOTHING && now - overtakenTime > TrackedConnection.SECOND) {
            overtakenTime = NOTHING;
            if (!stalled && !stalls.hasFailed() && window.heldCount() == 0) {
                skipAnsweredTail();
            }
        }
        return open.tick(now, stalled ? Long.MAX_VALUE : stalls.patience(), stalls.hasFailed()) || stalled;
    }

    @Override
    public Stream<Operation> unsettled() {
        return open.all();
    }

    @Override
    public boolean isStalled() {
        return stalls.isActive();
    }

    @Override
    public void tellSoFar(long now) {
        stalls.tellSoFar();
        Operation awaited = open.oldestAwaited();
        if (awaited != null) {
            tracked.publish(new Unanswered(awaited, now));
        }
    }

    @Override
    public void flush() {
        boolean stuck = stalls.isStuck();
        stalls.flush();
        release(true);
        if (answered != NOTHING && !stalls.hasFailed()) {
            skipAnsweredTail();
        }
        assembler.abandon();
        if (answered != NOTHING) {
            open.acknowledge(answered, answerFrame, answerTime);
        }
        Connection connection = tracked.connection;
        boolean noAnswerCame = (refused || stuck || connection.ending != null || stalls.hasFailed())
                && (connection.bothDirectionsSeen() || connection.state == ConnectionState.FAILED);
        open.flush(noAnswerCame, stalls.hasFailed());
    }
}
