package org.rdmascope.diagnosis.path;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.packet.decode.Discard;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.event.Tick;
import org.rdmascope.wire.gen.Codes.SflowDropReason;
import org.rdmascope.wire.gen.Names;

/** What switches said by sFlow about RDMA packets that they dropped. One port and reason make one finding. */
final class DiscardCheck implements Check {
    /** Reports are gathered for this long, so that a finding can say how dense they came. */
    private static final long BURST_NANOS = 1_000_000_000;

    private static final int MAX_BURSTS = 256;
    private static final int MAX_HOST_PAIRS = 64;

    /** The port is the packet's output if the switch names one, and else its input. */
    private record Place(Address agent, long port, boolean isOutput, long reason) {}

    private static final class Burst {
        final Discard first;
        final Map<HostPair, Discard> byHosts = new HashMap<>();
        FrameCount reports = FrameCount.NONE;
        long lastTime;

        Burst(Discard first) {
            this.first = first;
        }
    }

    private final Map<Place, Burst> bursts = new LinkedHashMap<>();
    private final Findings findings;
    private final Neighbours neighbours;

    DiscardCheck(Findings findings, Neighbours neighbours) {
        this.findings = findings;
        this.neighbours = neighbours;
    }

    @Override
    public void watch(Bus events) {
        events.on(Discard.class, this::discard)
                .on(Tick.class, tick -> raiseBefore(tick.now() - BURST_NANOS))
                .on(CaptureEnded.class, ended -> raiseBefore(Long.MAX_VALUE));
    }

    private void discard(Discard drop) {
        if (drop.tcpSource != Packet.ABSENT
                && !neighbours.haveIwarp(drop.source, drop.tcpSource, drop.destination, drop.tcpDestination)) {
            return;
        }
        Discard.Report report = drop.report;
        boolean isOutput = report.output() != 0;
        Place place = new Place(report.agent(), isOutput ? report.output() : report.input(), isOutput, report.reason());
        if (bursts.size() == MAX_BURSTS && !bursts.containsKey(place)) {
            raiseBefore(Long.MAX_VALUE);
        }
        Burst burst = bursts.computeIfAbsent(place, unused -> new Burst(drop));
        burst.reports = burst.reports.and(drop.frame);
        burst.lastTime = drop.time;
        if (burst.byHosts.size() < MAX_HOST_PAIRS) {
            burst.byHosts.putIfAbsent(HostPair.of(drop.source, drop.destination), drop);
        }
    }

    private void raiseBefore(long time) {
        if (bursts.isEmpty()) {
            return;
        }
        bursts.forEach((place, burst) -> {
            if (burst.first.time < time) {
                findings.raise(claim(place, burst));
            }
        });
        bursts.values().removeIf(burst -> burst.first.time < time);
    }

    private static Claim claim(Place place, Burst burst) {
        Discard first = burst.first;
        Sentence words = Sentence.of("the switch {reporter} dropped {packets}")
                .host(place.agent())
                .count(burst.reports.count(), first.samplingRate > 1 ? "sampled packet" : "packet");
        if (place.port() != 0) {
            words = words.and(place.isOutput() ? " bound for its interface {port}" : " from its interface {port}")
                    .number(place.port());
        }
        if (burst.lastTime > first.time) {
            words = words.and(" in {duration}").nanos(burst.lastTime - first.time);
        }
        words = words.and(" ({reason}), the first from {sender} to {receiver}")
                .text(Names.SFLOW_DROP_REASON.of(place.reason()))
                .host(first.source)
                .host(first.destination);
        if (first.samplingRate > 1) {
            words = words.and("; it samples 1 packet in {rate}").number(first.samplingRate);
        }
        Claim claim = new Claim(FabricRule.SWITCH_DISCARDS, Severity.WARNING, words)
                .during(first.time, burst.lastTime)
                .variant(place.agent() + " " + place.port() + " " + place.reason())
                .tally(burst.reports)
                .advice(advice((int) place.reason()));
        burst.byHosts.values().forEach(drop -> claim.between(drop.source, drop.destination));
        return claim;
    }

    private static String advice(int reason) {
        return switch (reason) {
            case SflowDropReason.NO_BUFFER_SPACE, SflowDropReason.UNKNOWN_BUFFER, SflowDropReason.RED ->
                "The queue was congested, and did not hold the sender back in time. Check that PFC covers this traffic's priority on that switch, with enough headroom, and that ECN marks packets before the queue fills.";
            case SflowDropReason.PKT_TOO_BIG, SflowDropReason.FRAG_NEEDED ->
                "Give every port on the path the same MTU, or lower it at both ends.";
            default -> FabricRule.SWITCH_DISCARDS.advice();
        };
    }
}
