package org.rdmascope.output.table;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/**
 * Rows are completed in one order and read best in another. This sorts them within a window, so a small capture's table
 * is fully in order, and a large one's costs no more memory.
 */
public final class RowOrder<R> {
    private static final int WINDOW = 8192;

    private record Waiting<R>(R row, long arrival) {}

    private final PriorityQueue<Waiting<R>> waiting;
    private final Consumer<R> next;
    private long arrivals;

    public RowOrder(Comparator<R> order, Consumer<R> next) {
        this.next = next;
        waiting = new PriorityQueue<>((one, other) -> {
            int byOrder = order.compare(one.row(), other.row());
            return byOrder != 0 ? byOrder : Long.compare(one.arrival(), other.arrival());
        });
    }

    public void add(R row) {
        waiting.add(new Waiting<>(row, arrivals++));
        if (waiting.size() > WINDOW) {
            next.accept(waiting.remove().row());
        }
    }

    public void drain() {
        while (!waiting.isEmpty()) {
            next.accept(waiting.remove().row());
        }
    }
}
