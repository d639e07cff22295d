package org.rdmascope.model.flow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;

/**
 * One direction of a connection, or a sum of such. A message belongs to the direction that carries its data, so a
 * READ belongs to its responder's.
 *
 * @param flows how many it sums
 * @param first null, like {@code last}, if only CNPs about it were captured
 * @param period null unless it is the part of the flow that fell into one interval
 * @param pausedNanos null if the capture shows no pause frame on its link; of a sum, the longest
 * @param latencies from a message's first packet to the end of its answer
 */
public record FlowResult(
        FlowId id,
        long flows,
        @Nullable Moment first,
        @Nullable Moment last,
        @Nullable Period period,
        FlowCounts counts,
        @Nullable Long pausedNanos,
        FlowLabels labels,
        Distribution sizes,
        Distribution latencies,
        Timeline timeline)
        implements Serializable {
    private static final int LONGEST_HEADERS = 200;

    /** {@code start} is in nanoseconds since 1970, and {@code offset} the same from the capture's first frame. */
    public record Period(long start, long offset, long nanos) implements Serializable {}

    /** A flow's traffic in one interval. Published only if intervals were asked for. */
    public record InInterval(FlowResult flow) {}

    /** A whole flow that {@link #carriesData}. Those who want no others spare the engine a result for each side that only acknowledges. */
    public record WithData(FlowResult flow) {}

    /** Every flow that was active in the interval has been published. */
    public record IntervalEnded(Period period) {}

    public long nanos() {
        return period != null ? period.nanos : first == null || last == null ? 0 : last.time() - first.time();
    }

    /** Over its interval, or else from its first packet to its last; null if no time passed between them. */
    public @Nullable Long bitsPerSecond() {
        return nanos() <= 0 ? null : Math.round(8e9 * (double) counts.bytes() / (double) nanos());
    }

    /** False if it has only acknowledgments and READ requests. Where no whole message was captured, the packets' size tells. */
    public boolean carriesData() {
        return sizes.count() > 0 || counts.dataBytes() > LONGEST_HEADERS * counts.dataPackets();
    }
}
