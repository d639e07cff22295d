package org.rdmascope.gui.view;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.LongProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.TextAlignment;
import org.rdmascope.browse.FlowSurvey;
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.plot.CongestionLog;
import org.rdmascope.browse.plot.FlowKey;
import org.rdmascope.browse.plot.RateCurve;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Reading;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.model.Levels;
import org.rdmascope.model.flow.FlowId;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.flow.Timeline;
import org.rdmascope.text.Words;

/** The flows' rates, with those that fell behind in red and their peers in grey, over a strip for each sign of congestion. */
final class FlowPlot extends TimeSurface {
    private static final double STRIP = 26;

    private record Curve(FlowResult flow, RateCurve rates, Ink ink) {}

    /** The interval that is drawn, in nanoseconds. */
    final LongProperty interval = new SimpleLongProperty();

    /** The later ones are drawn over the earlier. */
    private List<Curve> curves = List.of();

    private int detail;

    FlowPlot(OpenCapture open) {
        super(open, open.time, 96);
        open.flowPlots.survey.subscribe(this::arrange);
        open.flows.selected.subscribe(this::arrange);
        open.flowPlots.signs.subscribe(this::redraw);
        arrange();
    }

    /** Halves the interval, or doubles it. */
    void refine(boolean finer) {
        int before = detail;
        long drawn = interval.get();
        detail += finer ? 1 : -1;
        arrange();
        detail = interval.get() == drawn ? before : detail;
    }

    private void arrange() {
        FlowSurvey survey = open.flowPlots.survey.get();
        Row<FlowResult> row = open.flows.selected.get();
        FlowKey selected = row == null ? null : FlowKey.of(row.value().id());
        List<FlowResult> surveyed = Stream.concat(survey.peers().stream(), survey.slowest().stream())
                .toList();
        List<FlowResult> flows = Stream.concat(
                        surveyed.stream().filter(flow -> !FlowKey.of(flow.id()).equals(selected)),
                        Stream.ofNullable(row).map(Row::value))
                .toList();
        long finest = RateCurve.finestInterval(flows);
        long smooth = RateCurve.smoothInterval(surveyed.isEmpty() ? flows : surveyed);
        long chosen =
                Math.max(finest, Math.min(finest * Timeline.MAX_SLICES, (long) Math.scalb((double) smooth, -detail)));
        curves = flows.stream()
                .map(flow -> {
                    FlowKey key = FlowKey.of(flow.id());
                    return new Curve(
                            flow,
                            RateCurve.of(flow, chosen),
                            survey.slow().containsKey(key) ? Ink.RED : key.equals(selected) ? Ink.BLUE : Ink.GREY);
                })
                .toList();
        interval.set(chosen);
        redraw();
    }

    private Panel rates() {
        double peak =
                curves.stream().mapToDouble(curve -> curve.rates().peak()).max().orElse(0);
        int strips = open.flowPlots.signs.get().size();
        return new Panel(
                FLAGS + 6,
                getHeight() - AXIS_HEIGHT - strips * STRIP - (strips == 0 ? 0 : 6),
                0,
                Math.max(1, 1.08 * peak));
    }

    @Override
    protected boolean drawData(GraphicsContext pen, Set<Double> ticks) {
        List<CongestionLog.Counts> signs = open.flowPlots.signs.get();
        if (signs.isEmpty()
                && curves.stream().allMatch(curve -> curve.rates().steps().isEmpty())) {
            drawNothing(pen, "There is nothing to plot.");
            return false;
        }
        Panel panel = rates();
        drawScale(pen, panel, ticks, Words::rate);
        clip(pen, 0, panel.bottom() + 1);
        curves.forEach(curve -> drawCurve(pen, curve, panel));
        pen.restore();
        for (int i = 0; i < signs.size(); i++) {
            drawStrip(pen, signs.get(i), getHeight() - AXIS_HEIGHT - (signs.size() - 1 - i) * STRIP);
        }
        return true;
    }

    private void drawCurve(GraphicsContext pen, Curve curve, Panel panel) {
        List<RateCurve.Step> steps = curve.rates().steps();
        if (steps.isEmpty()) {
            return;
        }
        pen.setStroke(ink(curve.ink()));
        pen.setGlobalAlpha(curve.ink() == Ink.GREY ? 0.55 : 1);
        pen.setLineWidth(curve.ink() == Ink.GREY ? 1 : 2.2);
        pen.setLineJoin(StrokeLineJoin.ROUND);
        pen.beginPath();
        pen.moveTo(x(steps.get(0).from()), panel.y(steps.get(0).bitsPerSecond()));
        steps.forEach(step -> pen.lineTo(x(step.middle()), panel.y(step.bitsPerSecond())));
        RateCurve.Step last = steps.get(steps.size() - 1);
        pen.lineTo(x(last.to()), panel.y(last.bitsPerSecond()));
        pen.stroke();
    }

