package org.rdmascope.gui.model;

import java.util.BitSet;
import java.util.OptionalLong;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;

/** The packets that the user has marked. */
public final class Marks {
    public final IntegerProperty count = new SimpleIntegerProperty();

    private final BitSet frames = new BitSet();

    public boolean has(long frame) {
        return frame < Integer.MAX_VALUE && frames.get((int) frame);
    }

    public void toggle(long frame) {
        if (frame > 0 && frame < Integer.MAX_VALUE) {
            frames.flip((int) frame);
            count.set(frames.cardinality());
        }
    }

    void addAll(BitSet more) {
        frames.or(more);
        count.set(frames.cardinality());
    }

    /** Marks them all, or unmarks them if all are marked. */
    void toggle(BitSet some) {
        BitSet unmarked = (BitSet) some.clone();
        unmarked.andNot(frames);
        if (unmarked.isEmpty()) {
            frames.andNot(some);
        }
        addAll(unmarked);
    }

    public void clear() {
        frames.clear();
        count.set(0);
    }

    BitSet copy() {
        return (BitSet) frames.clone();
    }

    /** The next marked frame in a direction, going round at the end; empty if none is marked. */
    public OptionalLong next(long frame, int direction) {
        int from = (int) Math.min(frame, Integer.MAX_VALUE - 1);
        int found = direction > 0 ? frames.nextSetBit(from + 1) : frames.previousSetBit(from - 1);
        if (found < 0) {
            found = direction > 0 ? frames.nextSetBit(0) : frames.length() - 1;
        }
        return found < 0 ? OptionalLong.empty() : OptionalLong.of(found);
    }
}
