package org.rdmascope.output.report;

import java.util.Arrays;
import org.rdmascope.model.CaptureResult;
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
        BYTES_PER_SECOND;

        String words(double value) {
            return this == COUNT ? Words.rounded(value) : Words.size(Math.round(value)) + "/s";
        }

        /** The next number that reads well on an axis: a power of two for sizes and small counts, else 1, 2 or 5 and zeros. */
        double roundStep(double least) {
            double step = 1;
            boolean binary = this == BYTES_PER_SECOND || least <= LARGEST_BINARY_COUNT;
            for (int i = 0; step < least; i++) {
                step *= binary || i % 3 != 1 ? 2 : 2.5;
            }
            return step;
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
        html.markup("<figure>")
                .element("figcaption", title + " (steps of " + Words.duration(series.bucketNanos()) + ")");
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

    private static long x(long nanos, long span) {
        return LEFT + Math.round(PLOT_WIDTH * Math.max(0, Math.min(1, (double) nanos / (double) span)));
    }

    private static long y(double value, double top) {
        return TOP + Math.round(PLOT_HEIGHT * (1 - value / top));
    }
}
