package org.rdmascope.model;

/** A frame and its time in nanoseconds. */
public record Moment(long frame, long time) {
    public static final Moment NONE = new Moment(0, 0);
}
