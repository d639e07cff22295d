package org.rdmascope.taps.judge;

/** A packet that a hop's downstream tap lacks, until its fate is known. */
public final class Absence {
    private final Stretch stretch;
    private final Traits traits;
    private final int flow;
    final long frameInCapture;
    private final boolean startsRun;

    Absence(Stretch stretch, Traits traits, long frameInCapture, int flow, boolean startsRun) {
        this.frameInCapture = frameInCapture;
        this.stretch = stretch;
        this.traits = traits;
        this.flow = flow;
        this.startsRun = startsRun;
    }

    public void settle(Fate fate) {
        stretch.of(fate).add(this);
    }

    long frame() {
        return traits.firstFrame;
    }

    Traits traits() {
        return traits;
    }

    int flow() {
        return flow;
    }

    boolean startsRun() {
        return startsRun;
    }
}
