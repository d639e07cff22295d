package org.rdmascope.transport.ib;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.transport.OperationNotes;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Fields;

/** One side's requests that await their answer, and the matching of responses to them. */
final class OpenRequests {
    /** How many READs with a missing response are kept in case they are asked for again. */
    private static final int MAX_DOUBTFUL = 512;

    /** Longer than the ACK time-outs in common use. */
    private static final long DOUBT_NANOS = 20 * TrackedConnection.SECOND;

    /** With no response ever seen, the capture holds one direction only, and waiting is pointless. */
    private static final int MAX_WITHOUT_RESPONSES = 4096;

    /** How far to search for the request that a repeated packet belongs to. */
    private static final int SEARCH_LIMIT = 1024;

    private final TrackedConnection tracked;
    private final Side side;
    private final Deque<Request> open = new ArrayDeque<>(2);

    /** Passed by later responses. Either the network lost theirs, and they will be repeated, or the capture did. */
    private final Deque<Request> doubtful = new ArrayDeque<>(0);

    OpenRequests(TrackedConnection tracked, Side side) {
        this.tracked = tracked;
        this.side = side;
    }

    boolean isEmpty() {
        return open.isEmpty();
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
        int searched = 0;
        for (Request request : first != null && position >= first.start ? open : doubtful) {
            if (request.covers(position)) {
                return request;
            }
            if (request.start > position || ++searched == SEARCH_LIMIT) {
                break;
            }
        }
        return null;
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
                doubtful.add(request);
                if (doubtful.size() > MAX_DOUBTFUL) {
                    giveUp(doubtful.remove());
                }
            }
        }
    }

    /** A READ response or an atomic acknowledgment for this request. */
    void respond(Request request, long position, IbPacket packet) {
        Operation operation = request.operation;
        OperationNotes.describe(tracked.notes.current(), operation.kind, operation.key);
        if (position < request.nextResponse) {
            return;
        }
        request.responsesSeen++;
        operation.dataPassed(packet.frame, packet.time);
        if (position == request.nextResponse) {
            request.nextResponse++;
            if (tracked.connection.wantsPayloads && packet.headersWhole && operation.kind == OperationKind.READ) {
                tracked.listener().data(operation, request.responseBytes, packet.payload);
            }
            request.responseBytes += packet.payload.length();
        }
        if (position == request.end - 1 && !request.responseEnded) {
            request.responseEnded = true;
            OperationNotes.answered(tracked.notes, operation, packet.frame, packet.time);
            if (request.holdsSlot) {
                request.holdsSlot = false;
                tracked.listener().transferred(operation);
            }
        } else {
            tracked.notes.current().addNumber(Fields.RDMA_REQUEST_IN, operation.firstFrame);
        }
        if (request.nextResponse >= request.end && !doubtful.isEmpty() && doubtful.remove(request)) {
            finish(request, Status.OK);
        }
    }

    void fail(Request request) {
        if (open.remove(request) || doubtful.remove(request)) {
            finish(request, Status.FAILED);
        }
    }

    /** Drops, unreported, the requests that are about to be seen again in full. */
    void withdrawFrom(long position) {
        while (!open.isEmpty() && open.getLast().start >= position) {
            releaseSlot(open.removeLast());
            tracked.budgets.operations.release(1);
        }
    }

    boolean tick(long now) {
        while (!doubtful.isEmpty() && now - doubtful.getFirst().operation.lastTime > DOUBT_NANOS) {
            giveUp(doubtful.remove());
        }
        return !doubtful.isEmpty();
    }

    /** {@code hopeless} if the capture shows that no answer came, as against ending before one could. */
    void flush(boolean hopeless) {
        while (!doubtful.isEmpty()) {
            giveUp(doubtful.remove());
        }
        while (!open.isEmpty()) {
            Request request = open.remove();
            request.holdsSlot = false; // They really were outstanding to the end.
            finish(request, hopeless ? Status.UNANSWERED : Status.UNKNOWN);
        }
    }

    private void giveUp(Request request) {
        long missing = request.end - request.start - request.responsesSeen;
        if (missing > 0) {
            Gap.Cause cause = request.operation.resentPackets == 0 ? Gap.Cause.ACKNOWLEDGED : Gap.Cause.UNPROVEN;
            tracked.gap(side.peer(), cause, missing, request.operation.lastFrame, false);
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
        if (request.badCrcFrame != 0 && operation.resentPackets > 0) {
            tracked.connection.end(side).badCrcsIgnored.add(request.badCrcFrame);
        } else if (request.badCrcFrame != 0 && status == Status.OK) {
            tracked.connection.end(side).badCrcsAccepted.add(request.badCrcFrame);
        }
        operation.status = status;
        tracked.budgets.operations.release(1);
        tracked.listener().finished(operation);
    }
}
