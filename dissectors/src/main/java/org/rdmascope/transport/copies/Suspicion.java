package org.rdmascope.transport.copies;

import java.util.function.BooleanSupplier;
import org.rdmascope.transport.Tracker;

/** Whether a packet that equals an earlier one is a copy of it. It is known once the wait is over. */
public final class Suspicion implements Tracker.Wait {
    static final Suspicion CERTAIN = new Suspicion(() -> true);

    static {
        CERTAIN.expire();
    }

    private final BooleanSupplier judge;
    private boolean over;
    private boolean copy;

    Suspicion(BooleanSupplier judge) {
        this.judge = judge;
    }

    public boolean isCopy() {
        return copy;
    }

    @Override
    public boolean isOver() {
        return over;
    }

    @Override
    public void expire() {
        if (!over) {
            over = true;
            copy = judge.getAsBoolean();
        }
    }
}
