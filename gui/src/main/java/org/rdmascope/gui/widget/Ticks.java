package org.rdmascope.gui.widget;

import java.util.List;
import java.util.stream.LongStream;

/** Round numbers for an axis. */
public record Ticks(long step, List<Long> values) {
    /** About {@code count} of them, and never more than one over. */
    public static Ticks between(long from, long to, int count) {
        double rough = Math.max(1, (double) (to - from) / Math.max(1, count));
        long power = (long) Math.pow(10, Math.floor(Math.log10(rough)));
        long step = LongStream.of(1, 2, 5)
                .map(factor -> factor * power)
                .filter(each -> (double) each >= rough)
                .findFirst()
                .orElse(10 * power);
        return new Ticks(
                step,
                LongStream.iterate(-Math.floorDiv(-from, step) * step, value -> value <= to, value -> value + step)
                        .limit(count + 1L)
                        .boxed()
                        .toList());
    }

    /** For nanoseconds: as seconds, with as many decimals as tell the ticks apart. */
    public String seconds(long value) {
        return Nodes.seconds(value, Math.max(0, 9 - (int) Math.floor(Math.log10((double) step)))) + " s";
    }
}
