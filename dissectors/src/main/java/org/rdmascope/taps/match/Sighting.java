package org.rdmascope.taps.match;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.Frame;
import org.rdmascope.taps.judge.HopLedger;
import org.rdmascope.taps.judge.Observed;

/** A frame in the window. Only one that holds a followed packet has a tap and a flow. */
@SuppressWarnings("NullAway.Init")
final class Sighting extends Observed {
    static final long NONE = -1;

    final Frame frame = new Frame();

    /** The journeys that it is part of and that are not settled: one, unless the taps cut TCP's bytes differently. */
    final List<Journey> open = new ArrayList<>(1);

    /** Its place among all frames. */
    long serial;

    boolean followed;
    Tap tap;
    Flow flow;

    /** Its tap's number among those that see these two hosts. */
    int slot;

    long recordedTime;

    /** Of a TCP segment, its first byte's unwrapped sequence number. */
    long start;

    /** The sightings before it at its tap between the same hosts: in its direction, and in the other. */
    long previous;

    long opposite;

    /** The frame that the engine gets in its place, or 0 if it gets this one here. */
    long copyOf;

    /** Other taps' longer copies of it. */
    @Nullable
    List<Frame> substitutes;

    /** How many frames for the engine were made of this one, to stand in at another tap. */
    int loans;

    int markedClass;

    /** The last stand-ins that must be analysed before it: in its direction, and in the other. */
    long afterStandIn;

    long afterOppositeStandIn;

    /** The hop that it ends, and its copy at the start of that. */
    @Nullable
    HopLedger hop;

    long upstreamSerial;
    long upstreamFrame;

    /** Whether a hop has counted it as missing, or as passed: a large segment counts once. */
    boolean countedMissing;

    boolean countedPassed;

    void begin(long place) {
        serial = place;
        followed = false;
        copyOf = 0;
        substitutes = null;
        loans = 0;
        markedClass = -1;
        afterStandIn = 0;
        afterOppositeStandIn = 0;
        hop = null;
        countedMissing = false;
        countedPassed = false;
    }

    long place() {
        return Identity.mix(flow.identity, sequence);
    }

    long transmission() {
        return Identity.ofTransmission(place(), identification, isTcp ? acknowledgment : opcode.value());
    }
}
