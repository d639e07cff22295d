package org.rdmascope.gui.view;

import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.rdmascope.browse.plot.Plot;
import org.rdmascope.gui.model.Zoom;
import org.rdmascope.gui.widget.Ticks;
import org.rdmascope.model.Side;
import org.rdmascope.text.Words;

/** One plot of the stack: which series it has, and its vertical scale. */
record PlotPanel(String title, Plot plot, List<Side> sides, String nothing) {
    /** Latencies that spread over more than this factor get a logarithmic scale. */
    private static final long WIDE_SPREAD = 100;

    /** A depth of more than this many times the peak would flatten the plot, and is only named. */
    private static final long DISTANT_LIMIT = 8;

    /** Values from {@code low} at the bottom to {@code high} at the top. */
    record Scale(long low, long high, boolean logarithmic) {
        double fractionOf(long value) {
            return logarithmic
                    ? Math.log((double) Math.max(value, low) / (double) low) / Math.log((double) high / (double) low)
                    : (double) (value - low) / (double) (high - low);
        }

        List<Long> ticks(int count) {
            if (!logarithmic) {
                return Ticks.between(low, high, count).values();
            }
            long factor = (long) Math.pow(10, Math.ceil(Math.log10((double) high / (double) low) / count));
            return LongStream.iterate(low, value -> value > 0 && value <= high, value -> value * factor)
                    .limit(count + 1L)
                    .boxed()
                    .toList();
        }
    }

    /** The two ends number their packets independently, so each has a panel of its own. */
    static List<PlotPanel> of(Plot plot, String sequenceName) {
        List<Side> both = List.of(Side.values());
        return switch (plot.measure()) {
            case READS -> List.of(new PlotPanel("Outstanding READs", plot, both, "no READs"));
            case SEQUENCE ->
                both.stream()
                        .map(side -> new PlotPanel(
                                sequenceName + " of the " + Words.of(side) + " end",
                                plot,
                                List.of(side),
                                "nothing sent"))
                        .toList();
            case THROUGHPUT -> List.of(new PlotPanel("Throughput on the wire", plot, both, "no packets"));
            case LATENCY -> List.of(new PlotPanel("I/O latency", plot, both, "no completed commands"));
        };
    }

    Plot.Series series(Side side) {
        return plot.sides().of(side);
    }

    /** Also if a side sent just one packet, as one that only answers often does. */
    boolean isEmpty() {
        return sides.stream().allMatch(side -> series(side).isEmpty())
                || soleSequenceNumber().isPresent();
    }

    private Optional<Long> soleSequenceNumber() {
        List<Plot.Bin> first = bins().limit(2).toList();
        return first.stream()
                .filter(bin -> plot.measure() == Plot.Measure.SEQUENCE
                        && first.size() == 1
                        && bin.low() == bin.high()
                        && bin.mark() == Plot.Mark.NONE)
                .map(Plot.Bin::low)
                .findFirst();
    }

    String whyEmpty() {
        return soleSequenceNumber().map(number -> "only " + number).orElse(nothing);
    }

    Stream<Plot.Bin> bins() {
        return sides.stream().flatMap(side -> series(side).bins().stream());
    }

    /** The time at which a column begins. */
    long time(double column) {
        return new Zoom.Interval(plot.from(), plot.to()).at(column / plot.columns());
    }

    Scale scale() {
        long least = bins().mapToLong(Plot.Bin::low).min().orElse(0);
        long most = bins().mapToLong(Plot.Bin::high).max().orElse(0);
        if (plot.measure() == Plot.Measure.SEQUENCE) {
            long margin = Math.max(1, (most - least) / 16);
            return new Scale(Math.max(0, least - margin), most + margin, false);
        }
        if (plot.measure() == Plot.Measure.LATENCY && least > 0 && most / least > WIDE_SPREAD) {
            return new Scale((long) Math.pow(10, Math.floor(Math.log10((double) least))), most + most / 2, true);
        }
        long peak = Math.max(
                most,
                sides.stream().mapToLong(side -> series(side).before()).max().orElse(0));
        most = Math.max(
                peak,
                sides.stream()
                        .map(this::series)
                        .filter(series -> !series.isEmpty())
                        .mapToLong(Plot.Series::limit)
                        .filter(limit -> limit <= DISTANT_LIMIT * Math.max(1, peak))
                        .max()
                        .orElse(0));
        return new Scale(0, most + Math.max(1, most / 8), false);
    }

    String format(long value) {
        return switch (plot.measure()) {
            case READS, SEQUENCE -> Long.toString(value);
            case THROUGHPUT -> Words.rate(value);
            case LATENCY -> Words.duration(value);
        };
    }
}
