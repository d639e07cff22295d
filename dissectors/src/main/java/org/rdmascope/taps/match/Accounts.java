package org.rdmascope.taps.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Bus;
import org.rdmascope.model.path.Trail;
import org.rdmascope.taps.judge.Absence;
import org.rdmascope.taps.judge.ByteEvidence;
import org.rdmascope.taps.judge.Fate;
import org.rdmascope.taps.judge.HopLedger;
import org.rdmascope.taps.judge.OpenPackets;
import org.rdmascope.taps.judge.QueuePairs;
import org.rdmascope.taps.judge.Sent;

/** Enters each journey in the ledgers of its hops, and hands it to the evidence that will show its fate. */
final class Accounts {
    private final OpenPackets.Budget budget = new OpenPackets.Budget();
    private final Bus.Channel<Trail> trails;

    Accounts(Bus results) {
        trails = results.channel(Trail.class);
    }

    void enter(Journey journey) {
        Flow flow = journey.flow;
        int[] path = flow.path(journey.slots);
        // A tap that shares no packet with the others is on no path, though it may see the same flow at another time.
        if (path.length < 2 || !flow.isRdma || (journey.slots & flow.expected(journey.slots)) == 0) {
            return;
        }
        int first = 0;
        int last = path.length - 1;
        while (!journey.has(path[first])) {
            first++;
        }
        while (!journey.has(path[last])) {
            last--;
        }
        Sighting earliest = journey.first(1L << path[first]);
        Sent sent = new Sent();
        sent.flow = flow.number();
        sent.disorder = flow.disorder;
        sent.departure = first == 0 ? earliest.serial : Sent.NOT_SEEN;
        sent.arrival = last == path.length - 1 ? journey.first(1L << path[last]).serial : Sent.NOT_SEEN;
        sent.transit = flow.way.leg(path[0], path[path.length - 1]).crossing.transit();
        sent.time = departureTime(journey, earliest, path[0]);
        for (int hop = 0; hop < path.length - 1 && hop <= last; hop++) {
            cross(
                    journey,
                    flow.way.leg(path[hop], path[hop + 1]),
                    journey.find(path[hop]),
                    journey.find(path[hop + 1]),
                    hop == last,
                    sent);
        }
        if (trails.isWanted()) {
            trails.publish(trail(journey, path, earliest));
        }
        judge(journey, earliest, sent);
    }

    /** By the vantage's clock, which both directions share. */
    private static long departureTime(Journey journey, Sighting earliest, int firstSlot) {
        Way way = journey.flow.way;
        int vantage = way.route.vantage;
        Sighting own = journey.find(vantage);
        long time = own != null ? own.time : StandIns.timeAtVantage(earliest);
        return vantage == firstSlot
                ? time
                : time - way.leg(firstSlot, vantage).crossing.transit();
    }

    /** @param ends whether no later tap has the packet */
    private static void cross(
            Journey journey, Leg leg, @Nullable Sighting up, @Nullable Sighting down, boolean ends, Sent sent) {
        HopLedger ledger = leg.ledger();
        sent.firstHop = sent.firstHop == null ? ledger : sent.firstHop;
        sent.lastHop = ledger;
        sent.frame = up == null ? 0 : up.frameAtTap;
        sent.frameInCapture = up == null ? 0 : up.frameInCapture;
        if (up == null) {
            if (down != null && isWithin(leg.from, down.recordedTime - leg.difference())) {
                ledger.missedUpstream();
            }
        } else if (down != null) {
            boolean damaged = journey.differs(up, down);
            sent.damaged |= damaged;
            if (!up.countedPassed || damaged) {
                ledger.passed(up, down, sent.flow, damaged);
            }
            up.countedPassed = true;
            down.hop = ledger;
            down.upstreamSerial = up.serial;
            down.upstreamFrame = up.frameAtTap;
        } else if (!up.countedMissing) {
            up.countedMissing = true;
            Absence absence = ledger.absent(up, sent.flow, period(leg.to, up.recordedTime + leg.difference()));
            if (ends) {
                sent.absence = absence;
            } else {
                absence.settle(Fate.RECEIVED);
            }
        }
    }

    private static boolean isWithin(Tap tap, long time) {
        return period(tap, time) == HopLedger.Period.WITHIN;
    }

    private static HopLedger.Period period(Tap tap, long time) {
        return time < tap.firstTime
                ? HopLedger.Period.BEFORE
                : time > tap.lastTime ? HopLedger.Period.AFTER : HopLedger.Period.WITHIN;
    }

    private void judge(Journey journey, Sighting packet, Sent sent) {
        Flow flow = journey.flow;
        if (packet.isTcp) {
            if (flow.evidence == null) {
                flow.evidence = new ByteEvidence(budget);
            }
            flow.evidence.accept(
                    sent,
                    packet,
                    journey.skipIn(packet),
                    journey.bytesIn(packet),
                    flow.back == null ? null : flow.back.evidence);
        } else {
            Way way = flow.way;
            if (way.queuePairs == null) {
                way.queuePairs = new QueuePairs(budget);
            }
            way.queuePairs.accept(sent, packet, flow.qp, way.opposite().queuePairs);
        }
    }

    /** Sightings come here in their own tap's order, so one whose upstream copy is older than another's was overtaken. */
    static void arrived(Sighting sighting) {
        HopLedger hop = sighting.hop;
        if (hop == null) {
            return;
        }
        Flow flow = sighting.flow;
        if (flow.arrived.length <= sighting.slot) {
            flow.arrived = Arrays.copyOf(flow.arrived, sighting.slot + 1);
        }
        if (sighting.upstreamSerial < flow.arrived[sighting.slot]) {
            hop.reordered(sighting.upstreamFrame, sighting.frameInCapture);
            flow.disorder.seenAt(StandIns.timeAtVantage(sighting));
        } else {
            flow.arrived[sighting.slot] = sighting.upstreamSerial;
        }
    }

    private static Trail trail(Journey journey, int[] path, Sighting earliest) {
        Way way = journey.flow.way;
        List<Trail.Stop> stops = new ArrayList<>(path.length);
        Sighting before = null;
        for (int slot : path) {
            Sighting here = journey.find(slot);
            String tap = way.route.taps.get(slot).name;
            stops.add(
                    here == null
                            ? new Trail.Stop(tap, 0, 0, false)
                            : new Trail.Stop(
                                    tap,
                                    here.frame.number,
                                    here.time,
                                    before != null && journey.differs(before, here)));
            before = here != null ? here : before;
        }
        return new Trail(
                way.from,
                way.to,
                earliest.isTcp ? -1 : earliest.opcode.value(),
                Integer.toUnsignedLong(earliest.sequence + journey.skipIn(earliest)),
                journey.bytesIn(earliest),
                stops);
    }
}
