package org.rdmascope.output.table;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * Rows are completed in one order and read best in another. This sorts them within a window, so a small capture's table
 * is fully in order, and a large one's costs no more memory.
 */
public final class RowOrder<R> {
    private static final int WINDOW = 8192;

    private record Waiting<R>(R row, long rank, long arrival) {}

    private final Comparator<Waiting<R>> waitingOrder;

    /** Most rows come in order, and need no sorting. */
    private final Deque<Waiting<R>> ascending = new ArrayDeque<>();

    private final PriorityQueue<Waiting<R>> others;
    private final ToLongFunction<R> rank;
    private final Consumer<R> next;
    private long arrivals;

    public RowOrder(Table<R> table, Consumer<R> next) {
        this.next = next;
        rank = table.rank();
        waitingOrder = (one, other) -> {
            int byOrder = one.rank() != other.rank()
                    ? Long.compare(one.rank(), other.rank())
                    : table.order().compare(one.row(), other.row());
            return byOrder != 0 ? byOrder : Long.compare(one.arrival(), other.arrival());
        };
        others = new PriorityQueue<>(waitingOrder);
    }

    public void add(R row) {
        Waiting<R> waiting = new Waiting<>(row, rank.applyAsLong(row), arrivals++);
        if (ascending.isEmpty() || waitingOrder.compare(ascending.getLast(), waiting) < 0) {
            ascending.add(waiting);
        } else {
            others.add(waiting);
        }
        if (ascending.size() + others.size() > WINDOW) {
            passFirst();
        }
    }

    private void passFirst() {
        boolean isOther = ascending.isEmpty()
                || (!others.isEmpty() && waitingOrder.compare(others.element(), ascending.element()) < 0);
        next.accept((isOther ? others : ascending).remove().row());
    }

    public void drain() {
        while (!ascending.isEmpty() || !others.isEmpty()) {
            passFirst();
        }
    }
}
