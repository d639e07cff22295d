package org.rdmascope.browse;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.rdmascope.browse.plot.FlowKey;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.flow.SlowFlow;
import org.rdmascope.output.stats.FlowRanking;
import org.rdmascope.output.stats.FlowSums;
import org.rdmascope.output.stats.HostMatrix;

/**
 * What the flows' plot and matrix show, from one pass over their table.
 *
 * @param slowest those that fell furthest behind their like, the worst first
 * @param peers the busiest of the others
 * @param others how many of those carry data
 */
public record FlowSurvey(
        List<FlowResult> slowest, List<FlowResult> peers, long others, Map<FlowKey, SlowFlow> slow, HostMatrix matrix) {
    public static final int MOST_HOSTS = 24;
    public static final FlowSurvey EMPTY =
            new FlowSurvey(List.of(), List.of(), 0, Map.of(), HostMatrix.of(List.of(), MOST_HOSTS));

    private static final int MOST_SLOW = 8;
    private static final int MOST_PEERS = 32;

    /** Interrupting the thread stops it. */
    public static FlowSurvey of(IndexedCapture capture) throws IOException {
        Map<FlowKey, SlowFlow> slow = capture.congestion().slowFlows();
        FlowRanking slowest = new FlowRanking(
                Comparator.comparingDouble(flow -> share(Objects.requireNonNull(slow.get(FlowKey.of(flow.id()))))),
                MOST_SLOW);
        FlowRanking peers = new FlowRanking(FlowRanking.MOST_BYTES, MOST_PEERS);
        FlowSums pairs = new FlowSums(FlowSums.By.PAIR);
        capture.flows().reader().scan(Extent.ALL, row -> {
            FlowResult flow = row.value();
            if (flow.carriesData()) {
                pairs.add(flow);
                (slow.containsKey(FlowKey.of(flow.id())) ? slowest : peers).add(flow);
            }
            return true;
        });
        return new FlowSurvey(
                slowest.first(),
                peers.first(),
                peers.first().size() + peers.leftOut(),
                slow,
                HostMatrix.of(
                        pairs.results(),
                        MOST_HOSTS,
                        slowest.first().stream().map(FlowResult::id).toList()));
    }

    private static double share(SlowFlow flow) {
        return (double) flow.bitsPerSecond() / (double) Math.max(1, flow.usualBitsPerSecond());
    }
}
