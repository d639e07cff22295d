package org.rdmascope.store.recorder;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.rdmascope.source.Frame;

/** The frames that set up each connection, kept for long after a ring has lost them. */
final class SetupFrames {
    private static final int MAX_PER_CONNECTION = 32;
    private static final long MIN_BYTES = 100_000;
    private static final long MAX_BYTES = 32L << 20;

    /** What a kept frame costs beside its bytes. */
    private static final int OVERHEAD = 160;

    private static final class Entry {
        final List<Frame> frames = new ArrayList<>();
        long lastSeen;
    }

    /** Those that have been silent longest come first, and go first: closed connections are among them. */
    private final Map<Integer, Entry> byConnection = new LinkedHashMap<>(16, 0.75f, true);

    private final long budget;
    private long bytes;

    SetupFrames(long ringBytes) {
        budget = Math.max(MIN_BYTES, Math.min(MAX_BYTES, ringBytes));
    }

    List<Long> numbersOf(int connection) {
        Entry entry = byConnection.get(connection);
        return entry == null
                ? List.of()
                : entry.frames.stream().map(frame -> frame.number).toList();
    }

    static long costOf(Frame frame) {
        return (long) frame.captured + OVERHEAD;
    }

    void see(int connection, Frame frame, boolean isSetup) {
        Entry entry = isSetup
                ? byConnection.computeIfAbsent(connection, unused -> new Entry())
                : byConnection.get(connection);
        if (entry == null) {
            return;
        }
        entry.lastSeen = frame.number;
        if (isSetup && entry.frames.size() < MAX_PER_CONNECTION) {
            entry.frames.add(frame.copy());
            bytes += costOf(frame);
            for (Iterator<Entry> oldest = byConnection.values().iterator(); bytes > budget; oldest.remove()) {
                for (Frame forgotten : oldest.next().frames) {
                    bytes -= costOf(forgotten);
                }
            }
        }
    }

    /** In order, the frames before {@code first} that set up one connection and all seen from {@code since} on. */
    Collection<Frame> before(long first, long since, int connection) {
        Map<Long, Frame> found = new TreeMap<>();
        byConnection.forEach((id, entry) -> {
            if (id == connection || entry.lastSeen >= since) {
                entry.frames.stream()
                        .filter(frame -> frame.number < first)
                        .forEach(frame -> found.put(frame.number, frame));
            }
        });
        return found.values();
    }
}
