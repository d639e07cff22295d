package org.rdmascope.taps.match;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.Frame;

/** The frames that wait for their copies, oldest first. Its objects and byte arrays are used again. */
final class Window {
    static final int MOST_FRAMES = 1 << 16;
    static final long MOST_BYTES = 64L << 20;

    private static final int CHUNK = 1 << 18;

    private final @Nullable Sighting[] ring = new Sighting[MOST_FRAMES];
    private final ArrayDeque<Sighting> spare = new ArrayDeque<>();
    private final ArrayDeque<byte[]> chunks = new ArrayDeque<>();
    private final ArrayDeque<byte[]> spareChunks = new ArrayDeque<>();
    private long bytes;
    private int used;
    private long head;
    private long tail;

    Sighting add(Frame frame) {
        byte[] chunk = chunks.peekLast();
        if (chunk == null || chunk.length - used < frame.captured) {
            chunk = frame.captured > CHUNK || spareChunks.isEmpty()
                    ? new byte[Math.max(CHUNK, frame.captured)]
                    : spareChunks.pop();
            chunks.add(chunk);
            bytes += chunk.length;
            used = 0;
        }
        Sighting sighting = spare.isEmpty() ? new Sighting() : spare.pop();
        frame.copyInto(sighting.frame, chunk, used);
        used += frame.captured;
        sighting.begin(tail);
        ring[(int) tail++ & MOST_FRAMES - 1] = sighting;
        return sighting;
    }

    /** Null if it has left. */
    @Nullable
    Sighting at(long serial) {
        return serial >= head && serial < tail ? ring[(int) serial & MOST_FRAMES - 1] : null;
    }

    @Nullable
    Sighting oldest() {
        return at(head);
    }

    void removeOldest(Sighting oldest) {
        head++;
        spare.push(oldest);
        while (chunks.getFirst() != oldest.frame.bytes) {
            byte[] done = chunks.remove();
            bytes -= done.length;
            if (done.length == CHUNK) {
                spareChunks.push(done);
            }
        }
    }

    long head() {
        return head;
    }

    long tail() {
        return tail;
    }

    int size() {
        return (int) (tail - head);
    }

    boolean isFull() {
        return size() == MOST_FRAMES || bytes > MOST_BYTES;
    }
}
