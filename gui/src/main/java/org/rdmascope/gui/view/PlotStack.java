package org.rdmascope.gui.view;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.plot.Plot;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Reading;
import org.rdmascope.model.Side;
import org.rdmascope.text.Words;

/** Draws the plots above one another. One that has nothing in the time shown shrinks to its title. */
final class PlotStack extends TimeSurface {
    private static final double TITLE = 28;
    private static final double PIXELS_PER_COLUMN = 2;
    /** How far from the crosshair a sample still counts as under it. */
    private static final double REACH = 12;

    /** A panel where it was last drawn. */
    private record Placed(PlotPanel panel, PlotPanel.Scale scale, double top, double bottom) {
        double y(long value) {
            return bottom - (bottom - top) * scale.fractionOf(value);
        }
    }

    private record Sample(Placed place, Plot.Bin bin, Point2D at, long value) {}

    private final List<Placed> placed = new ArrayList<>();

    PlotStack(OpenCapture open) {
        super(open, open.plots.zoom, 96);

        open.plots.plots.subscribe((before, now) -> redraw());
        widthProperty().subscribe((before, now) -> open.plots.setColumns((int) (span() / PIXELS_PER_COLUMN)));
    }

    private static Ink colour(Side side) {
        return side == Side.ACTIVE ? Ink.BLUE : Ink.PURPLE;
    }

    @Override
    protected boolean shows(int connection) {
        return open.plots.allConnections.get() || connection == open.selection.connection.get();
    }

    @Override
    protected Optional<Focus> focusAt(Point2D at) {
        return nearest(at).map(sample -> Focus.of(0, sample.bin().frame()));
    }

    private Optional<Sample> nearest(Point2D to) {
        return placed.stream()
                .filter(place -> to.getY() >= place.top() - TITLE && to.getY() <= place.bottom())
                .flatMap(place -> place.panel().bins().map(bin -> sample(place, bin)))
                .min(Comparator.comparingDouble(sample -> Math.abs(sample.at().getX() - to.getX())
                        + Math.abs(sample.at().getY() - to.getY()) / 4));
    }

    private Sample sample(Placed place, Plot.Bin bin) {
        long value = bin.mark() == Plot.Mark.NONE ? bin.high() : bin.marked();
        return new Sample(place, bin, new Point2D(x(place.panel().time(bin.column() + 0.5)), place.y(value)), value);
    }

    @Override
    protected boolean drawData(GraphicsContext pen, Set<Double> ticks) {
        placed.clear();
        String sequenceName = open.connection(open.selection.connection.get())
                .map(known -> known.transport().delivery().sequenceName())
                .orElse("");
        List<PlotPanel> panels = open.plots.plots.get().stream()
                .flatMap(plot -> PlotPanel.of(plot, sequenceName).stream())
                .toList();
        if (panels.isEmpty()) {
            drawNothing(pen, open.selection.connection.get() == 0 ? "There is no RDMA connection to plot." : "");
            return false;
        }
        double height = Math.max(
                10,
                (getHeight() - FLAGS / 2 - AXIS_HEIGHT - TITLE * panels.size())
                        / (double) Math.max(
                                1,
                                panels.stream()
                                        .filter(panel -> !panel.isEmpty())
                                        .count()));
        double top = FLAGS / 2;
        // The empty ones go first, so that the axis stands under a plot.
        for (PlotPanel panel : panels.stream()
                .sorted(Comparator.comparing(each -> !each.isEmpty()))
                .toList()) {
            pen.setFont(panel.isEmpty() ? SMALL : BOLD);
            text(
                    pen,
                    panel.title()
                            + (panel.isEmpty()
                                    ? ": " + panel.whyEmpty() + (zoom.isZoomed() ? " in this span" : "")
                                    : ""),
                    left,
                    top + TITLE / 2 + 3,
                    TextAlignment.LEFT,
                    panel.isEmpty() ? Ink.MUTED : Ink.TEXT);
            top += TITLE;
            if (!panel.isEmpty()) {
                Placed place = new Placed(panel, panel.scale(), top, top + height);
                placed.add(place);
                drawPanel(pen, place, ticks);
                top += height;
            }
        }
        return true;
    }

    private void drawPanel(GraphicsContext pen, Placed place, Set<Double> ticks) {
        PlotPanel panel = place.panel();
        pen.setFill(ink(Ink.STRIPE));
        pen.fillRect(left, place.top(), span(), place.bottom() - place.top());
        ticks.forEach(x -> rule(pen, x, place.top(), x, place.bottom(), Ink.GRID));
        pen.setFont(SMALL);
        for (long value : place.scale().ticks(Math.max(2, (int) ((place.bottom() - place.top()) / 26)))) {
            rule(pen, left, place.y(value), left + span(), place.y(value), Ink.GRID);
            text(pen, panel.format(value), left - 8, place.y(value), TextAlignment.RIGHT, Ink.MUTED);
        }
        clip(pen, place.top() - 5, place.bottom() + 4);
        for (Side side : panel.sides()) {
            if (!panel.series(side).isEmpty()) {
                pen.setFill(ink(colour(side)));
                switch (panel.plot().measure()) {
                    case READS -> drawLevels(pen, place, side);
                    case THROUGHPUT -> drawBars(pen, place, side);
                    case SEQUENCE, LATENCY -> drawRanges(pen, place, side);
                }
            }
        }
        panel.bins()
                .filter(bin -> bin.mark() != Plot.Mark.NONE)
                .sorted(Comparator.comparing(Plot.Bin::mark))
                .map(bin -> sample(place, bin))
                .forEach(sample -> {
                    pen.setFill(ink(sample.bin().mark() == Plot.Mark.REFUSAL ? Ink.RED : Ink.YELLOW));
                    pen.fillOval(sample.at().getX() - 3.5, sample.at().getY() - 3.5, 7, 7);
                });
        pen.restore();
    }

