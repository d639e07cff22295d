package org.rdmascope.output.report;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.flow.Timeline;
import org.rdmascope.output.stats.TimeSeries;
import org.rdmascope.text.Words;

/** A time series as an inline picture. */
public final class SvgPlot {
    private static final int WIDTH = 960;
    private static final int HEIGHT = 190;
    private static final int LEFT = 86;
    private static final int TOP = 14;
    private static final int PLOT_WIDTH = WIDTH - LEFT - 16;
    private static final int PLOT_HEIGHT = HEIGHT - TOP - 28;
    private static final int TICKS = 4;
    private static final int LARGEST_BINARY_COUNT = 64;

    public enum Unit {
        COUNT,
        BITS_PER_SECOND;

        String words(double value) {
            return switch (this) {
                case COUNT -> Words.rounded(value);

                case BITS_PER_SECOND -> Words.rate(Math.round(value));
            };
        }

        /** The next number that reads well on an axis: a power of two for small counts, else 1, 2 or 5 and zeros. */
        double roundStep(double least) {
            double step = 1;
            boolean binary = least <= LARGEST_BINARY_COUNT;
            for (int i = 0; step < least; i++) {
                step *= binary || i % 3 != 1 ? 2 : 2.5;
            }
            return step;
        }
    }

    record Curve(String name, Timeline timeline, boolean slow) {
        private static final int COLOURS = 6;
        private static final int SLOW_COLOURS = 3;

        String style(int index) {
            return slow ? "slow" + index % SLOW_COLOURS : "busy" + index % COLOURS;
        }
    }

    private SvgPlot() {}

    /** Every plot spans the whole capture, so that they line up. A {@code limit} of 0 or more is drawn as a dashed line. */
    public static void draw(Html html, String title, TimeSeries series, CaptureResult capture, int limit, Unit unit) {
        double[] points = series.points();
        if (points.length == 0) {
            return;
        }
        double top = TICKS
                * unit.roundStep(Math.max(limit, Arrays.stream(points).max().orElse(0)) / TICKS);
        long span = Math.max(1, capture.lastTime() - capture.firstTime());
        long start = series.start() - capture.firstTime();
        open(html, title, series.bucketNanos(), top, span, unit);
        html.markup("<path class=\"series\" d=\"M" + x(start, span) + " " + y(0, top));
        for (int i = 0; i < points.length; i++) {
            html.markup("V" + y(points[i], top) + "H" + x(start + series.bucketNanos() * (i + 1), span));
        }
        html.markup("V" + y(0, top) + "\"/>\n");
        if (limit >= 0) {
            html.markup("<path class=\"limit\" d=\"M" + LEFT + " " + y(limit, top) + "h" + PLOT_WIDTH + "\"/>");
        }
        html.markup("</svg></figure>\n");
    }

    /** Draws the flows' rates in one plot, all in the steps of the longest. */
    static void drawFlows(Html html, String title, List<Curve> curves, CaptureResult capture) {
        if (curves.isEmpty()) {
            return;
        }
        long step = curves.stream()
                .mapToLong(curve -> curve.timeline.sliceNanos())
                .max()
                .orElseThrow();
        List<Timeline> rates =
                curves.stream().map(curve -> curve.timeline.inSlicesOf(step)).toList();
        double peak = rates.stream()
                .flatMapToDouble(rate -> IntStream.range(0, rate.slices()).mapToDouble(rate::bitsPerSecond))
                .max()
                .orElse(0);
        double top = TICKS * Unit.BITS_PER_SECOND.roundStep(peak / TICKS);
        long span = Math.max(1, capture.lastTime() - capture.firstTime());
        open(html, title, step, top, span, Unit.BITS_PER_SECOND);
        // The first curves matter most, so they are drawn last.
        for (int i = curves.size() - 1; i >= 0; i--) {
            Timeline rate = rates.get(i);
            html.markup("<path class=\"flow " + curves.get(i).style(i) + "\" d=\"M"
                    + x(rate.startOf(0) - capture.firstTime(), span) + " " + y(0, top));
            for (int slice = 0; slice < rate.slices(); slice++) {
                html.markup("V" + y(rate.bitsPerSecond(slice), top) + "H"
                        + x(rate.startOf(slice + 1) - capture.firstTime(), span));
            }
            html.markup("V" + y(0, top) + "\">")
                    .element("title", curves.get(i).name)
                    .markup("</path>");
        }
        html.markup("</svg><ul class=\"legend\">");
        for (int i = 0; i < curves.size(); i++) {
            html.element("li class=\"" + curves.get(i).style(i) + "\"", curves.get(i).name);
        }
        html.markup("</ul></figure>\n");
    }

    /** The caption and the axes. */
    private static void open(Html html, String title, long step, double top, long span, Unit unit) {
        html.markup("<figure>").element("figcaption", title + " (steps of " + Words.duration(step) + ")");
        html.markup("<svg role=\"img\" viewBox=\"0 0 " + WIDTH + " " + HEIGHT + "\">\n");
        for (int tick = 0; tick <= TICKS; tick++) {
            long y = y(tick, TICKS);
            html.markup("<path class=\"grid\" d=\"M" + LEFT + " " + y + "h" + PLOT_WIDTH + "\"/>");
            html.element(
                    "text text-anchor=\"end\" x=\"" + (LEFT - 6) + "\" y=\"" + (y + 4) + "\"",
                    unit.words(top * tick / TICKS));
            String anchor = tick == 0 ? "start" : tick == TICKS ? "end" : "middle";
            String time = tick == 0 ? "0" : Words.duration(span / TICKS * tick);
            html.element(
                    "text text-anchor=\"" + anchor + "\" x=\"" + (LEFT + PLOT_WIDTH * tick / TICKS) + "\" y=\""
                            + (HEIGHT - 8) + "\"",
                    time);
        }
    }

    private static long x(long nanos, long span) {
        return LEFT + Math.round(PLOT_WIDTH * Math.max(0, Math.min(1, (double) nanos / (double) span)));
    }

    private static long y(double value, double top) {
        return TOP + Math.round(PLOT_HEIGHT * (1 - value / top));
    }
}
