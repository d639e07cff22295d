package org.rdmascope.output.table;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/**
 * Rows are completed in one order and read best in another. This sorts them within a window, so a small capture's table is
 * fully in order, and a large one's costs no more memory.
 */
public final class RowOrder<R> {
    private static final int WINDOW = 8192;

    private record Late<R>(R row, long rank, long arrival) {}

    /** Most rows come in order, and need no sorting. */
    private final Deque<R> ascending = new ArrayDeque<>();

    /** Theirs, in a ring: a row that has waited this long has left the processor's cache. */
    private final long[] ranks = new long[2 * WINDOW];

    private final PriorityQueue<Late<R>> late;
    private final Table<R> table;
    private final Consumer<R> next;
    private int first;
    private long arrivals;

    public RowOrder(Table<R> table, Consumer<R> next) {
        this.table = table;
        this.next = next;
        late = new PriorityQueue<>((one, other) -> {
            int byOrder = one.rank != other.rank
                    ? Long.compare(one.rank, other.rank)
                    : table.order().compare(one.row, other.row);
            return byOrder != 0 ? byOrder : Long.compare(one.arrival, other.arrival);
        });
    }

    private int slot(int index) {
        return (first + index) & (ranks.length - 1);
    }

    public void add(R row) {
        long rank = table.rank().applyAsLong(row);
        int size = ascending.size();
        long last = ranks[slot(size - 1)];
        if (size == 0 || last < rank || (last == rank && table.order().compare(ascending.getLast(), row) <= 0)) {
            ranks[slot(size)] = rank;
            ascending.add(row);
        } else {
            late.add(new Late<>(row, rank, arrivals++));
        }
        if (ascending.size() + late.size() > WINDOW) {
            passFirst();
        }
    }

    /** Of two that are equal, the late one came later. */
    private void passFirst() {
        Late<R> rival = late.peek();
        if (rival != null
                && (ascending.isEmpty()
                        || rival.rank < ranks[first]
                        || (rival.rank == ranks[first] && table.order().compare(rival.row, ascending.element()) < 0))) {
            next.accept(late.remove().row);
        } else {
            first = slot(1);
            next.accept(ascending.remove());
        }
    }

    public void drain() {
        while (!ascending.isEmpty() || !late.isEmpty()) {
            passFirst();
        }
    }
}
