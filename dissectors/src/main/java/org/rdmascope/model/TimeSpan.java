package org.rdmascope.model;

import java.io.Serializable;

/** From one time to another, both included, in nanoseconds since 1970. */
public record TimeSpan(long from, long to) implements Serializable {
    /** A capture's clock may step back, so the two may come in any order. */
    public static TimeSpan between(long one, long other) {
        return new TimeSpan(Math.min(one, other), Math.max(one, other));
    }

    public static TimeSpan at(long time) {
        return new TimeSpan(time, time);
    }

    public long nanos() {
        return to - from;
    }

    public TimeSpan with(TimeSpan other) {
        return new TimeSpan(Math.min(from, other.from), Math.max(to, other.to));
    }

    public boolean holds(long time) {
        return from <= time && time <= to;
    }

    public boolean overlaps(TimeSpan other) {
        return from <= other.to && other.from <= to;
    }
}
