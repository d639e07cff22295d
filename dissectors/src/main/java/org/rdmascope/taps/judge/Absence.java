package org.rdmascope.taps.judge;

/** A packet that a hop's downstream tap lacks, until its fate is known. */
public final class Absence {
    private final Stretch stretch;
    private final Traits traits;

    final long frameInCapture;
    private final boolean startsRun;

    Absence(Stretch stretch, Traits traits, long frameInCapture, boolean startsRun) {
        this.frameInCapture = frameInCapture;
        this.stretch = stretch;
        this.traits = traits;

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

    boolean startsRun() {
        return startsRun;
    }
}