    private static String name(Levels.Congestion.Sign sign) {
        return switch (sign) {
            case MARK -> "CE marks";
            case CNP -> "CNPs";
            case PAUSE -> "Pauses";
        };
    }

    /** All of them in grey, and stacked over that the shares of the slow flows and of the selected one. */
    private void drawStrip(GraphicsContext pen, CongestionLog.Counts counts, double bottom) {
        Timeline all = counts.all().inSlicesOf(interval.get());
        Timeline slow = counts.ofSlow().inSlicesOf(all.sliceNanos());
        Timeline selected = counts.ofSelected().inSlicesOf(all.sliceNanos());
        Panel strip = new Panel(bottom - STRIP + 5, bottom, 0, (double)
                IntStream.range(0, all.slices()).mapToLong(all::bytes).max().orElse(1));
        text(pen, name(counts.sign()), left - 8, bottom - STRIP / 2 + 3, TextAlignment.RIGHT, Ink.MUTED);
        rule(pen, left, bottom, left + span(), bottom, Ink.GRID);
        clip(pen, bottom - STRIP, bottom + 1);
        for (int slice = 0; slice < all.slices(); slice++) {
            long time = all.startOf(slice);
            double width = Math.max(2, x(all.startOf(slice + 1)) - x(time) - 1);
            long red = amountAt(slow, time);
            pen.setGlobalAlpha(0.55);
            drawBar(pen, strip, x(time), width, all.bytes(slice), Ink.GREY);
            pen.setGlobalAlpha(1);
            drawBar(pen, strip, x(time), width, red + amountAt(selected, time), Ink.BLUE);
            drawBar(pen, strip, x(time), width, red, Ink.RED);
        }
        pen.restore();
    }

    private void drawBar(GraphicsContext pen, Panel strip, double x, double width, long count, Ink colour) {
        double height = count == 0 ? 0 : Math.max(2, Math.rint(strip.bottom() - strip.y((double) count)));
        pen.setFill(ink(colour));
        pen.fillRect(Math.rint(x), Math.rint(strip.bottom()) - height, Math.rint(width), height);
    }

    private static long amountAt(Timeline timeline, long time) {
        long slice = Math.floorDiv(time - timeline.startOf(0), timeline.sliceNanos());
        return slice < 0 || slice >= timeline.slices() ? 0 : timeline.bytes((int) slice);
    }

    static String name(FlowId flow) {
        return flow.from() + " → " + flow.to() + ", connection " + flow.connection();
    }

    private Optional<Curve> nearest(Point2D at) {
        long time = timeAt(at.getX());
        Panel panel = rates();
        return curves.stream()
                .filter(curve ->
                        at.getY() <= panel.bottom() && curve.rates().at(time).isPresent())
                .min(Comparator.comparingDouble(
                        curve -> Math.abs(panel.y(curve.rates().at(time).orElse(0)) - at.getY())));
    }

    @Override
    protected void drawValues(GraphicsContext pen, Point2D at) {
        long time = timeAt(at.getX());
        List<Reading> lines = new ArrayList<>();
        Stream.concat(curves.stream().filter(curve -> curve.ink() != Ink.GREY), nearest(at).stream())
                .distinct()
                .forEach(curve -> curve.rates()
                        .at(time)
                        .ifPresent(rate -> lines.add(new Reading(
                                curve.ink(),
                                Words.rate(Math.round(rate)) + "  "
                                        + name(curve.flow().id())))));
        for (CongestionLog.Counts counts : open.flowPlots.signs.get()) {
            Timeline all = counts.all().inSlicesOf(interval.get());
            lines.add(new Reading(
                    Ink.GREY,
                    name(counts.sign()) + ": " + Nodes.number(amountAt(all, time)) + " in "
                            + Words.duration(all.sliceNanos())));
        }
        readout(pen, at.getX(), at.getY(), lines);
    }

    @Override
    protected Optional<Focus> focusAt(Point2D at) {
        return Optional.empty();
    }
}
