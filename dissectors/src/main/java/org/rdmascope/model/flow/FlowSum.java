package org.rdmascope.model.flow;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;

/** Adds flows up. */
public final class FlowSum {
    private final FlowId id;
    private final Distribution.Recorder sizes;
    private final Distribution.Recorder latencies;
    private Timeline.@Nullable Recorder timeline;
    private long flows;
    private @Nullable Moment first;
    private @Nullable Moment last;
    private FlowResult.@Nullable Period period;
    private FlowCounts counts = FlowCounts.NONE;
    private @Nullable Long pausedNanos;
    private FlowLabels labels = FlowLabels.NONE;

    /** @param detailed whether to keep fine distributions, and a timeline for as long as every flow has one */
    public FlowSum(FlowId id, boolean detailed) {
        this.id = id;
        sizes = new Distribution.Recorder(detailed ? Distribution.FINE : Distribution.COARSE);
        latencies = new Distribution.Recorder(detailed ? Distribution.FINE : Distribution.COARSE);
        timeline = detailed ? new Timeline.Recorder() : null;
    }

    public void add(FlowResult flow) {
        flows += flow.flows();
        period = flow.period();
        counts = counts.plus(flow.counts());
        labels = labels.plus(flow.labels());
        sizes.add(flow.sizes());
        latencies.add(flow.latencies());
        if (flow.first() != null && (first == null || flow.first().time() < first.time())) {
            first = flow.first();
        }
        if (flow.last() != null && (last == null || flow.last().time() > last.time())) {
            last = flow.last();
        }
        if (flow.pausedNanos() != null && (pausedNanos == null || flow.pausedNanos() > pausedNanos)) {
            pausedNanos = flow.pausedNanos();
        }
        if (flow.timeline().slices() == 0 && flow.counts().packets() > 0) {
            timeline = null;
        } else if (timeline != null) {
            timeline.add(flow.timeline());
        }
    }

    public FlowResult result() {
        return new FlowResult(
                id,
                flows,
                first,
                last,
                period,
                counts,
                pausedNanos,
                labels,
                sizes.snapshot(),
                latencies.snapshot(),
                timeline == null ? Timeline.EMPTY : timeline.snapshot());
    }
}
