package org.rdmascope.transport.iwarp;

import java.util.Map;
import java.util.TreeMap;
import org.rdmascope.transport.budget.Budget;

/** Puts one direction of a TCP connection in order, each byte once, with the holes that the capture left made explicit. */
final class TcpStream {
    interface Reader {
        void bytes(Chunk chunk);

        void gap(long position, long length, boolean acknowledged, long frame);
    }

    /** How a segment relates to those before it. */
    enum Arrival {
        NEW,
        /** Every byte of it was seen before. */
        REPEATED,
        /** New bytes, but later ones came first. */
        LATE,
        KEEP_ALIVE
    }

    private static final int HELD_OVERHEAD = 256;

    private final Reader reader;
    private final Budget budget;
    private final TreeMap<Long, Chunk> held = new TreeMap<>();
    private boolean started;
    private int origin;
    private long next;
    private long highest;
    private long acknowledged;
    private boolean overBudget;

    TcpStream(Reader reader, Budget budget) {
        this.reader = reader;
        this.budget = budget;
    }

    boolean isStarted() {
        return started;
    }

    void start(int firstSequence) {
        if (!started) {
            started = true;
            origin = firstSequence;
        }
    }

    boolean startedAt(int firstSequence) {
        return started && origin == firstSequence;
    }

    long positionOf(int sequence) {
        return next + (sequence - origin - (int) next);
    }

    long highest() {
        return highest;
    }

    long acknowledged() {
        return acknowledged;
    }

    /** Whether a hole was given up for lack of room. */
    boolean wasOverBudget() {
        return overBudget;
    }

    Arrival classify(long position, int length) {
        if (length == 1 && position == highest - 1 && acknowledged >= highest) {
            return Arrival.KEEP_ALIVE;
        }
        if (position >= highest) {
            return Arrival.NEW;
        }
        Map.Entry<Long, Chunk> before = held.floorEntry(position);
        boolean known = position + length <= next
                || (before != null && position + length <= before.getValue().end());
        return known || (position < next && position + length > highest) ? Arrival.REPEATED : Arrival.LATE;
    }

    /** With {@code mayWait} false, a hole before the chunk is taken as a gap at once. */
    void add(Chunk chunk, boolean mayWait) {
        highest = Math.max(highest, chunk.end());
        if (chunk.position() <= next) {
            deliver(chunk);
        } else {
            Chunk rival = held.get(chunk.position());
            if (rival == null || rival.length() < chunk.length()) {
                budget.release(rival == null ? 0 : cost(rival));
                budget.take(cost(chunk));
                held.put(chunk.position(), chunk.detached());
            }
        }
        if (!held.isEmpty()) {
            overBudget |= mayWait && budget.isExceeded();
            release(!mayWait || budget.isExceeded(), chunk.last().frame());
        }
    }

    void acknowledge(long position) {
        acknowledged = Math.max(acknowledged, position);
        if (!held.isEmpty()) {
            release(false, 0);
        }
    }

    void flush() {
        release(true, 0);
    }

    /** {@code showIn} is the frame of this direction that is being read, or 0. */
    private void release(boolean all, long showIn) {
        while (!held.isEmpty()) {
            Chunk chunk = held.firstEntry().getValue();
            if (chunk.position() > next) {
                boolean passed = acknowledged >= chunk.position();
                if (!passed && !all) {
                    return;
                }
                long from = next;
                next = chunk.position();
                reader.gap(from, next - from, passed, chunk.first().frame());
            }
            held.remove(chunk.position());
            budget.release(cost(chunk));
            deliver(showIn == 0 ? chunk : chunk.shownIn(showIn));
        }
    }

    private void deliver(Chunk chunk) {
        if (chunk.end() > next) {
            int seen = (int) (next - chunk.position());
            next = chunk.end();
            reader.bytes(seen == 0 ? chunk : chunk.from(seen));
        }
    }

    private static long cost(Chunk chunk) {
        return (long) HELD_OVERHEAD + chunk.bytes().captured();
    }
}
