package org.rdmascope.taps.match;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.rdmascope.source.Frame;
import org.rdmascope.source.TapNote;

/**
 * Chooses what the engine gets of each packet. Two hosts are analysed as one tap, their vantage, saw them, since only one
 * clock keeps causes before their effects. Where it lacks a packet, another tap's copy stands in at about the time that the
 * packet passed, or would have passed, the vantage.
 */
final class StandIns {
    /** A vantage that lacks this many packets in a row has stopped capturing, and is replaced. */
    private static final int STOPPED = 1024;

    private static final int MOST_WAITING = 8192;
    private static final int ECN_BITS = 3;

    /** The stand-ins of one direction that wait for their time, and what they must follow. */
    static final class Line {
        private final ArrayDeque<Waiting> waiting = new ArrayDeque<>(0);
        private long count;
        private long lastTime = Long.MIN_VALUE;
        private int trafficClass = -1;
    }

    private record Waiting(Frame frame, Line line, long place) {}

    private final PriorityQueue<Waiting> byTime = new PriorityQueue<>(
            Comparator.comparingLong((Waiting next) -> next.frame().time).thenComparingLong(Waiting::place));
    private final Consumer<Frame> engine;

    StandIns(Consumer<Frame> engine) {
        this.engine = engine;
    }

    /** Journeys must come in the order of their sending. */
    void choose(Journey journey) {
        Way way = journey.flow.way;
        Route route = way.route;
        if ((journey.slots & route.shared) == 0) {
            return;
        }
        int[] path = journey.flow.path(journey.slots);
        if (route.vantage == Route.NO_SLOT || route.lacked >= STOPPED) {
            route.vantage = bestVantage(journey, path);
        }
        Sighting own = journey.find(route.vantage);
        Sighting fullest = own != null ? own : journey.any();
        boolean marked = false;
        for (long rest = journey.slots; rest != 0; rest &= rest - 1) {
            Sighting other = journey.first(rest);
            marked |= other.trafficClass >= 0 && (other.trafficClass & ECN_BITS) == ECN_BITS;
            fullest = other.tap.cuts || fullest.tap.cuts ? fuller(journey, fullest, other) : fullest;
        }
        route.lacked = own == null ? route.lacked + 1 : 0;
        boolean inbound = path.length > 0 && path[0] != route.vantage;
        Sighting analysed = fullest;
        if (own == null) {
            standIn(journey, fullest, marked, inbound);
        } else {
            analysed = keep(journey, own, fullest, marked, inbound);
        }
        for (long rest = journey.slots; rest != 0; rest &= rest - 1) {
            Sighting other = journey.first(rest);
            if (other.slot != route.vantage || other.substitutes != null) {
                other.copyOf = analysed.frame.number;
            }
        }
    }

    /** A trimmed packet stays: it is what the receiver got. */
    private static Sighting fuller(Journey journey, Sighting one, Sighting other) {
        boolean more = journey.capturedIn(other) > journey.capturedIn(one) || (one.crc < 0 && other.crc >= 0);
        return more && !one.trimmed ? other : one;
    }

    /** The nearest to the host that spoke first, unless it cuts packets. */
    private static int bestVantage(Journey journey, int[] path) {
        Route route = journey.flow.way.route;
        int best = journey.any().slot;
        int least = Integer.MAX_VALUE;
        for (int slot : path) {
            Sighting sighting = journey.find(slot);
            int flaws = (sighting == null ? 4 : sighting.frame.listed ? 0 : 2) + (route.taps.get(slot).cuts ? 1 : 0);
            if (flaws < least) {
                best = slot;
                least = flaws;
            }
        }
        return best;
    }

    private static Sighting keep(Journey journey, Sighting own, Sighting fullest, boolean marked, boolean inbound) {
        Way way = journey.flow.way;
        Line line = way.standIns;
        own.afterStandIn = line.count;
        own.afterOppositeStandIn = inbound ? way.opposite().standIns.count : 0;
        line.lastTime = Math.max(line.lastTime, own.time);
        line.trafficClass = own.trafficClass;
        if (marked && (own.trafficClass & ECN_BITS) != ECN_BITS) {
            own.markedClass = own.trafficClass | ECN_BITS;
        }
        if (own.substitutes == null && fullest.slot != own.slot && journey.skipIn(own) == 0) {
            own.substitutes = new ArrayList<>(1);
        }
        if (own.substitutes == null) {
            return own;
        }
        own.substitutes.add(borrow(journey, fullest, marked, own.time));
        return fullest;
    }

    /** As early as it can have reached the vantage, or as late as it can have left: both keep it between cause and effect. */
    private void standIn(Journey journey, Sighting copy, boolean marked, boolean inbound) {
        Way way = journey.flow.way;
        Line line = way.standIns;
        long time = Math.max(timeAtVantage(copy), line.lastTime);
        time = inbound ? Math.max(time, way.opposite().standIns.lastTime) : time;
        line.lastTime = time;
        Waiting added = new Waiting(borrow(journey, copy, marked, time), line, ++line.count);
        line.waiting.add(added);
        byTime.add(added);
        if (byTime.size() > MOST_WAITING) {
            releaseEarliest(Long.MAX_VALUE);
        }
    }

    /** On the aligned clock. */
    static long timeAtVantage(Sighting copy) {
        Way way = copy.flow.way;
        int vantage = way.route.vantage;
        if (vantage == Route.NO_SLOT || (way.route.partnersOf(copy.slot) >>> vantage & 1) == 0) {
            return copy.time;
        }
        Leg leg = way.leg(copy.slot, vantage);
        return copy.recordedTime + leg.fastestDifference() + leg.to.shift;
    }

    private static Frame borrow(Journey journey, Sighting copy, boolean marked, long time) {
        int local = journey.flow.way.standIns.trafficClass;
        int trafficClass = local < 0 || copy.trafficClass < 0
                ? -1
                : (local & ~ECN_BITS) | (marked ? ECN_BITS : copy.trafficClass & ECN_BITS);
        copy.loans++;
        Frame frame = copy.frame.copy();
        frame.time = time;
        frame.listed = false;
        frame.tap = new TapNote(
                copy.tap.name,
                0,
                true,
                0,
                trafficClass,
                journey.skipIn(copy),
                journey.isBytes() ? journey.bytesIn(copy) : -1);
        return frame;
    }

    /** Hands on those that were sent before this sighting of a vantage. */
    void releaseBefore(Sighting own) {
        if (!byTime.isEmpty()) {
            release(own.flow.way.opposite().standIns, own.afterOppositeStandIn, own.time);
            release(own.flow.way.standIns, own.afterStandIn, own.time);
        }
    }

    void releaseUntil(long time) {
        while (!byTime.isEmpty() && (byTime.element().frame().time < time || time == Long.MAX_VALUE)) {
            releaseEarliest(time);
        }
    }

    private void releaseEarliest(long latest) {
        Waiting earliest = byTime.remove();
        release(earliest.line(), earliest.place(), latest);
    }

    private void release(Line line, long upTo, long latest) {
        while (!line.waiting.isEmpty() && line.waiting.getFirst().place() <= upTo) {
            // The queue keeps its entry, and orders it by the frame's time.
            Frame frame = new Frame();
            frame.point(line.waiting.remove().frame());
            frame.time = Math.min(frame.time, latest);
            engine.accept(frame);
        }
    }
}
