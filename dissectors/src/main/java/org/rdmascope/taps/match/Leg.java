package org.rdmascope.taps.match;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.taps.clock.Crossing;
import org.rdmascope.taps.judge.HopLedger;

/** One direction of a route as two taps see it, said from the first of them to the second. */
final class Leg {
    final Tap from;
    final Tap to;
    final Crossing crossing;

    private final Links.Pair pair;
    private final int sign;
    private @Nullable HopLedger ledger;

    /** How many more of its TCP segments kept their IP id than changed it. */
    long keptIds;

    Leg(Way way, Tap from, Tap to) {
        this.from = from;
        this.to = to;
        pair = way.route.links.between(from, to);
        crossing = pair.link.crossing(way.from, way.to);
        pair.link.crossing(way.to, way.from);
        sign = from.index < to.index ? 1 : -1;
    }

    /** @param timed whether the two times are surely those of one packet */
    void match(Sighting atFrom, Sighting atTo, boolean timed) {
        Sighting first = sign > 0 ? atFrom : atTo;
        Sighting second = sign > 0 ? atTo : atFrom;
        crossing.observe(first.recordedTime, second.recordedTime, first.hopLimit, second.hopLimit);
        if (timed) {
            crossing.record(first.recordedTime, second.recordedTime);
            pair.recorded();
        }
    }

    /** The second tap's time for a packet minus the first's, as it has been of late. */
    long difference() {
        return sign * crossing.expectedDifference();
    }

    long fastestDifference() {
        return sign * crossing.fastestDifference();
    }

    /** Whether packets pass the two taps in this order. */
    boolean isDownstream() {
        return crossing.isForward() == sign > 0;
    }

    boolean hasLedger() {
        return ledger != null;
    }

    HopLedger ledger() {
        if (ledger == null) {
            ledger = new HopLedger();
        }
        return ledger;
    }

    PathHop.Timing timing() {
        return pair.link.timing(crossing, sign > 0);
    }
}
