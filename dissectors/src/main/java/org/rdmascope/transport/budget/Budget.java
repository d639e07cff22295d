package org.rdmascope.transport.budget;

import java.util.function.LongSupplier;
import org.rdmascope.model.BudgetUse;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.transport.event.Connection;

/**
 * A ceiling on one kind of open state in one analysis, which a small heap lowers. Reaching it is counted, and reported as
 * a finding.
 */
public final class Budget {
    private final String id;
    private final String what;
    private final long limit;
    private final int bytesEach;
    private final HeapAllowance heap;
    private final LongSupplier clock;
    private FrameCount reached = FrameCount.NONE;
    private long used;

    /** How much was in use when the heap was first found full; 0 if it never was. */
    private long heldByHeap;

    Budget(String id, String what, long limit, int bytesEach, HeapAllowance heap, LongSupplier clock) {
        this.clock = clock;
        this.id = id;
        this.what = what;
        this.limit = limit;
        this.bytesEach = bytesEach;
        this.heap = heap;
    }

    public void take(long amount) {
        used += amount;
        heap.add(amount * bytesEach);
    }

    public void release(long amount) {
        take(-amount);
    }

    public boolean isExceeded() {
        return used > limit || (used * bytesEach > heap.guaranteed() && isHeapFull());
    }

    private boolean isHeapFull() {
        boolean full = heap.isExceeded();
        if (full && heldByHeap == 0) {
            heldByHeap = used;
        }
        return full;
    }

    /** Whether the heap has been too small for the ceiling. */
    public boolean isShortOfHeap() {
        return heldByHeap > 0;
    }

    /** Records that state of this connection was given up to stay within the budget. */
    public void reachedAt(Connection connection) {
        connection.partlyAnalysed = true;
        reachedIn(connection.lastFrame);
    }

    /** The same, for state that belongs to no known connection. */
    public void reachedIn(long frame) {
        reached = reached.and(new Moment(frame, clock.getAsLong()));
        heap.gaveUp(bytesEach);
    }

    /** For the finding: which limit was reached. */
    public Sentence reason() {
        return isShortOfHeap()
                ? Sentence.of(
                                "the Java heap of {heap} was full at {limit} {what}; allow more with, for example, JAVA_OPTS=-Xmx{}m")
                        .size(heap.heap())
                        .number(heldByHeap)
                        .text(what)
                        .number(4 * Long.highestOneBit(heap.heap() >> 20))
                : Sentence.of("the limit of {limit} {what} was reached")
                        .number(limit)
                        .text(what);
    }

    public BudgetUse use() {
        return new BudgetUse(id, bytesEach == 0 ? null : used, limit, reached.count());
    }

    public String what() {
        return what;
    }

    public long limit() {
        return limit;
    }

    public FrameCount reached() {
        return reached;
    }
}
