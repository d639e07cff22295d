package org.rdmascope.transport.ib;

import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.transport.budget.Budget;

/** Which of one sender's positions have been seen: all before {@link #next} but the skipped ones, and those held after a hole. */
final class PsnWindow {
    static final int MAX_HELD = 16_384;

    private static final int HELD_OVERHEAD = 256;
    private static final int MAX_SKIPPED = 64;

    static final class Held {
        final IbPacket packet;
        int resends;

        Held(IbPacket packet) {
            this.packet = packet;
        }
    }

    private final Budget budget;

    // Most connections never need either.
    private NavigableMap<Long, Held> held = Collections.emptyNavigableMap();

    /** The ends of ranges that were given up unseen, by their starts. */
    private NavigableMap<Long, Long> skipped = Collections.emptyNavigableMap();

    private int heldCount;
    private long first;
    private long next;
    private long highest;

    PsnWindow(Budget budget) {
        this.budget = budget;
    }

    void start(long position) {
        first = position;
        next = position;
        highest = position;
    }

    /** The first position that has not been passed on. */
    long next() {
        return next;
    }

    /** The position after the highest that was seen. */
    long highest() {
        return highest;
    }

    /** Returns whether a packet at this position was seen before, and notes that one has been now. */
    boolean see(long position) {
        if (position >= next) {
            highest = Math.max(highest, position + 1);
            return heldCount > 0 && held.containsKey(position);
        }
        if (position < first) {
            skip(position + 1, first);
            first = position;
            trim();
            return false;
        }
        Map.Entry<Long, Long> range = skipped.floorEntry(position);
        if (range == null || position >= range.getValue()) {
            return true;
        }
        long end = range.getValue();
        skipped.put(range.getKey(), position);
        skipped.put(position + 1, end);
        trim();
        return false;
    }

    private void skip(long from, long to) {
        skipped = skipped.isEmpty() ? new TreeMap<>() : skipped;
        skipped.put(from, to);
    }

    private void trim() {
        skipped.entrySet().removeIf(range -> range.getKey() >= range.getValue());
        while (skipped.size() > MAX_SKIPPED) {
            skipped.pollFirstEntry();
        }
    }

    void advanceTo(long position) {
        next = position;
        highest = Math.max(highest, position);
    }

    void skipTo(long position) {
        skip(next, position);
        if (skipped.size() > MAX_SKIPPED) {
            skipped.pollFirstEntry();
        }
        advanceTo(position);
    }

    void hold(long position, IbPacket packet) {
        packet.payload = packet.payload.detached();
        budget.take(HELD_OVERHEAD + packet.payload.captured());
        held = heldCount == 0 ? new TreeMap<>() : held;
        held.put(position, new Held(packet));
        heldCount = held.size();
    }

    void resentWhileHeld(long position) {
        Held known = held.get(position);
        if (known != null) {
            known.resends++;
        }
    }

    int heldCount() {
        return heldCount;
    }

    Map.Entry<Long, Held> firstHeld() {
        return held.firstEntry();
    }

    void dropFirstHeld() {
        heldCount--;
        budget.release(
                HELD_OVERHEAD + held.pollFirstEntry().getValue().packet.payload.captured());
    }
}
