package org.rdmascope.store.recorder;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.rdmascope.source.Frame;

/**
 * The last frames of each stream. A finding that rests on silence comes seconds after its frames, and by then busy
 * neighbours have pushed them out of a ring. Here a stream loses frames only when it holds more than the others.
 */
final class LastFrames {
    private static final long MAX_BYTES = 16L << 20;

    /** No finding is announced this long after its last frame. */
    private static final long MAX_SILENCE = TimeUnit.SECONDS.toNanos(30);

    private static final class Tail {
        final Deque<Frame> frames = new ArrayDeque<>();
        long bytes;
    }

    private final Map<Integer, Tail> byStream = new HashMap<>();
    private final long budget;
    private long bytes;

    LastFrames(long bytes) {
        budget = Math.min(bytes, MAX_BYTES);
    }

    void add(int stream, Frame frame) {
        Tail tail = byStream.computeIfAbsent(stream, unused -> new Tail());
        tail.frames.add(frame.copy());
        tail.bytes += SetupFrames.costOf(frame);
        bytes += SetupFrames.costOf(frame);
        if (bytes > budget) {
            makeRoom(frame.time);
        }
    }

    /** Frees a quarter at once, so that the streams are seldom gone through. */
    private void makeRoom(long now) {
        for (long share = budget; bytes > budget * 3 / 4; share = share * 3 / 4) {
            for (Tail tail : byStream.values()) {
                long most = now - tail.frames.getLast().time > MAX_SILENCE ? 0 : share;
                while (tail.bytes > most) {
                    long cost = SetupFrames.costOf(tail.frames.remove());
                    tail.bytes -= cost;
                    bytes -= cost;
                }
            }
            byStream.values().removeIf(tail -> tail.frames.isEmpty());
        }
    }

    /** The frames before {@code first} of the streams that have had a frame from {@code since} on, in no order. */
    List<Frame> before(long first, long since) {
        return byStream.values().stream()
                .filter(tail -> tail.frames.getLast().number >= since)
                .flatMap(tail -> tail.frames.stream())
                .filter(frame -> frame.number < first)
                .toList();
    }
}
