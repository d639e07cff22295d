package org.rdmascope.transport.ib;

import org.rdmascope.transport.Tracker;

/** What the frames ahead show of one side's requests, before the first of them is tracked. */
final class Foresight implements Tracker.Wait {
    private boolean started;
    private long lowest;
    private long last;
    private boolean skipped;
    private boolean wentBack;
    private boolean answered;
    private boolean expired;

    void request(int psn) {
        long position = started ? Psn.unwrap(last, psn) : psn;
        skipped |= started && position > last + 1;
        wentBack |= started && position <= last;
        lowest = started ? Math.min(lowest, position) : position;
        last = position;
        started = true;
    }

    void expect(int psn) {
        if (!started && psn >= 0) {
            request(psn - 1);
            lowest = psn;
        }
    }

    void answered() {
        answered = true;
    }

    /** How many PSNs before this one a later packet has. */
    int lead(int psn) {
        return started ? Math.max(0, Psn.distance(lowest, psn)) : 0;
    }

    boolean hasHole() {
        return skipped;
    }

    boolean wentBack() {
        return wentBack;
    }

    /** In a saved subset no answer will pass a hole, so it is not worth waiting at. */
    boolean isAnswered() {
        return answered;
    }

    @Override
    public boolean isOver() {
        return answered || expired;
    }

    @Override
    public void expire() {
        expired = true;
    }
}
