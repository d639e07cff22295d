package org.rdmascope.browse.plot;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.rdmascope.model.Moment;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.flow.Timeline;

/** A flow's rate in each interval from its first packet to its last. */
public record RateCurve(List<Step> steps) {
    /** Rates count as smooth once they change from one interval to the next by less than this share, on average. */
    private static final double ROUGHEST = 0.015;

    private static final int FEWEST_STEPS = 16;

    public record Step(long from, long to, double bitsPerSecond) {
        public long middle() {
            return from + (to - from) / 2;
        }
    }

    /** The first and the last interval count only as far as the flow lasted. A mere sliver joins its neighbour. */
    public static RateCurve of(FlowResult flow, long interval) {
        Timeline bytes = flow.timeline().inSlicesOf(interval);
        Moment first = flow.first();
        Moment last = flow.last();
        if (bytes.slices() == 0 || first == null || last == null || last.time() <= first.time()) {
            return new RateCurve(List.of());
        }
        List<Step> steps = new ArrayList<>();
        long from = first.time();
        long sum = 0;
        for (int slice = 0; slice < bytes.slices(); slice++) {
            sum += bytes.bytes(slice);
            boolean isLast = slice == bytes.slices() - 1;
            long to = isLast ? last.time() : bytes.startOf(slice + 1);
            if (isLast ? to > from : 2 * Math.min(to - from, last.time() - to) >= bytes.sliceNanos()) {
                steps.add(new Step(from, to, 8e9 * (double) sum / (double) (to - from)));
                from = to;
                sum = 0;
            }
        }
        return new RateCurve(steps);
    }

    /** The shortest interval that all these flows were recorded in. */
    public static long finestInterval(List<FlowResult> flows) {
        return flows.stream()
                .mapToLong(flow -> flow.timeline().sliceNanos())
                .max()
                .orElse(Timeline.EMPTY.sliceNanos());
    }

    /** The shortest in which the gaps between packets and between messages no longer show. */
    public static long smoothInterval(List<FlowResult> flows) {
        long longest = flows.stream().mapToLong(FlowResult::nanos).max().orElse(0);
        long interval = finestInterval(flows);
        while (longest / (2 * interval) >= FEWEST_STEPS && roughness(flows, interval) > ROUGHEST) {
            interval *= 2;
        }
        return interval;
    }

    private static double roughness(List<FlowResult> flows, long interval) {
        double changes = 0;
        double rates = 0;
        for (FlowResult flow : flows) {
            List<Step> steps = of(flow, interval).steps();
            for (int i = 1; i < steps.size(); i++) {
                changes +=
                        Math.abs(steps.get(i).bitsPerSecond() - steps.get(i - 1).bitsPerSecond());
                rates += steps.get(i).bitsPerSecond();
            }
        }
        return rates == 0 ? 0 : changes / rates;
    }

    /** Empty outside of the flow's time. */
    public OptionalDouble at(long time) {
        return steps.stream()
                .filter(step -> step.from() <= time && time <= step.to())
                .mapToDouble(Step::bitsPerSecond)
                .findFirst();
    }

    public double peak() {
        return steps.stream().mapToDouble(Step::bitsPerSecond).max().orElse(0);
    }
}
