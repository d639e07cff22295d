package org.rdmascope.diagnosis.fabric;

import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.model.flow.PeerGroup;
import org.rdmascope.model.flow.SlowFlow;
import org.rdmascope.model.rule.FabricRule;

/** Finds the flows that are far slower than their like, and words the reason. */
final class SlowFlows {
    /** Of the host pairs with a slow flow, so many get a finding of their own, the slowest first. */
    private static final int MOST_NAMED = 16;

    /** From the narrowest circle of peers to the widest. A flow is judged in the first that sets it apart. */
    private enum Circle {
        PAIR(2, " between the same hosts"),
        RECEIVER(3, " to the same receiver"),
        SENDER(3, " from the same sender"),
        ALL(4, "");

        final int fewestFlows;
        final String words;

        Circle(int fewestFlows, String words) {
            this.fewestFlows = fewestFlows;
            this.words = words;
        }

        Kind of(FlowProfile flow) {
            return new Kind(
                    flow.work(),
                    this == PAIR || this == SENDER ? flow.hosts().from() : Address.NONE,
                    this == PAIR || this == RECEIVER ? flow.hosts().to() : Address.NONE);
        }
    }

    private record Kind(FlowProfile.Work work, Address from, Address to) {
        // Written out because the generated ones are slow to link at start-up.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Kind that && work.equals(that.work) && from.equals(that.from) && to.equals(that.to);
        }

