package org.rdmascope.taps.survey;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.rdmascope.model.Address;
import org.rdmascope.model.HostPair;
import org.rdmascope.source.Lane;

/** What a survey has read of one lane. */
public final class Subject {
    private static final long JITTER = 1_000_000;

    private record View(Address from, Address to, int hopLimit, long sourceMac) {}

    final int index;
    final Lane lane;

    /** How many anchors it has between each two hosts. */
    final Map<HostPair, int[]> anchors = new HashMap<>();

    /** How the hosts' packets look here. A router changes that, so files of one tap have the same. */
    private final Set<View> views = new HashSet<>();

    private final Map<Address, Integer> firstIdentifications = new HashMap<>();
    private final Set<Address> numbering = new HashSet<>();

    /** Whether it holds some transmission twice, as a mirror of two ports does. */
    boolean holdsCopies;

    private long largestStepBack;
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

    void count(long time) {
        firstTime = frames == 0 ? time : firstTime;
        largestStepBack = frames++ == 0 ? 0 : Math.max(largestStepBack, lastTime - time);
        lastTime = time;
    }

    void learnFrom(Anchor anchor) {
        views.add(new View(anchor.from, anchor.to, anchor.hopLimit, anchor.sourceMac));
        Integer first = firstIdentifications.putIfAbsent(anchor.from, anchor.identification);
        if (first != null && first != anchor.identification) {
            numbering.add(anchor.from);
        }
    }

    boolean seesNumbering(Address sender) {
        return numbering.contains(sender);
    }

    boolean hasViewOf(Subject other) {
        return !Collections.disjoint(views, other.views);
    }

    /** Whether all that has been read of it is earlier than the other's start, as far as its time stamps are in order. */
    boolean mayPrecede(Subject later) {
        long disorder = Math.max(largestStepBack, later.largestStepBack);
        return frames > 0
                && later.frames > 0
                && index != later.index
                && later.firstTime >= lastTime - Math.max(disorder, Math.min(JITTER, (lastTime - firstTime) / 100));
    }

    /** Whether so many matches are most of those that it could have. */
    boolean isMostOf(int matches) {
        return 2L * matches > Math.min(packets, Survey.ANCHORS_PER_ROUTE);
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
