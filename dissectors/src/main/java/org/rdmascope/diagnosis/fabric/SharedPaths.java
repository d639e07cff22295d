package org.rdmascope.diagnosis.fabric;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.FabricRule;

/** Flows that crowd one place: many senders at one receiver, or many queue pairs on one path. */
final class SharedPaths {
    private static final int INCAST_SENDERS = 4;

    /** It is the receiver's port that is congested, and not one sender's path, if one sender in this many suffers. */
    private static final int SUFFERING_ONE_IN = 4;

    /** So many queue pairs on one source port are no chance collision. */
    private static final int QPS_ON_ONE_PORT = 4;

    private final Ledger ledger;

    SharedPaths(Ledger ledger) {
        this.ledger = ledger;
    }

    void compare(List<FlowProfile> flows) {
        FlowProfile.concurrent(flows, flow -> flow.hosts().to()).forEach(this::incast);
        FlowProfile.concurrent(flows, FlowProfile::hosts).forEach(this::onePort);
    }

    private static Observation observed(List<FlowProfile> group) {
        return Observation.during(
                        group.get(0).start(),
                        group.stream().mapToLong(FlowProfile::end).max().orElseThrow())
                .among(group.stream()
                        .map(flow ->
                                HostPair.of(flow.hosts().from(), flow.hosts().to()))
                        .distinct()
                        .toList());
    }

    private void incast(List<FlowProfile> group) {
        if (group.size() < INCAST_SENDERS) {
            return;
        }
        int senders = mostAtOnce(group, flow -> flow.hosts().from());
        long marked = senders(group, flow -> flow.counts().marks() + flow.congestionNotices() > 0);
        long paused = senders(group, flow -> flow.pausedShare() > 0);
        long resending = senders(group, flow -> flow.counts().resentPackets() > 0);
        long needed = Math.max(2, senders(group, flow -> true) / SUFFERING_ONE_IN);
        if (senders < INCAST_SENDERS || Math.max(marked, Math.max(paused, resending)) < needed) {
            return;
        }
        FlowProfile first = group.get(0);
        long end = group.stream().mapToLong(FlowProfile::end).max().orElseThrow();
        double bits = 8e9
                * (double) group.stream()
                        .mapToLong(flow -> flow.counts().dataBytes())
                        .sum();
        Sentence words = Sentence.of("{senders} sent to {receiver} at once, at {rate} together")
                .count(senders, "host")
                .host(first.hosts().to())
                .rate(bits / (double) Math.max(1, end - first.start()));
        words = marked == 0
                ? words
                : words.and("; {marked} met congestion marks or CNPs").number(marked);
        words = paused == 0 ? words : words.and("; {paused} were paused").number(paused);
        words = resending == 0
                ? words
                : words.and("; {resending} had to resend").number(resending);
        ledger.settle(
                observed(group).frames(first.firstFrame()),
                new Claim(FabricRule.INCAST, resending >= needed ? Severity.WARNING : Severity.INFO, words)
                        .variant(first.hosts().to().toString())
                        .likely());
    }

    private static long senders(List<FlowProfile> group, Predicate<FlowProfile> test) {
        return group.stream()
                .filter(test)
                .map(flow -> flow.hosts().from())
                .distinct()
                .count();
    }

    /** The most different keys among flows that were active at one moment. The group is in order of start. */
    private static <K> int mostAtOnce(List<FlowProfile> group, Function<FlowProfile, K> key) {
        PriorityQueue<FlowProfile> active = new PriorityQueue<>(Comparator.comparingLong(FlowProfile::end));
        Map<K, Integer> flowsByKey = new HashMap<>();
        int most = 0;
        for (FlowProfile flow : group) {
            while (!active.isEmpty() && active.element().end() < flow.start()) {
                flowsByKey.computeIfPresent(key.apply(active.remove()), (unused, left) -> left == 1 ? null : left - 1);
            }
            active.add(flow);
            flowsByKey.merge(key.apply(flow), 1, Integer::sum);
            most = Math.max(most, flowsByKey.size());
        }
        return most;
    }

    private void onePort(List<FlowProfile> group) {
        if (group.size() < QPS_ON_ONE_PORT) {
            return;
        }
        List<FlowProfile> withPort =
                group.stream().filter(flow -> flow.sourcePort() != null).toList();
        for (List<FlowProfile> sharing : FlowProfile.concurrent(withPort, FlowProfile::sourcePort)) {
            int qps = mostAtOnce(sharing, FlowProfile::connection);
            // Among thousands of queue pairs, some ports are bound to repeat.
            if (qps >= QPS_ON_ONE_PORT && sharing.size() * QPS_ON_ONE_PORT >= group.size()) {
                FlowProfile first = sharing.get(0);
                int port = Objects.requireNonNull(first.sourcePort());
                ledger.settle(
                        observed(sharing)
                                .frames(sharing.stream()
                                        .map(FlowProfile::firstFrame)
                                        .toList()),
                        new Claim(
                                        FabricRule.SHARED_SOURCE_PORT,
                                        Severity.INFO,
                                        Sentence.of(
                                                        "{qps} from {sender} to {receiver} share UDP source port {port}, and so one path")
                                                .count(qps, "QP")
                                                .host(first.hosts().from())
                                                .host(first.hosts().to())
                                                .number(port))
                                .variant(Integer.toString(port)));
            }
        }
    }
}
