package org.rdmascope.taps.judge;

import java.util.List;
import java.util.TreeMap;
import org.rdmascope.model.path.PathHop;

/** Counts packets, and keeps the lowest of their frame numbers. */
final class Frames {
    /** From the number at the tap to that in the capture as a whole, or 0. */
    private final TreeMap<Long, Long> lowest = new TreeMap<>();

    private long count;
    private long previous;

    /** @param frame 0 for a packet that the tap missed */
    void add(long frame, long inCapture) {
        // The parts of one large TCP segment come one after the other.
        if (frame == 0 || frame != previous) {
            count++;
        }
        if (frame != 0) {
            keep(frame, inCapture);
        }
        previous = frame;
    }

    void addAll(Frames other) {
        count += other.count;
        other.lowest.forEach(this::keep);
    }

    private void keep(long frame, long inCapture) {
        lowest.put(frame, inCapture);
        if (lowest.size() > PathHop.Packets.MAX_FRAMES) {
            lowest.pollLastEntry();
        }
    }

    long count() {
        return count;
    }

    PathHop.Packets packets() {
        return new PathHop.Packets(
                count,
                List.copyOf(lowest.keySet()),
                lowest.values().stream().filter(frame -> frame != 0).toList());
    }
}
