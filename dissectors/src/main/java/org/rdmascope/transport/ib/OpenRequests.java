package org.rdmascope.transport.ib;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.Checksum;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.transport.OperationNotes;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.BadCrcs;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.wire.gen.Fields;

/** One side's requests that await their answer, and the matching of responses to them. */
final class OpenRequests {
    /** How many READs with a missing response are kept in case they are asked for again. */
    private static final int MAX_PASSED = 512;

    /** Longer than the ACK time-outs in common use. */
    private static final long PASSED_NANOS = 20 * TrackedConnection.SECOND;

    /** With no response ever seen, the capture holds one direction only, and waiting is pointless. */
    private static final int MAX_WITHOUT_RESPONSES = 4096;

    /** How far to search for the request that a repeated packet belongs to. */
    private static final int SEARCH_LIMIT = 1024;

    /** A sender's queue is seldom deeper. Once its hosts' share is used up, each keeps only a few. */
    private static final int MAX_LINGERING = 512;

    private static final int FEW = 4;
    /** Bounds the memory for a READ whose responses come out of order. */
    private static final int MAX_EARLY = 1 << 16;

    private final TrackedConnection tracked;
    private final Side side;
    private final Deque<Request> open = new ArrayDeque<>(1);

    /** Passed by later responses. Either the network lost theirs, and they will be repeated, or the capture did. Null until one is. */
    private @Nullable Deque<Request> passed;

    /** Answered at the tap. If the answer does not reach their sender, they will be sent again. */
    private final Deque<Request> lingering = new ArrayDeque<>(1);

    private int lingeringWithBadCrc;

    /** Whether the last that was let go had to make room. */
    private boolean crowded;

    OpenRequests(TrackedConnection tracked, Side side) {
        this.tracked = tracked;
        this.side = side;
    }

    boolean isEmpty() {
        return open.isEmpty();
    }

    Stream<Operation> all() {
        return Stream.of(lingering, passed, open)
                .filter(Objects::nonNull)
                .flatMap(Deque::stream)
                .map(request -> request.operation);
    }

    void add(Request request, boolean responsesSeen) {
        request.holdsSlot = request.operation.kind.takesReadSlot();
        open.add(request);
        Budget budget = tracked.budgets.operations;
        budget.take(1);
        if (!responsesSeen && open.size() > MAX_WITHOUT_RESPONSES) {
            finish(open.remove(), Status.UNKNOWN);
        } else if (budget.isExceeded() && open.size() > 1) {
            budget.reachedAt(tracked.connection);
            finish(open.remove(), Status.UNKNOWN);
        }
    }

    @Nullable
    Request covering(long position) {
        Request first = open.peek();
        if (first != null && position >= first.start) {
            return first.covers(position) ? first : search(open, position);
        }
        Request request = passed == null ? null : search(passed, position);
        return request != null ? request : search(lingering, position);
    }

    private static @Nullable Request search(Deque<Request> requests, long position) {
        int searched = 0;
        for (Request request : requests) {
            if (request.covers(position)) {
                return request;
            }
            if (++searched == SEARCH_LIMIT) {
                break;
            }
        }
        return null;
    }

    /** A READ that is asked for again did not get its responses, so they prove nothing about the path. */
    void askedAgain(Request request) {
        Endpoint responder = tracked.connection.end(side.peer());
        responder.largestDelivered = Math.min(responder.largestDelivered, request.deliveredBefore);
    }

    /** A responder that refuses a request need not answer the READs before it. */
    void cutOffBefore(long position) {
        for (Request request : open) {
            request.cutOff = request.start < position;
        }
    }

    /** Everything before {@code position} has been carried out; {@code answer} is the packet that said so. */
    void acknowledge(long position, long frame, long time) {
        for (Request request = open.peek();
                request != null && request.sent && request.end <= position;
                request = open.peek()) {
            open.remove();
            if (!request.operation.kind.needsResponse()) {
                OperationNotes.answered(tracked.notes, request.operation, frame, time);
                finish(request, Status.OK);
            } else if (request.nextResponse >= request.end) {
                finish(request, Status.OK);
            } else {
                releaseSlot(request);
                passed = passed != null ? passed : new ArrayDeque<>();
                passed.add(request);
                if (passed.size() > MAX_PASSED) {
                    giveUp(passed.remove());
                }
            }
        }
    }

    /** A READ response or an atomic acknowledgment for this request. They may come in any order. */
    void respond(Request request, long position, IbPacket packet, int mtu) {
        Operation operation = request.operation;
        OperationNotes.describe(tracked.notes.current(), operation.kind, operation.key);
        if (operation.kind == OperationKind.READ) {
            request.carry(tracked, packet, position, mtu);
        }
        int index = (int) (position - request.start);
        BitSet early = request.earlyResponses;
        if (position < request.nextResponse || (early != null && early.get(index))) {
            tracked.markResent();
            return;
        }
        Endpoint responder = tracked.connection.end(side.peer());
        boolean overtaken = request.responseEnded || !request.holdsSlot || (early != null && early.length() > index);
        if (overtaken && operation.kind.takesReadSlot() && operation.resentPackets == 0) {
            responder.reordered = responder.reordered.and(packet.moment());
            tracked.passage.arrival = Passage.Arrival.LATE;
        }
        request.responsesSeen++;
        request.deliveredBefore = Math.min(request.deliveredBefore, responder.largestDelivered);
        if (operation.resentPackets == 0) {
            responder.largestDelivered = Math.max(responder.largestDelivered, packet.payload.length());
        }
        operation.dataPassed(packet.frame, packet.time);
        operation.bytesSeen += packet.payload.length();
        if (tracked.connection.wantsPayloads
                && packet.headersWhole
                && operation.kind == OperationKind.READ
                && (index == 0 || mtu != 0)) {
            tracked.listener().data(operation, (long) index * mtu, packet.payload);
        }
        if (position == request.nextResponse) {
            request.nextResponse = early == null ? position + 1 : request.start + early.nextClearBit(index + 1);
        } else if (index < MAX_EARLY) {
            request.earlyResponses = early == null ? new BitSet() : early;
            request.earlyResponses.set(index);
        }
        if (position == request.end - 1
                || (packet.opcode.last() && packet.icrc != Checksum.BAD && operation.resentPackets == 0)) {
            endResponse(request, position, packet);
        } else {
            tracked.notes.current().addNumber(Fields.RDMA_REQUEST_IN, operation.firstFrame);
        }
        if (request.nextResponse >= request.end && passed != null && passed.remove(request)) {
            finish(request, Status.OK);
        }
    }

