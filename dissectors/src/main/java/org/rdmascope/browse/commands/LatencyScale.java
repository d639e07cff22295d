package org.rdmascope.browse.commands;

import java.util.List;
import java.util.stream.Stream;

/** A logarithmic axis of nanoseconds. */
public record LatencyScale(double least, double most) {
    private static final double MARGIN = 1.3;

    /** One command that a coarse clock timed as 0 must not take most of the axis. */
    private static final double SHORTEST = 1000;

    /** At least tenfold, so that an even load looks even. */
    static LatencyScale around(long shortest, long longest) {
        double low = Math.max(SHORTEST, (double) shortest);
        double high = Math.max(low, (double) longest);
        double margin = Math.max(MARGIN, Math.sqrt(10 * low / high));
        return new LatencyScale(low / margin, high * margin);
    }

    /** From 0 at the bottom to 1 at the top. */
    public double fractionOf(long nanos) {
        return Math.log(Math.max(least, (double) nanos) / least) / Math.log(most / least);
    }

    public double at(double fraction) {
        return least * Math.pow(most / least, fraction);
    }

    /** Round values, rising, and about as many as fit. */
    public List<Long> ticks(int room) {
        double decades = Math.log10(most / least);
        List<Integer> factors = decades * 3 <= room ? List.of(1, 2, 5) : List.of(1);
        long step = Math.round(Math.pow(10, Math.ceil(decades / Math.max(1, room))));
        return Stream.iterate(1L, power -> power > 0 && (double) power <= most, power -> power * step)
                .flatMap(power -> factors.stream().map(factor -> factor * power))
                .filter(value -> (double) value >= least && (double) value <= most)
                .toList();
    }
}
