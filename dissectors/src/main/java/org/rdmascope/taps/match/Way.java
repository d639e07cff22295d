package org.rdmascope.taps.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.taps.judge.HopLedger;
import org.rdmascope.taps.judge.QueuePairs;

/** One direction of a route. */
final class Way {
    final Route route;
    final Address from;
    final Address to;
    final StandIns.Line standIns = new StandIns.Line();

    /** By slot, the newest sighting. */
    long[] newest = new long[0];

    @Nullable
    QueuePairs queuePairs;

    private @Nullable Leg[] legs = new Leg[0];
    private int slots;
    private int decidedAt = -1;

    Way(Route route, Address from, Address to) {
        this.route = route;
        this.from = from;
        this.to = to;
    }

    @SuppressWarnings("ReferenceEquality")
    Way opposite() {
        return route.there == this ? route.back : route.there;
    }

    void grow(int count) {
        @Nullable Leg[] more = new Leg[count * count];
        for (int row = 0; row < slots; row++) {
            System.arraycopy(legs, row * slots, more, row * count, slots);
        }
        legs = more;
        newest = Arrays.copyOf(newest, count);
        newest[count - 1] = Sighting.NONE;
        slots = count;
    }

    Leg leg(int one, int other) {
        Leg leg = legs[one * slots + other];
        if (leg == null) {
            leg = new Leg(this, route.taps.get(one), route.taps.get(other));
            legs[one * slots + other] = leg;
        }
        return leg;
    }

    /** Notes that a sighting is of this journey, before it is added. */
    void match(Journey journey, Sighting sighting, boolean timed) {
        for (long rest = journey.slots; rest != 0; rest &= rest - 1) {
            Sighting other = journey.first(rest);
            route.share(other.slot, sighting.slot);
            leg(other.slot, sighting.slot)
                    .match(other, sighting, timed && (!journey.isBytes() || other.start == sighting.start));
        }
    }

    /** How far the time between two taps' sightings is from what it has been of late. */
    long surprise(Sighting one, Sighting other) {
        boolean known = (route.partnersOf(one.slot) >>> other.slot & 1) != 0;
        return Math.abs(
                known
                        ? other.recordedTime
                                - one.recordedTime
                                - leg(one.slot, other.slot).difference()
                        : other.time - one.time);
    }

    /** Whether the order of its taps can be told without a guess. */
    boolean isOrderDecided() {
        for (int one = 0; one < slots && decidedAt != route.version; one++) {
            for (long rest = route.partnersOf(one); rest != 0; rest &= rest - 1) {
                if (!leg(one, Long.numberOfTrailingZeros(rest)).crossing.isDecided()) {
                    return false;
                }
            }
        }
        decidedAt = route.version;
        return true;
    }

    /** Slots that all share packets with each other, the most upstream first. */
    int[] inOrder(long set) {
        int[] rank = new int[slots];
        List<Integer> members = new ArrayList<>();
        for (long rest = set; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            for (int other : members) {
                rank[leg(other, slot).isDownstream() ? slot : other]++;
            }
            members.add(slot);
        }
        members.sort(Comparator.comparingInt(slot -> rank[slot]));
        return members.stream().mapToInt(Integer::intValue).toArray();
    }

    /** In the order of the path. */
    void addHops(List<PathHop> all) {
        int[] upstreamTaps = new int[slots];
        List<Integer> found = new ArrayList<>();
        for (int i = 0; i < legs.length; i++) {
            Leg leg = legs[i];
            if (leg != null && (route.partnersOf(i / slots) >>> i % slots & 1) != 0 && leg.isDownstream()) {
                upstreamTaps[i % slots]++;
            }
            if (leg != null && leg.hasLedger() && leg.ledger().isOnPath()) {
                found.add(i);
            }
        }
        found.sort(Comparator.comparingInt(i -> upstreamTaps[i % slots]));
        found.forEach(i -> all.add(hop(all.size(), i / slots, i % slots, true)));
    }

    /** The hops on which something has gone wrong so far, without their delays. */
    void addTroubledHops(List<PathHop> all) {
        for (int i = 0; i < legs.length; i++) {
            Leg leg = legs[i];
            if (leg != null
                    && leg.hasLedger()
                    && leg.ledger().isTroubled()
                    && leg.ledger().isOnPath()) {
                all.add(hop(all.size(), i / slots, i % slots, false));
            }
        }
    }

    private PathHop hop(int place, int upstream, int downstream, boolean isTimed) {
        Leg leg = leg(upstream, downstream);
        Leg returning = opposite().leg(downstream, upstream);
        HopLedger ledger = leg.ledger();
        HopLedger back = returning.hasLedger() ? returning.ledger() : new HopLedger();
        return new PathHop(
                place,
                from,
                to,
                leg.from.name,
                leg.to.name,
                leg.crossing.isOrderKnown(),
                leg.crossing.routers(),
                ledger.packets(),
                ledger.missing(back),
                ledger.outside(back),
                ledger.changes(),
                isTimed ? leg.timing() : PathHop.Timing.UNKNOWN,
                ledger.span());
    }
}
