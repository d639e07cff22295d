package org.rdmascope.output.stats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.rdmascope.model.flow.FlowResult;

/** Keeps the flows that come first in some order. */
public final class FlowRanking {
    public static final Comparator<FlowResult> MOST_BYTES =
            (one, other) -> Long.compare(other.counts().bytes(), one.counts().bytes());

    private final Comparator<FlowResult> order;
    private final int most;
    private final List<FlowResult> kept = new ArrayList<>();
    private long offered;

    /** Flows that are equal in {@code order} stay in the order in which they came. */
    public FlowRanking(Comparator<FlowResult> order, int most) {
        this.order = order;
        this.most = most;
    }

    public void add(FlowResult flow) {
        offered++;
        kept.add(flow);
        if (kept.size() > most + most / 2) {
            trim();
        }
    }

    private void trim() {
        kept.sort(order);
        kept.subList(Math.min(most, kept.size()), kept.size()).clear();
    }

    public List<FlowResult> first() {
        trim();
        return List.copyOf(kept);
    }

    public long leftOut() {
        return Math.max(0, offered - most);
    }

    public void clear() {
        kept.clear();
        offered = 0;
    }
}