        @Override
        public int hashCode() {
            return (work.hashCode() * 31 + from.hashCode()) * 31 + to.hashCode();
        }
    }

    private record Outlier(FlowProfile flow, LikeFlows peers, Circle circle, LikeFlows.Reason reason) {
        Severity severity() {
            return reason == LikeFlows.Reason.IDLE || reason == LikeFlows.Reason.PACED
                    ? Severity.INFO
                    : Severity.WARNING;
        }
    }

    private final Ledger ledger;
    private final Bus results;
    private final IdentityHashMap<FlowProfile, Outlier> outliers = new IdentityHashMap<>();
    private final Set<HostRoute> named = new HashSet<>();

    SlowFlows(Ledger ledger, Bus results) {
        this.ledger = ledger;
        this.results = results;
    }

    void compare(List<FlowProfile> flows) {
        List<FlowProfile> comparable =
                flows.stream().filter(FlowProfile::isComparable).toList();
        for (Circle circle : Circle.values()) {
            for (List<FlowProfile> group : FlowProfile.concurrent(comparable, circle::of)) {
                if (group.size() >= circle.fewestFlows) {
                    judge(group, circle);
                }
            }
        }
        if (!outliers.isEmpty()) {
            comparable.stream()
                    .map(outliers::get)
                    .filter(Objects::nonNull)
                    .sorted(Comparator.comparing(Outlier::severity)
                            .reversed()
                            .thenComparingDouble(outlier -> outlier.flow.bitsPerSecond() / outlier.peers.bitsPerSecond))
                    .forEach(this::report);
        }
    }

    private void report(Outlier outlier) {
        FlowProfile flow = outlier.flow;
        if (named.size() < MOST_NAMED) {
            named.add(flow.hosts());
        }
        ledger.settle(
                Observation.during(flow.start(), flow.end())
                        .on(flow.connection())
                        .between(flow.hosts().from(), flow.hosts().to())
                        .frames(flow.firstFrame(), flow.lastFrame()),
                new Claim(FabricRule.SLOW_FLOW, outlier.severity(), describe(outlier))
                        .alsoOnOthers()
                        .variant(outlier.reason
                                + (named.contains(flow.hosts())
                                        ? " " + flow.hosts().from() + " "
                                                + flow.hosts().to()
                                        : ""))
                        .advice(advice(outlier.reason))
                        .likely());
        results.publish(new SlowFlow(
                flow.id(),
                Math.round(flow.bitsPerSecond()),
                Math.round(outlier.peers.bitsPerSecond),
                reason(flow, outlier.peers, outlier.reason),
                flow.timeline()));
    }

    private static PeerGroup spread(List<FlowProfile> group) {
        List<FlowProfile> timed =
                group.stream().filter(flow -> flow.latency() > 0).toList();
        return new PeerGroup(
                group.size(),
                group.stream().mapToLong(flow -> flow.counts().dataBytes()).sum(),
                group.get(0).work().byRead(),
                PeerGroup.Spread.of(group.stream().mapToLong(FlowProfile::messageSize))
                        .median(),
                PeerGroup.Spread.of(group.stream().mapToLong(flow -> Math.round(flow.bitsPerSecond()))),
                timed.isEmpty() ? null : PeerGroup.Spread.of(timed.stream().mapToLong(FlowProfile::latency)));
    }

    private void judge(List<FlowProfile> group, Circle circle) {
        if (circle == Circle.ALL && results.channel(PeerGroup.class).isWanted()) {
            results.publish(spread(group));
        }
        LikeFlows peers = new LikeFlows(group);
        for (FlowProfile flow : group) {
            LikeFlows.Reason reason = peers.whySlow(flow);
            if (reason == null) {
                continue;
            }
            Outlier found = new Outlier(flow, peers, circle, reason);
            // Among a few flows, a light one is no exception.
            if (found.severity() == Severity.WARNING || group.size() >= Circle.ALL.fewestFlows) {
                outliers.merge(
                        flow,
                        found,
                        (earlier, later) -> later.severity().compareTo(earlier.severity()) > 0 ? later : earlier);
            }
        }
    }

    private static Sentence describe(Outlier outlier) {
        FlowProfile flow = outlier.flow;
        LikeFlows peers = outlier.peers;
        Sentence words = Sentence.of("the flow from {sender} to {receiver}")
                .host(flow.hosts().from())
                .host(flow.hosts().to());
        if (flow.id().toQp() != null) {
            words = words.and(" (QP {qp})").qp(flow.id().toQp());
        }
        words = words.and(" is slower than {peers}" + outlier.circle.words).count(peers.count, "similar flow");
        if (peers.hasLowRate(flow) || peers.hasSlowSpell(flow)) {
            words = words.and(", at {rate} against {usual_rate}")
                    .rate(flow.bitsPerSecond())
                    .rate(peers.bitsPerSecond);
        }
        if (peers.hasSlowMessages(flow)) {
            words = words.and(", taking {latency} for a message against {usual_latency}")
                    .nanos(flow.latency())
                    .nanos(peers.latencyFor(flow));
        }
        return words.and(": ").and(reason(flow, peers, outlier.reason));
    }

    private static Sentence reason(FlowProfile flow, LikeFlows peers, LikeFlows.Reason reason) {
        return switch (reason) {
            case PAUSES ->
                Sentence.of("it was paused for {paused} of its time against {usual_paused}")
                        .share(flow.pausedShare())
                        .share(peers.pausedShare);
            case MARKS ->
                peers.isMarkedMore(flow)
                        ? Sentence.of("{marked} of its packets were marked as congested against {usual_marked}")
                                .share(flow.share(flow.counts().marks()))
                                .share(peers.markedShare)
                        : Sentence.of("{notified} of its packets drew a CNP against {usual_notified}")
                                .share(flow.share(flow.congestionNotices()))
                                .share(peers.notifiedShare);
            case RESENDS ->
                Sentence.of("{resent} of its packets were resent against {usual_resent}")
                        .share(flow.share(flow.counts().resentPackets()))
                        .share(peers.resentShare);
            case LATE_ANSWERS ->
                Sentence.of(flow.work().byRead() ? "its READs are answered late" : "its ACKs come late")
                        .and(", after {delay} against {usual_delay}")
                        .nanos(flow.answerDelay())
                        .nanos(peers.answerDelay);
            case PACED ->
                Sentence.of(
                        "its packets come further apart within each message, with no mark, pause or resend to explain it");
            case IDLE ->
                Sentence.of(
                                "it was idle, with a message under way for {busy} of its time against {usual_busy}, and the wire shows nothing holding it back")
                        .share(flow.busyShare())
                        .share(peers.busyShare);
        };
    }

    private static String advice(LikeFlows.Reason reason) {
        return switch (reason) {
            case PAUSES -> "Find the port that pauses this flow's priority, and the slow receiver behind it.";
            case MARKS ->
                "Look for the congested port on this flow's path, and compare its ECN thresholds and the sender's congestion control settings with the others'.";
            case RESENDS -> "Look for drops and errors on the ports that only this flow crosses.";
            case LATE_ANSWERS ->
                "The time is lost between the capture point and the answering host. Look for a queue on this flow's path, which its UDP source port selects, and for a slow PCIe link or page faults in that host.";
            case PACED ->
                "Compare the sender's link speed, rate limit and PCIe width with the others', and see whether its link is shared with more flows.";
            case IDLE -> "If it should carry as much as the others, look at the application that drives it.";
        };
    }
}
