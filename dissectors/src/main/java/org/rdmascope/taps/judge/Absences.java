package org.rdmascope.taps.judge;

/** Packets that a downstream tap lacks, and that had the same fate. */
final class Absences {

    final Frames frames = new Frames();
    final Traits traits = new Traits();

    /** How many of them followed a packet that was not missing. */
    long runs;

    void add(Absence absence) {
        frames.add(absence.frame(), absence.frameInCapture);
        traits.addAll(absence.traits());
        runs += absence.startsRun() ? 1 : 0;
    }

    void addAll(Absences other) {
        frames.addAll(other.frames);
        traits.addAll(other.traits);

        runs += other.runs;
    }

    long count() {
        return frames.count();
    }
}
