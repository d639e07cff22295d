package org.rdmascope.taps.match;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.path.TapsResult;

/** Keeps a copy that comes after its packet was passed on from being analysed as a resend. */
final class LateCopies {
    /** A tap this far behind, with this many copies and no match, counts as behind for good. */
    private static final long FAR_NANOS = 1_000_000_000;

    private static final int ENOUGH = 4;

    private final Passed passed;
    private final TapList taps;
    private TapsResult.@Nullable Late first;
    private long count;
    private boolean seenAny;

    LateCopies(Passed passed, TapList taps) {
        this.passed = passed;
        this.taps = taps;
    }

    boolean dropIfLate(Journey journey) {
        seenAny = true;
        int seen = Long.bitCount(journey.slots);
        if (seen > 1 && seen == taps.size()) {
            return false;
        }
        long bits = 0;
        for (long rest = journey.slots; rest != 0; rest &= rest - 1) {
            bits |= journey.first(rest).tap.bit();
        }
        Sighting any = journey.any();
        Route route = journey.flow.way.route;
        long earlier = passed.seenByOthers(any.transmission(), bits);
        if (earlier == Passed.NONE && (journey.slots & ~route.late) != 0) {
            passed.add(any.transmission(), bits, any.time);
            return false;
        }
        count++;
        if (earlier != Passed.NONE) {
            first = first != null ? first : new TapsResult.Late(0, any.tap.name, any.frame.number, any.time - earlier);
            if (count >= ENOUGH && (any.time - earlier > FAR_NANOS || any.time < earlier)) {
                route.late |= journey.slots & ~route.shared;
            }
        }
        for (long rest = journey.slots; rest != 0; rest &= rest - 1) {
            journey.first(rest).copyOf = Sighting.NONE;
        }
        return true;
    }

    boolean hasSeenAny() {
        return seenAny;
    }

    TapsResult.@Nullable Late result() {
        return first == null ? null : new TapsResult.Late(count, first.tap(), first.frame(), first.nanos());
    }
}
