package org.rdmascope.gui.view;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.shape.StrokeLineCap;
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.plot.IoGraph;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Reading;
import org.rdmascope.gui.model.Zoom;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.text.Words;

/** The I/O graph's curves, in one panel for each unit. */
final class GraphPlot extends TimeSurface {
    static final List<Ink> INKS = List.of(Ink.BLUE, Ink.PURPLE, Ink.GREEN, Ink.YELLOW, Ink.RED, Ink.GREY);

    private static final double GAP = 18;

    GraphPlot(OpenCapture open) {
        super(open, open.time, 110);
        open.graphing.graph.subscribe(this::redraw);
    }

    private static String format(IoGraph.Unit unit, double value) {
        return switch (unit) {
            case PACKETS_PER_SECOND ->
                (value < 100 ? Words.rounded(value) : Nodes.number(Math.round(value))) + " packets/s";
            case BITS_PER_SECOND -> Words.rate(Math.round(value));
            case NANOS -> Words.duration(Math.round(value));
            case NUMBER -> Math.abs(value) < 100 ? Words.rounded(value) : String.format(Locale.ROOT, "%,.0f", value);
        };
    }

    @Override
    protected boolean drawData(GraphicsContext pen, Set<Double> ticks) {
        IoGraph graph = open.graphing.graph.get();
        if (graph == null) {
            drawNothing(pen, open.graphing.curves.isEmpty() ? "Add a curve to plot." : "");
            return false;
        }
        List<IoGraph.Unit> units =
                graph.series().stream().map(IoGraph.Series::unit).distinct().toList();
        double height = (getHeight() - AXIS_HEIGHT - FLAGS) / units.size();
        for (IoGraph.Unit unit : units) {
            List<IoGraph.Series> shown = graph.series().stream()
                    .filter(series -> series.unit() == unit)
                    .toList();
            DoubleSummaryStatistics values = shown.stream()
                    .flatMapToDouble(series -> inView(graph).mapToDouble(series::at))
                    .filter(Double::isFinite)
                    .summaryStatistics();
            double bottom = FLAGS + height * (units.indexOf(unit) + 1);
            Panel panel = new Panel(
                    bottom - height + GAP, bottom, Math.min(0, values.getMin()), Math.max(1, 1.05 * values.getMax()));
            drawScale(
                    pen,
                    panel,
                    ticks,
                    value -> unit == IoGraph.Unit.PACKETS_PER_SECOND
                            ? Nodes.number(value) + "/s"
                            : format(unit, (double) value));
            clip(pen, panel.top() - 4, bottom + 4);
            shown.forEach(series -> drawCurve(pen, graph, series, panel));
            pen.restore();
        }
        return true;
    }

    /** With one more on each side, so that the lines reach the edges. */
    private IntStream inView(IoGraph graph) {
        Zoom.Interval shown = zoom.shown.get();
        return IntStream.range(0, graph.intervals())
                .filter(index -> graph.startOf(index + 2) >= shown.from() && graph.startOf(index - 1) <= shown.to());
    }

    /** It breaks where an interval has no value, and a value with no neighbour is a dot. */
    private void drawCurve(GraphicsContext pen, IoGraph graph, IoGraph.Series series, Panel panel) {
        Ink colour = INKS.get(graph.series().indexOf(series));
        pen.setStroke(ink(colour));
        pen.setFill(ink(colour));
        pen.setLineWidth(1.5);
        pen.setLineCap(StrokeLineCap.ROUND);
        inView(graph).filter(index -> !Double.isNaN(series.at(index))).forEach(index -> {
            double y = panel.y(series.at(index));
            double from = x(graph.startOf(index));
            double to = x(graph.startOf(index + 1));
            if (index + 1 < graph.intervals() && !Double.isNaN(series.at(index + 1))) {
                pen.strokeLine(to, y, to, panel.y(series.at(index + 1)));
            } else if (to - from < 4 && (index == 0 || Double.isNaN(series.at(index - 1)))) {
                pen.fillOval((from + to) / 2 - 2, y - 2, 4, 4);
            }
            pen.strokeLine(from, y, to, y);
        });
    }

    @Override
    protected void drawValues(GraphicsContext pen, Point2D at) {
        IoGraph graph = open.graphing.graph.get();
        long index = Math.floorDiv(timeAt(at.getX()) - graph.start(), graph.interval());
        List<Reading> lines = new ArrayList<>();
        for (IoGraph.Series series : graph.series()) {
            double value = index < 0 || index >= graph.intervals() ? Double.NaN : series.at((int) index);
            lines.add(new Reading(INKS.get(lines.size()), Double.isNaN(value) ? "none" : format(series.unit(), value)));
        }
        readout(pen, at.getX(), at.getY(), lines);
    }

    @Override
    protected Optional<Focus> focusAt(Point2D at) {
        return Optional.empty();
    }
}
