package org.rdmascope.taps.survey;

import java.util.HashMap;
import java.util.Map;
import org.rdmascope.model.HostPair;
import org.rdmascope.source.Lane;

/** What a survey has read of one lane. */
public final class Subject {
    final int index;
    final Lane lane;

    /** How many anchors it has between each two hosts. */
    final Map<HostPair, int[]> anchors = new HashMap<>();

    int anchorCount;
    long frames;
    long packets;
    long firstTime = Long.MAX_VALUE;
    long lastTime;
    boolean ended;

    Subject(int index, Lane lane) {
        this.index = index;
        this.lane = lane;
    }

    public Lane lane() {
        return lane;
    }

    /** By its own clock; {@link Long#MAX_VALUE} if it has no frame. */
    public long firstTime() {
        return firstTime;
    }

    public long frames() {
        return frames;
    }

    public boolean hasPackets() {
        return packets > 0;
    }

    /** It was read to its end. */
    public void end() {
        ended = true;
    }

    public boolean hasEnded() {
        return ended;
    }
}
