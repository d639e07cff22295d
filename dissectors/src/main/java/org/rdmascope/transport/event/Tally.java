package org.rdmascope.transport.event;

import org.rdmascope.model.FrameCount;

/** Counts the frames of one kind, and remembers the first and the last. */
public final class Tally {
    private long count;
    private long first;
    private long last;

    public void add(long frame) {
        add(frame, 1);
    }

    public void add(long frame, long amount) {
        if (count == 0) {
            first = frame;
        }
        last = frame;
        count += amount;
    }

    public long count() {
        return count;
    }

    public boolean any() {
        return count > 0;
    }

    public long first() {
        return first;
    }

    public long last() {
        return last;
    }

    public FrameCount result() {
        return new FrameCount(count, first, last);
    }
}
