package org.rdmascope.diagnosis.delivery;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Surroundings;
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
public final class DiscardCheck implements Check {
    /** Reports are gathered for this long, so that a finding can say how dense they came. */
    private static final long BURST_NANOS = 1_000_000_000;

    private static final int MAX_BURSTS = 256;
    private static final int MAX_HOST_PAIRS = 64;

    /** The port is the packet's output if the switch names one, and else its input. */
    private record Place(Address agent, long port, boolean isOutput, long reason) {}

    private static final class Burst {
        final Discard first;
        final Set<HostPair> hosts = new LinkedHashSet<>();
        FrameCount reports = FrameCount.NONE;

        Burst(Discard first) {
            this.first = first;
        }
    }

    private final Map<Place, Burst> bursts = new LinkedHashMap<>();
    private final Ledger ledger;
    private final Surroundings around;

    public DiscardCheck(Ledger ledger, Surroundings around) {
        this.ledger = ledger;
        this.around = around;
    }

    @Override
    public void watch(Bus events) {
        events.on(Discard.class, this::discard)
                .on(Tick.class, tick -> raiseBefore(tick.now() - BURST_NANOS))
                .on(CaptureEnded.class, ended -> raiseBefore(Long.MAX_VALUE));
    }

    private void discard(Discard drop) {
        if (drop.tcpSource != Packet.ABSENT
                && !around.haveIwarp(drop.source, drop.tcpSource, drop.destination, drop.tcpDestination)) {
            return;
        }
        Discard.Report report = drop.report;
        boolean isOutput = report.output() != 0;
        Place place = new Place(report.agent(), isOutput ? report.output() : report.input(), isOutput, report.reason());
        if (bursts.size() == MAX_BURSTS && !bursts.containsKey(place)) {
            raiseBefore(Long.MAX_VALUE);
        }
        Burst burst = bursts.computeIfAbsent(place, unused -> new Burst(drop));
        burst.reports = burst.reports.and(drop.moment());

        if (burst.hosts.size() < MAX_HOST_PAIRS) {
            burst.hosts.add(HostPair.of(drop.source, drop.destination));
        }
    }

    private void raiseBefore(long time) {
        if (bursts.isEmpty()) {
            return;
        }
        bursts.forEach((place, burst) -> {
            if (burst.first.time < time) {
                ledger.settle(Observation.of(burst.reports).among(List.copyOf(burst.hosts)), claim(place, burst));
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
        if (burst.reports.span().nanos() > 0) {
            words = words.and(" in {duration}").nanos(burst.reports.span().nanos());
        }
        words = words.and(" ({reason}), the first from {sender} to {receiver}")
                .text(Names.SFLOW_DROP_REASON.of(place.reason()))
                .host(first.source)
                .host(first.destination);
        if (first.samplingRate > 1) {
            words = words.and("; it samples 1 packet in {rate}").number(first.samplingRate);
        }
        return new Claim(FabricRule.SWITCH_DISCARDS, Severity.WARNING, words)
                .variant(place.agent() + " " + place.port() + " " + place.reason())
                .times(burst.reports.count())
                .advice(advice((int) place.reason()));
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
