package org.rdmascope.model;

import java.io.Serializable;

/** How many frames there were of some kind, with the first and the last of them; all 0 if there were none. */
public record FrameCount(long count, long first, long last, long firstTime, long lastTime) implements Serializable {
    public static final FrameCount NONE = new FrameCount(0, 0, 0, 0, 0);

    /** With one more frame, which is the latest. */
    public FrameCount and(Moment at) {
        return new FrameCount(
                count + 1, any() ? first : at.frame(), at.frame(), any() ? firstTime : at.time(), at.time());
    }

    public FrameCount plus(FrameCount other) {
        return !any() || !other.any()
                ? any() ? this : other
                : new FrameCount(
                        count + other.count,
                        Math.min(first, other.first),
                        Math.max(last, other.last),
                        Math.min(firstTime, other.firstTime),
                        Math.max(lastTime, other.lastTime));
    }

    public boolean any() {
        return count > 0;
    }

    public TimeSpan span() {
        return TimeSpan.between(firstTime, lastTime);
    }
}
