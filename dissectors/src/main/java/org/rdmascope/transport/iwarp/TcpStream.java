package org.rdmascope.transport.iwarp;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.Gap;

/** Puts one direction of a TCP connection in order, each byte once, with the holes that the capture left made explicit. */
final class TcpStream {
    interface Reader {
        void bytes(Chunk chunk);

        /** {@code since} is the time of the bytes before it. */
        void gap(long position, long length, boolean acknowledged, long frame, long since, Moment until);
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
    private static final int SMALLEST_SEND = 40;
    private static final int USUAL_SEND = 512;

    private final Reader reader;
    private final Budget budget;
    private final TreeMap<Long, Chunk> held = new TreeMap<>();
    private final TreeMap<Long, Chunk> corrupt = new TreeMap<>();
    private int corruptAccepted;
    private boolean started;
    private int origin;
    private long next;
    private long highest;
    private long acknowledged;
    private boolean overBudget;
    private long deliveredTime;

    /** The first and the latest acknowledgment of bytes that have not been passed on. */
    private @Nullable Moment overtakenSince;

    private Moment overtakenUntil = Moment.NONE;

    TcpStream(Reader reader, Budget budget) {
        this.reader = reader;
        this.budget = budget;
    }

    boolean isStarted() {
        return started;
    }

    void start(int firstSequence, long time) {
        if (!started) {
            deliveredTime = time;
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

    long sequenceAt(long position) {
        return Integer.toUnsignedLong(origin + (int) position);
    }

    /** The first position that has not been passed on. */
    long next() {
        return next;
    }

    /** How many bytes are missing before those that are held, or 0. */
    long holeSize() {
        return held.isEmpty() ? 0 : Math.max(0, held.firstKey() - next);
    }

    /** A segment with a bad checksum. It is read only if its receiver acknowledges it before it is sent again. */
    void addCorrupt(Chunk chunk) {
        highest = Math.max(highest, chunk.end());
        if (chunk.end() > next && !corrupt.containsKey(chunk.position()) && !budget.isExceeded()) {
            budget.take(cost(chunk));
            corrupt.put(chunk.position(), chunk.detached());
        }
    }

    /** How many segments with a bad checksum were acknowledged as they were. */
    int corruptAccepted() {
        return corruptAccepted;
    }

    /** Reads the corrupt segments that end before {@code position} and that no good one has replaced. */
    private void acceptCorrupt(long position) {
        while (!corrupt.isEmpty() && corrupt.firstEntry().getValue().end() <= position) {
            Chunk chunk = corrupt.pollFirstEntry().getValue();
            budget.release(cost(chunk));
            if (chunk.end() > next && !held.containsKey(chunk.position())) {
                corruptAccepted++;
                add(chunk, true, 0);
            }
        }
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
        boolean known = corrupt.containsKey(position)
                || position + length <= next
                || (before != null && position + length <= before.getValue().end());
        return known || (position < next && position + length > highest) ? Arrival.REPEATED : Arrival.LATE;
    }

    /** With {@code mayWait} false, a hole before the chunk is taken as a gap at once. */
    void add(Chunk chunk, boolean mayWait) {
        add(chunk, mayWait, chunk.last().frame());
    }

    private void add(Chunk chunk, boolean mayWait, long showIn) {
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
            release(!mayWait || budget.isExceeded(), showIn);
        }
    }

    /** Gives up the bytes that were acknowledged a while ago and have not shown. The last number may be a FIN's. */
    void skipAcknowledged(long before) {
        if (overtakenSince != null && overtakenSince.time() < before && held.isEmpty() && acknowledged - 1 > highest) {
            long from = next;
            next = acknowledged;
            highest = acknowledged;
            overtakenSince = null;
            reader.gap(from, next - from, true, overtakenUntil.frame(), deliveredTime, overtakenUntil);
            deliveredTime = overtakenUntil.time();
        }
    }

    /** Where bytes lie that are missing after the last ones. */
    Gap.Place placeOfTail(long length, Moment latest, boolean midTransfer) {
        return place(length, deliveredTime, overtakenSince != null ? overtakenUntil : latest, midTransfer);
    }

    /** A Send takes at least an FPDU with its headers, and few that answer a command take more than the second size. */
    static Gap.Place place(long length, long since, Moment until, boolean midTransfer) {
        return new Gap.Place(since, until, Math.max(1, length / SMALLEST_SEND), midTransfer || length > USUAL_SEND);
    }

    void acknowledge(long position, Moment at) {
        if (position > acknowledged && position > next) {
            overtakenSince = overtakenSince != null ? overtakenSince : at;
            overtakenUntil = at;
        }
        acknowledged = Math.max(acknowledged, position);
        acceptCorrupt(position);
        if (!held.isEmpty()) {
            release(false, 0);
        }
    }

    void flush() {
        acceptCorrupt(Long.MAX_VALUE);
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
                boolean shownEarlier = passed
                        && overtakenSince != null
                        && overtakenUntil.frame() < chunk.first().frame();
                reader.gap(
                        from,
                        next - from,
                        passed,
                        chunk.first().frame(),
                        deliveredTime,
                        shownEarlier ? overtakenUntil : chunk.first());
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
            deliveredTime = chunk.last().time();
            overtakenSince = next >= acknowledged ? null : overtakenSince;
            reader.bytes(seen == 0 ? chunk : chunk.from(seen));
        }
    }

    private static long cost(Chunk chunk) {
        return (long) HELD_OVERHEAD + chunk.bytes().captured();
    }
}
