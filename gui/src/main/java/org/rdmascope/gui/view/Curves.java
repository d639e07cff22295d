package org.rdmascope.gui.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.rdmascope.browse.Focus;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.Ticks;
import org.rdmascope.model.flow.Timeline;
import org.rdmascope.text.Words;

/** Rates over the capture's time, one curve for each timeline. */
final class Curves extends TimeSurface {
    private static final List<Ink> INKS = List.of(Ink.BLUE, Ink.PURPLE, Ink.GREEN, Ink.YELLOW, Ink.RED, Ink.GREY);
    static final int MOST = INKS.size();
    private static final double LEGEND_LINE = 14;

    /** Clear of the mark on the first frame, where the selection starts out. */
    private static final double LEGEND_INDENT = 24;

    record Curve(String name, Timeline timeline) {
        double perSecond(int slice) {
            return 1e9 * (double) timeline.bytes(slice) / (double) timeline.sliceNanos();
        }
    }

    private List<Curve> curves = List.of();
    private boolean inBytes = true;

    Curves(OpenCapture open) {
        super(open, open.time, 96);
    }

    /** The timelines hold bytes, or else packets. */
    void show(List<Curve> all, boolean ofBytes) {
        long slice = all.stream()
                .mapToLong(curve -> curve.timeline().sliceNanos())
                .max()
                .orElse(1);
        curves = all.stream()
                .limit(MOST)
                .map(curve -> new Curve(curve.name(), curve.timeline().inSlicesOf(slice)))
                .toList();
        inBytes = ofBytes;
        redraw();
    }

    private String format(double perSecond) {
        return inBytes ? Words.rate(Math.round(8 * perSecond)) : Nodes.number(Math.round(perSecond)) + "/s";
    }

    @Override
    protected boolean drawData(GraphicsContext pen, Set<Double> ticks) {
        double peak = curves.stream()
                .flatMapToDouble(
                        curve -> IntStream.range(0, curve.timeline().slices()).mapToDouble(curve::perSecond))
                .max()
                .orElse(0);
        if (peak == 0) {
            drawNothing(pen, "There is nothing to plot.");
            return false;
        }
        double top = FLAGS + LEGEND_LINE * Math.ceil(curves.size() / 2.0) + 12;
        double bottom = getHeight() - AXIS_HEIGHT;
        double scale = (bottom - top) / peak;
        ticks.forEach(x -> rule(pen, x, top, x, bottom, Ink.GRID));
        double unit = inBytes ? 8 : 1;
        for (long value : Ticks.between(0, Math.round(unit * peak), Math.max(2, (int) ((bottom - top) / 40)))
                .values()) {
            double y = bottom - (double) value / unit * scale;
            rule(pen, left, y, left + span(), y, Ink.GRID);
            text(pen, format((double) value / unit), left - 8, y, TextAlignment.RIGHT, Ink.MUTED);
        }
        clip(pen, 0, bottom + 1);
        for (int i = 0; i < curves.size(); i++) {
            int line = i / 2;
            text(
                    pen,
                    fitted(curves.get(i).name(), SMALL, span() / 2 - LEGEND_INDENT),
                    left + LEGEND_INDENT + i % 2 * span() / 2,
                    FLAGS + LEGEND_LINE * (line + 0.5),
                    TextAlignment.LEFT,
                    INKS.get(i));
            drawCurve(pen, curves.get(i), INKS.get(i), bottom, scale);
        }
        pen.restore();
        return true;
    }

    private void drawCurve(GraphicsContext pen, Curve curve, Ink colour, double bottom, double scale) {
        Timeline timeline = curve.timeline();
        pen.setStroke(ink(colour));
        pen.setLineWidth(1.5);
        pen.beginPath();
        pen.moveTo(x(timeline.startOf(0)), bottom);
        for (int slice = 0; slice < timeline.slices(); slice++) {
            double y = bottom - curve.perSecond(slice) * scale;
            pen.lineTo(x(timeline.startOf(slice)), y);
            pen.lineTo(x(timeline.startOf(slice + 1)), y);
        }
        pen.lineTo(x(timeline.startOf(timeline.slices())), bottom);
        pen.stroke();
    }

    @Override
    protected void drawValues(GraphicsContext pen, Point2D at) {
        List<Reading> lines = new ArrayList<>();
        for (int i = 0; i < curves.size(); i++) {
            Curve curve = curves.get(i);
            long slice = Math.floorDiv(
                    timeAt(at.getX()) - curve.timeline().startOf(0),
                    curve.timeline().sliceNanos());
            lines.add(new Reading(
                    INKS.get(i),
                    format(slice < 0 || slice >= curve.timeline().slices() ? 0 : curve.perSecond((int) slice))));
        }
        readout(pen, at.getX(), at.getY(), lines);
    }

    @Override
    protected Optional<Focus> focusAt(Point2D at) {
        return Optional.empty();
    }
}
