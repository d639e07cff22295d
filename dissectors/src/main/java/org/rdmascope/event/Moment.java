package org.rdmascope.event;

import org.rdmascope.decode.Packet;

/** A frame and its time in nanoseconds. */
public record Moment(long frame, long time) {
    public static final Moment NONE = new Moment(0, 0);

    public static Moment of(Packet packet) {
        return new Moment(packet.frame, packet.time);
    }
}
