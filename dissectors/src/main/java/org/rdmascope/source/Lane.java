package org.rdmascope.source;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.path.ClockLine;

/** One of several inputs that are read side by side, each with a clock of its own: a file, a ring or an interface. */
public final class Lane {
    private final String name;
    private @Nullable Lane reference;
    private ClockLine clock = ClockLine.SAME;
    private boolean shares;
    private final Map<Integer, Origin> firstOrigins = new HashMap<>();

    public Lane(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** The same interface in the first of its files that has it. */
    public Origin firstAt(Origin origin) {
        return firstOrigins.computeIfAbsent(origin.interfaceId(), unused -> origin);
    }

    /** The lane whose clock this one's is measured against. */
    public @Nullable Lane reference() {
        return reference;
    }

    /** Whether another lane is known to hold some of the same packets. */
    public boolean shares() {
        return shares;
    }

    /**
     * Clocks drift, so whoever matches the packets calls this again while the lanes are read.
     *
     * @param difference this lane's clock minus the other's
     */
    public void alignTo(Lane other, ClockLine difference) {
        reference = other;
        clock = difference;
        shares = true;
        other.shares = true;
    }

    /** One of its own times, on the clock that it is aligned to. */
    public long aligned(long time) {
        return reference == null ? time : reference.aligned(clock.toFirst(time));
    }
}
