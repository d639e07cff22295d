package org.rdmascope.cli.results;

import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.output.stats.FlowRanking;
import org.rdmascope.output.stats.FlowSums;

/** Sums, filters, sorts and cuts flows on their way to the output: those of the whole capture, or of each interval. */
final class FlowRows {
    /** Sorting holds its rows in memory. */
    static final int MAX_SORTED = 400_000;

    private final @Nullable FlowSums sums;
    private final Predicate<FlowResult> chosen;
    private final @Nullable FlowRanking ranking;
    private final Consumer<FlowResult> next;
    private boolean sumsOverflowed;
    private long leftOut;

    FlowRows(
            @Nullable FlowSums sums,
            Predicate<FlowResult> chosen,
            @Nullable FlowRanking ranking,
            Consumer<FlowResult> next) {
        this.chosen = chosen;
        this.sums = sums;
        this.ranking = ranking;
        this.next = next;
    }

    void add(FlowResult flow) {
        if (sums != null) {
            sums.add(flow);
        } else {
            rank(flow);
        }
    }

    private void rank(FlowResult row) {
        if (!chosen.test(row)) {
            return;
        }
        if (ranking != null) {
            ranking.add(row);
        } else {
            next.accept(row);
        }
    }

    /** The capture or the interval is over. */
    void complete() {
        if (sums != null) {
            sumsOverflowed |= sums.overflowed();
            sums.results().forEach(this::rank);
            sums.clear();
        }
        if (ranking != null) {
            leftOut += ranking.leftOut();
            ranking.first().forEach(next);
            ranking.clear();
        }
    }

    boolean sumsOverflowed() {
        return sumsOverflowed;
    }

    long leftOut() {
        return leftOut;
    }
}