    private void endResponse(Request request, long position, IbPacket last) {
        Operation operation = request.operation;
        if (request.responseEnded) {
            return;
        }
        request.responseEnded = true;
        operation.answeredShort = operation.kind == OperationKind.READ
                && last.headersWhole
                && request.nextResponse > position
                && operation.bytesSeen < operation.length;
        OperationNotes.answered(tracked.notes, operation, last.frame, last.time);
        if (request.holdsSlot) {
            request.holdsSlot = false;
            tracked.listener().transferred(operation);
        }
    }

    void fail(Request request) {
        if (open.remove(request) || (passed != null && passed.remove(request))) {
            finish(request, Status.FAILED);
        }
    }

    /** {@code ignored} if the answers to what the sender last sent again are known not to have reached it. */
    boolean tick(long now, long patience, boolean ignored) {
        while (passed != null && !passed.isEmpty() && now - passed.getFirst().operation.lastTime > PASSED_NANOS) {
            giveUp(passed.remove());
        }
        while (!lingering.isEmpty() && now - lingering.getFirst().operation.lastTime > patience) {
            settleOldest(ignored);
        }
        return (passed != null && !passed.isEmpty()) || !lingering.isEmpty();
    }

    /** {@code noAnswerCame} as against the capture ending before one could. */
    void flush(boolean noAnswerCame, boolean ignored) {
        while (passed != null && !passed.isEmpty()) {
            giveUp(passed.remove());
        }
        while (!lingering.isEmpty()) {
            settleOldest(ignored);
        }
        while (!open.isEmpty()) {
            Request request = open.remove();
            request.holdsSlot = false; // They really were outstanding to the end.
            finish(request, noAnswerCame ? Status.UNANSWERED : Status.UNKNOWN);
        }
    }

    private void giveUp(Request request) {
        long missing = request.end - request.start - request.responsesSeen;
        if (request.cutOff && !request.responseEnded) {
            finish(request, Status.UNANSWERED);
            return;
        }
        if (missing > 0 && !request.operation.answeredShort) {
            Gap.Cause cause = request.operation.resentPackets == 0 ? Gap.Cause.ACKNOWLEDGED : Gap.Cause.UNPROVEN;
            Operation read = request.operation;
            Gap.Place place = new Gap.Place(read.firstTime, new Moment(read.lastFrame, read.lastTime), 0, true);
            tracked.gap(side.peer(), cause, missing, read.lastFrame, false, place);
        }
        finish(request, request.responseEnded ? Status.OK : Status.UNKNOWN);
    }

    private void releaseSlot(Request request) {
        if (request.holdsSlot) {
            request.holdsSlot = false;
            tracked.listener().overtaken(request.operation);
        }
    }

    private void finish(Request request, Status status) {
        Operation operation = request.operation;
        if (status != Status.FAILED) {
            releaseSlot(request);
        }
        operation.status = status;
        operation.lingers = status == Status.OK;
        tracked.budgets.operations.release(1);
        tracked.listener().finished(operation);
        if (!operation.lingers) {
            judgeCrc(request);
            return;
        }
        lingering.add(request);
        lingeringWithBadCrc += request.hasBadCrc ? 1 : 0;
        if (lingering.size() > FEW && (!tracked.linger(1) || lingering.size() > MAX_LINGERING)) {
            settleOldest(false);
            crowded = true;
        }
    }

    /** The sender repeats a packet of a request that is no longer kept. */
    void resentForgotten(long frame) {
        if (crowded) {
            tracked.budgets.answered.reachedIn(frame);
        }
    }

    /** Null unless a READ or an atomic is the next to be answered. */
    @Nullable
    Operation oldestAwaited() {
        Request oldest = open.peek();
        return oldest != null && oldest.operation.kind.needsResponse() ? oldest.operation : null;
    }

    private void settleOldest(boolean ignored) {
        crowded = false;
        if (lingering.size() > FEW) {
            boolean unused = tracked.linger(-1);
        }

        if (!ignored && lingeringWithBadCrc == 0 && !tracked.connection.wantsSettled) {
            lingering.remove(); // Without a look at it, since it has long left the processor's cache.
            return;
        }
        Request request = lingering.remove();
        lingeringWithBadCrc -= request.hasBadCrc ? 1 : 0;
        if (ignored && request.operation.resentPackets > 1) {
            request.operation.status = Status.UNANSWERED;
        }
        judgeCrc(request);
        tracked.listener().settled(request.operation);
    }

    private void judgeCrc(Request request) {
        if (request.hasBadCrc) {
            BadCrcs crcs = tracked.connection.end(side).crcs();
            crcs.dropped += request.operation.resentPackets > 0 ? 1 : 0;
            crcs.accepted += request.operation.resentPackets == 0 && request.operation.status == Status.OK ? 1 : 0;
        }
    }
}
