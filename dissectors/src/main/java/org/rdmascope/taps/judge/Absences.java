package org.rdmascope.taps.judge;

import java.util.Set;
import java.util.TreeSet;

/** Packets that a downstream tap lacks, and that had the same fate. */
final class Absences {
    /** How many QPs or ports are remembered. */
    static final int MAX_FLOWS = 1024;

    final Frames frames = new Frames();
    final Traits traits = new Traits();
    final Set<Integer> flows = new TreeSet<>();

    /** How many of them followed a packet that was not missing. */
    long runs;

    void add(Absence absence) {
        frames.add(absence.frame(), absence.frameInCapture);
        traits.addAll(absence.traits());
        runs += absence.startsRun() ? 1 : 0;
        if (flows.size() < MAX_FLOWS) {
            flows.add(absence.flow());
        }
    }

    void addAll(Absences other) {
        frames.addAll(other.frames);
        traits.addAll(other.traits);
        flows.addAll(other.flows);
        runs += other.runs;
    }

    long count() {
        return frames.count();
    }
}
