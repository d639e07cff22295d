package org.rdmascope.taps.match;

import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Matches the packets that every tap sees whole: all but TCP segments with a payload. */
final class PacketMatcher {
    private static final int BUCKETS = 2 * Window.MOST_FRAMES;

    /** A packet that repeats for ever, as a CNP does, is compared with this many of the newest. */
    private static final int MOST_TRIED = 4096;

    private final @Nullable Journey[] buckets = new Journey[BUCKETS];
    private final ArrayDeque<Journey> spare = new ArrayDeque<>();

    void add(Sighting sighting) {
        long place = sighting.place();
        Way way = sighting.flow.way;
        Journey best = null;
        long least = Long.MAX_VALUE;
        Journey rival = null;
        int alike = 0;
        int tried = 0;
        for (Journey open = buckets[bucket(place)]; open != null && tried++ < MOST_TRIED; open = open.next) {
            if (open.place != place || !Doubles.isSamePacket(open.any(), sighting)) {
                continue;
            }
            alike++;
            Sighting own = open.find(sighting.slot);
            if (own == null) {
                long surprise = way.surprise(open.any(), sighting);
                if (surprise <= least) {
                    best = open;
                    least = surprise;
                }
            } else if (rival == null) {
                if (Doubles.isCopy(own, sighting)) {
                    return;
                }
                rival = open;
            }
        }
        if (best != null) {
            way.match(best, sighting, alike == 1);
            best.add(sighting);
        } else {
            begin(rival == null ? sighting : leftOver(rival, sighting), place);
        }
    }

    /** Another tap's copy of a resend may have come before this tap's, and been taken for that of the lost original. */
    private static Sighting leftOver(Journey journey, Sighting resend) {
        long others = journey.slots & ~(1L << resend.slot);
        Sighting original = journey.first(1L << resend.slot);
        Way way = resend.flow.way;
        if (others == 0
                || way.surprise(resend, journey.first(others)) >= way.surprise(original, journey.first(others))) {
            return resend;
        }
        original.open.clear();
        journey.add(resend);
        return original;
    }

    private void begin(Sighting sighting, long place) {
        Journey journey = (spare.isEmpty() ? new Journey() : spare.pop()).begin(sighting.flow, 0, 0);
        journey.place = place;
        journey.next = buckets[bucket(place)];
        buckets[bucket(place)] = journey;
        journey.add(sighting);
    }

    private static int bucket(long place) {
        return (int) place & BUCKETS - 1;
    }

    @SuppressWarnings("ReferenceEquality")
    void remove(Journey journey) {
        int bucket = bucket(journey.place);
        if (buckets[bucket] == journey) {
            buckets[bucket] = journey.next;
        } else {
            Journey before = Objects.requireNonNull(buckets[bucket]);
            while (before.next != journey) {
                before = Objects.requireNonNull(before.next);
            }
            before.next = journey.next;
        }
        spare.push(journey);
    }
}
