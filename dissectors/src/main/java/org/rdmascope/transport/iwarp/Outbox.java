package org.rdmascope.transport.iwarp;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.transport.OperationNotes;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.Operation;

/**
 * One side's iWARP operations whose fate is open. TCP's acknowledgment only says that the bytes arrived: the peer may
 * still refuse them with a Terminate, so Sends and Writes stay for a while after it.
 */
final class Outbox {
    private static final int MAX_ACKNOWLEDGED = 256;
    private static final int MAX_ONE_WAY = 4096;
    private static final int SEARCH_LIMIT = 1024;

    private final TrackedConnection tracked;
    private final Deque<IwarpOperation> unacknowledged = new ArrayDeque<>(2);
    private final Deque<IwarpOperation> acknowledged = new ArrayDeque<>(2);
    private final Deque<IwarpOperation> reads = new ArrayDeque<>(2);

    Outbox(TrackedConnection tracked) {
        this.tracked = tracked;
    }

    void add(IwarpOperation operation, long end) {
        operation.streamEnd = end;
        Budget budget = tracked.budgets.operations;
        budget.take(1);
        boolean isRead = operation.kind.needsResponse();
        if (isRead) {
            reads.add(operation);
        } else {
            unacknowledged.add(operation);
        }
        int waiting = isRead ? reads.size() : unacknowledged.size();
        boolean oneWay = waiting > MAX_ONE_WAY && !tracked.connection.bothDirectionsSeen();
        if (oneWay || (budget.isExceeded() && waiting > 1)) {
            if (!oneWay) {
                budget.reachedAt(tracked.connection);
            }
            if (isRead) {
                overtake(reads.remove());
            } else {
                finish(unacknowledged.remove(), Status.UNKNOWN);
            }
        }
    }

    void acknowledge(long position, Moment at) {
        while (!unacknowledged.isEmpty() && unacknowledged.getFirst().streamEnd <= position) {
            IwarpOperation operation = unacknowledged.remove();
            OperationNotes.answered(tracked.notes, operation, at.frame(), at.time());
            acknowledged.add(operation);
            if (acknowledged.size() > MAX_ACKNOWLEDGED || tracked.budgets.operations.isExceeded()) {
                finish(acknowledged.remove(), Status.OK);
            }
        }
    }

    /** Counts a retransmitted segment against the message that it begins in, which may be a response to one of {@code peers}. */
    void resent(long position, long frame, Outbox peers) {
        Stream.concat(
                        Stream.of(acknowledged.stream(), unacknowledged.stream(), reads.stream())
                                .flatMap(some -> some.limit(SEARCH_LIMIT))
                                .filter(own -> own.streamStart <= position && position < own.streamEnd),
                        peers.reads.stream().limit(1).filter(read -> read.responseStart <= position))
                .findFirst()
                .ifPresent(operation -> {
                    operation.resentPackets++;
                    operation.carriedBy(frame);
                });
    }

    /** Responses come in the order of the requests, so any before the one that fits have lost theirs. */
    @Nullable
    IwarpOperation answeredBy(Predicate<IwarpOperation> fits) {
        int skipped = positionOf(fits);
        if (skipped < 0) {
            return null;
        }
        for (; skipped > 0; skipped--) {
            overtake(reads.remove());
        }
        IwarpOperation read = reads.getFirst();
        acceptBefore(read);
        return read;
    }

    /** The peer works in order, so once it reacts to a request it has accepted everything sent before. */
    void acceptBefore(Operation request) {
        while (!acknowledged.isEmpty() && acknowledged.getFirst().firstFrame < request.firstFrame) {
            finish(acknowledged.remove(), Status.OK);
        }
    }

    private int positionOf(Predicate<IwarpOperation> fits) {
        Iterator<IwarpOperation> oldestFirst = reads.iterator();
        for (int position = 0; position < SEARCH_LIMIT && oldestFirst.hasNext(); position++) {
            if (fits.test(oldestFirst.next())) {
                return position;
            }
        }
        return -1;
    }

    void completeOldestRead() {
        IwarpOperation read = reads.remove();
        tracked.listener().transferred(read);
        finish(read, Status.OK);
    }

    private void overtake(IwarpOperation read) {
        tracked.listener().overtaken(read);
        finish(read, Status.UNKNOWN);
    }

    /** Every open operation, oldest first. */
    List<Operation> all() {
        List<Operation> all = new ArrayList<>(acknowledged);
        all.addAll(unacknowledged);
        all.addAll(reads);
        all.sort(Comparator.comparingLong(operation -> operation.firstFrame));
        return all;
    }

    /** The peer has sent a Terminate: what came before the culprit stands, and nothing after it was carried out. */
    void terminate(@Nullable Operation culprit) {
        boolean before = true;
        for (Operation operation : all()) {
            before &= operation != culprit;
            if (operation == culprit) {
                finish(operation, Status.FAILED);
            } else if (operation.kind.needsResponse() || !before) {
                finish(operation, Status.UNANSWERED);
            } else {
                finish(operation, culprit == null ? Status.UNKNOWN : Status.OK);
            }
        }
        acknowledged.clear();
        unacknowledged.clear();
        reads.clear();
    }

    boolean tick(long now, boolean stalled) {
        while (!stalled
                && !acknowledged.isEmpty()
                && now - acknowledged.getFirst().lastTime > TrackedConnection.SECOND) {
            finish(acknowledged.remove(), Status.OK);
        }
        return !acknowledged.isEmpty();
    }

    boolean hasUnanswered() {
        return !unacknowledged.isEmpty() || awaitsResponses();
    }

    /** The frame of the oldest that has no answer; {@link Long#MAX_VALUE} if all have one. */
    long firstUnanswered() {
        IwarpOperation read = oldestAwaited();
        return Math.min(
                read == null ? Long.MAX_VALUE : read.firstFrame,
                unacknowledged.isEmpty() ? Long.MAX_VALUE : unacknowledged.getFirst().firstFrame);
    }

    @Nullable
    IwarpOperation oldestAwaited() {
        return reads.stream().filter(read -> !read.readyToReceive).findFirst().orElse(null);
    }

    @Nullable
    IwarpOperation oldestRequest() {
        return reads.peek();
    }

    boolean awaitsResponses() {
        return oldestAwaited() != null;
    }

    /** {@code noAnswerCame} as against the capture ending before one could; {@code ignored} if acknowledgments did not reach the sender. */
    void flush(boolean noAnswerCame, boolean ignored) {
        Status status = noAnswerCame ? Status.UNANSWERED : Status.UNKNOWN;
        while (!acknowledged.isEmpty()) {
            IwarpOperation operation = acknowledged.remove();
            finish(operation, ignored && operation.resentPackets > 1 ? Status.UNANSWERED : Status.OK);
        }
        while (!unacknowledged.isEmpty()) {
            finish(unacknowledged.remove(), status);
        }
        while (!reads.isEmpty()) {
            IwarpOperation read = reads.remove();
            finish(read, read.readyToReceive ? Status.UNKNOWN : status);
        }
    }

    private void finish(Operation operation, Status status) {
        operation.status = status;
        tracked.budgets.operations.release(1);
        tracked.listener().finished(operation);
    }
}
