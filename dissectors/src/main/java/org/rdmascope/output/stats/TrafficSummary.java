package org.rdmascope.output.stats;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Finding;
import org.rdmascope.model.flow.FlowId;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.flow.FlowSum;
import org.rdmascope.model.flow.PeerGroup;
import org.rdmascope.model.flow.SlowFlow;
import org.rdmascope.model.rule.CaptureRule;

/** The flows that carry data, as a whole: who sends most, how far like flows differ, and which fall behind. */
public final class TrafficSummary {
    private static final int BUSIEST_FLOWS = 6;
    private static final int LARGEST_GROUPS = 3;
    private static final int MAX_SLOW_FLOWS = 32;
    private static final int MAX_SLOW_COUNTED = 65_536;

    private final FlowSum total = new FlowSum(FlowId.between(null, null), false);
    private final Talkers senders = new Talkers();
    private final Talkers receivers = new Talkers();
    private final FlowSums pairs = new FlowSums(FlowSums.By.PAIR);
    private final FlowRanking busiest = new FlowRanking(FlowRanking.MOST_BYTES, BUSIEST_FLOWS);
    private final List<PeerGroup> groups = new ArrayList<>();
    private final List<SlowFlow> slowFlows = new ArrayList<>();
    private final Set<FlowId> slowIds = new HashSet<>();
    private boolean sampled;
    private long connections;
    private @Nullable Integer latestConnection;

    public void watch(Bus results) {
        results.on(FlowResult.WithData.class, carrying -> flow(carrying.flow()))
                .on(PeerGroup.class, this::group)
                .on(SlowFlow.class, this::slow)
                .on(Finding.class, finding -> sampled |= finding.rule() == CaptureRule.CAPTURE_SAMPLED);
    }

    private void flow(FlowResult flow) {
        connections += Objects.equals(latestConnection, flow.id().connection()) ? 0 : 1;
        latestConnection = flow.id().connection();
        total.add(flow);
        senders.add(flow.id().from(), flow.counts().bytes());
        receivers.add(flow.id().to(), flow.counts().bytes());
        pairs.add(flow);
        busiest.add(flow);
    }

    private void group(PeerGroup group) {
        groups.add(group);
        groups.sort((one, other) -> Long.compare(other.bytes(), one.bytes()));
        groups.subList(Math.min(LARGEST_GROUPS, groups.size()), groups.size()).clear();
    }

    private void slow(SlowFlow flow) {
        // A flow that stays slow is told of in each window.
        if (slowIds.size() < MAX_SLOW_COUNTED && slowIds.add(flow.id()) && slowFlows.size() < MAX_SLOW_FLOWS) {
            slowFlows.add(flow);
        }
    }

    /** Whether the capture holds only some packets of each flow, whether or not it says so. */
    public boolean isSampled() {
        return sampled;
    }

    /** Those that carry data. */
    public long connections() {
        return connections;
    }

    public FlowResult total() {
        return total.result();
    }

    public Talkers senders() {
        return senders;
    }

    public Talkers receivers() {
        return receivers;
    }

    /** The hosts of the slow flows are in it, however little they sent. */
    public HostMatrix matrix(int mostHosts) {
        return HostMatrix.of(
                pairs.results(), mostHosts, slowFlows.stream().map(SlowFlow::id).toList());
    }

    public List<FlowResult> busiestFlows() {
        return busiest.first();
    }

    public List<PeerGroup> largestGroups() {
        return groups;
    }

    /** The first of {@link #slowCount}. */
    public List<SlowFlow> slowFlows() {
        return slowFlows;
    }

    public long slowCount() {
        return slowIds.size();
    }
}