    private void drawLevels(GraphicsContext pen, Placed place, Side side) {
        Plot.Series series = place.panel().series(side);
        long level = series.before();
        double from = left;
        for (Plot.Bin bin : series.bins()) {
            double x = x(place.panel().time(bin.column()));
            drawLevel(pen, place, from, x, level);
            double peak = place.y(Math.max(level, bin.high()));
            pen.fillRect(x, peak - 1, 1.5, place.y(Math.min(level, bin.low())) - peak + 1.5);
            level = bin.last();
            from = x;
        }
        drawLevel(pen, place, from, left + span(), level);
        if (series.limit() >= 0) {
            boolean onScale = series.limit() <= place.scale().high();
            double y = onScale ? place.y(series.limit()) : place.top();
            if (onScale) {
                pen.setLineDashes(6, 4);
                rule(pen, left, y, left + span(), y, Ink.RED);
                pen.setLineDashes();
            }
            boolean active = side == Side.ACTIVE;
            text(
                    pen,
                    "agreed depth of the " + Words.of(side) + " end: " + series.limit()
                            + (onScale ? "" : ", far above"),
                    active ? left + 6 : left + span() - 6,
                    y + (y - place.top() > 14 ? -8 : 9),
                    active ? TextAlignment.LEFT : TextAlignment.RIGHT,
                    onScale ? Ink.RED : Ink.MUTED);
        }
    }

    private static void drawLevel(GraphicsContext pen, Placed place, double from, double to, long level) {
        pen.fillRect(from, place.y(level) - 1, to - from, 1.5);
        pen.setGlobalAlpha(0.18);
        pen.fillRect(from, place.y(level), to - from, place.bottom() - place.y(level));
        pen.setGlobalAlpha(1);
    }

    /** The two ends share each column. */
    private void drawBars(GraphicsContext pen, Placed place, Side side) {
        double half = side == Side.ACTIVE ? 0 : 0.5;
        for (Plot.Bin bin : place.panel().series(side).bins()) {
            double from = x(place.panel().time(bin.column() + half));
            double top = Math.min(place.bottom() - 1, place.y(bin.high()));
            pen.fillRect(
                    from,
                    top,
                    Math.max(1, x(place.panel().time(bin.column() + half + 0.45)) - from),
                    place.bottom() - top);
        }
    }

    /** A range of latencies is only its ends for certain, so its middle is pale. */
    private void drawRanges(GraphicsContext pen, Placed place, Side side) {
        for (Plot.Bin bin : place.panel().series(side).bins()) {
            double x = x(place.panel().time(bin.column() + 0.5));
            pen.setGlobalAlpha(0.45);
            pen.fillRect(x - 1, place.y(bin.high()), 2, place.y(bin.low()) - place.y(bin.high()));
            pen.setGlobalAlpha(1);
            pen.fillOval(x - 2, place.y(bin.high()) - 2, 4, 4);
            pen.fillOval(x - 2, place.y(bin.low()) - 2, 4, 4);
        }
    }

    @Override
    protected void drawValues(GraphicsContext pen, Point2D at) {
        for (Placed place : placed) {
            List<Reading> lines = new ArrayList<>();
            for (Side side : place.panel().sides()) {
                valueAt(pen, place, side, at.getX()).ifPresent(words -> lines.add(new Reading(colour(side), words)));
            }
            readout(pen, at.getX(), place.top() + 4, lines);
        }
    }

    /** A level holds until it changes. Any other measure has a value only near a sample, which gets a ring. */
    private Optional<String> valueAt(GraphicsContext pen, Placed place, Side side, double x) {
        PlotPanel panel = place.panel();
        Plot.Series series = panel.series(side);
        Optional<Sample> near = series.bins().stream()
                .map(bin -> sample(place, bin))
                .filter(sample -> Math.abs(sample.at().getX() - x) <= REACH)
                .min(Comparator.comparingDouble(sample -> Math.abs(sample.at().getX() - x)));
        if (near.isEmpty()) {
            long level = series.bins().stream()
                    .filter(bin -> panel.time(bin.column()) <= timeAt(x))
                    .reduce((earlier, later) -> later)
                    .map(Plot.Bin::last)
                    .orElse(series.before());
            return panel.plot().measure() == Plot.Measure.READS && !series.isEmpty()
                    ? Optional.of(panel.format(level))
                    : Optional.empty();
        }
        Sample sample = near.get();
        pen.setStroke(ink(Ink.TEXT));
        pen.setLineWidth(1.5);
        pen.strokeOval(sample.at().getX() - 5, sample.at().getY() - 5, 10, 10);
        return Optional.of(panel.format(sample.value())
                + (panel.plot().measure() == Plot.Measure.THROUGHPUT
                        ? ""
                        : ", frame " + sample.bin().frame()));
    }
}
