package org.rdmascope.taps.match;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.decode.Mirror;
import org.rdmascope.source.Frame;
import org.rdmascope.source.Lane;
import org.rdmascope.source.Origin;

/** One point of capture: a file or ring, one of its interfaces, and perhaps one mirror session on that. */
public final class Tap {
    final int index;
    final @Nullable Lane lane;
    final Origin origin;
    final @Nullable Mirror mirror;

    /** By its own clock, of any frame. */
    long firstTime;

    long lastTime;

    /** Its aligned time minus its own, of late. */
    long shift;

    long packets;

    /** Packets that it holds twice over, as a mirror of both sides of a port does. */
    long doubles;

    /** Whether it has cut a packet short. */
    boolean cuts;

    boolean shares;
    String name = "";

    Tap(int index, Frame frame, @Nullable Mirror mirror) {
        this.index = index;
        lane = frame.lane;
        origin = frame.origin;
        this.mirror = mirror;
        firstTime = recordedTime(frame);
    }

    static long recordedTime(Frame frame) {
        return frame.lane == null ? frame.time : frame.recordedTime;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean took(Frame frame, @Nullable Mirror through) {
        return lane == frame.lane
                && origin.interfaceId() == frame.origin.interfaceId()
                && Objects.equals(mirror, through);
    }

    void saw(Frame frame) {
        lastTime = recordedTime(frame);
        shift = frame.time - lastTime;
    }

    /** Stands for it in a set. Taps that are 64 apart share one. */
    long bit() {
        return 1L << index;
    }

    String file() {
        return lane == null ? origin.file() : lane.name();
    }
}
