package org.rdmascope.gui.view;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.TimeRange;
import org.rdmascope.gui.model.FindingReview;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Reading;
import org.rdmascope.gui.model.Zoom;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.Ticks;
import org.rdmascope.gui.widget.ZoomSurface;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Severity;

/**
 * A drawing over the capture's time. It marks the selected frame and command, the chosen range and the findings, and has a
 * crosshair. A drag chooses the range that the tables show; with Shift it zooms.
 */
public abstract class TimeSurface extends ZoomSurface {
    /** The strip at the top, where the findings are flagged. */
    protected static final double FLAGS = 16;

    private static final double REACH = 6;

    protected final OpenCapture open;

    protected TimeSurface(OpenCapture open, Zoom zoom, double left) {
        super(zoom, left);
        this.open = open;
        open.selection.focus.subscribe(this::redraw);
        open.selection.range.subscribe(this::redraw);
        open.findings.flags.subscribe(this::redraw);
    }

    /** Draws between {@link #FLAGS} and the axis. Returns false if there is nothing to draw on a time axis. */
    protected abstract boolean drawData(GraphicsContext pen, Set<Double> ticks);

    /** The values beside the crosshair. */
    protected abstract void drawValues(GraphicsContext pen, Point2D at);

    /** What a click at a point selects. */
    protected abstract Optional<Focus> focusAt(Point2D at);

    /** Whether findings and the selection of a connection belong here. */
    protected boolean shows(int connection) {
        return true;
    }

    protected final long timeAt(double x) {
        return zoom.shown.get().at(fraction(x));
    }

    @Override
    protected void dragged(long from, long to, boolean withShift) {
        if (withShift) {
            zoom.show(from, to);
        } else {
            open.selection.chooseRange(from, to);
        }
    }

    @Override
    protected void clicked(Point2D at, boolean twice) {
        Optional<FindingReview.Flag> flag = flagAt(at);
        if (flag.isPresent()) {
            open.navigation.showFinding(flag.get().finding());
        } else {
            focusAt(at).ifPresent(focus -> {
                open.selection.choose(focus);
                if (twice) {
                    open.navigation.jumpTo(focus.frame());
                }
            });
        }
    }

    private Stream<FindingReview.Flag> flags() {
        return open.findings.flags.get().stream().filter(flag -> {
            Finding finding = flag.finding().value();
            return finding.connection() == null || shows(finding.connection());
        });
    }

    private Optional<FindingReview.Flag> flagAt(Point2D at) {
        return at.getY() > FLAGS
                ? Optional.empty()
                : flags().filter(flag -> Math.abs(x(flag.time()) - at.getX()) <= REACH)
                        .min(Comparator.comparingDouble(flag -> Math.abs(x(flag.time()) - at.getX())));
    }

    private static Ink colour(FindingReview.Flag flag) {
        return flag.finding().value().severity() == Severity.ERROR ? Ink.RED : Ink.YELLOW;
    }

    protected final void drawNothing(GraphicsContext pen, String why) {
        pen.setFont(Font.font(14));
        text(pen, why, getWidth() / 2, getHeight() / 2, TextAlignment.CENTER, Ink.MUTED);
    }

    @Override
    protected final void drawContent(GraphicsContext pen) {
        long zero = open.capture.store().firstTime();
        Map<Double, String> ticks = timeTicks(zero);
        if (!drawData(pen, ticks.keySet())) {
            return;
        }
        drawAxisLabels(pen, ticks);
        double bottom = getHeight() - AXIS_HEIGHT;
        clip(pen, 0, bottom);
        drawSelection(pen, bottom);
        flags().sorted(Comparator.comparing(flag -> flag.finding().value().severity()))
                .forEach(flag -> {
                    double x = x(flag.time());
                    pen.setFill(ink(colour(flag)));
                    pen.fillPolygon(new double[] {x - 5, x + 5, x}, new double[] {4, 4, FLAGS - 2}, 3);
                });
        pen.restore();
        if (pointer != null && pointer.getX() >= left && pointer.getX() <= left + span()) {
            drawCrosshair(pen, pointer, bottom, zero);
        }
    }

    private void drawSelection(GraphicsContext pen, double bottom) {
        TimeRange range = open.selection.range.get();
        if (range != null) {
            band(pen, range.from(), range.to(), bottom, Ink.BLUE);
            rule(pen, x(range.from()), 0, x(range.from()), bottom, Ink.BLUE);
            rule(pen, x(range.to()), 0, x(range.to()), bottom, Ink.BLUE);
        }
        Focus focus = open.selection.focus.get();
        if (focus.time() == 0 || (focus.connection() != 0 && !shows(focus.connection()))) {
            return;
        }
        Row<CommandResult> command = focus.command();
        Moment completed = command == null ? null : command.value().completed();
        if (command != null && completed != null) {
            band(pen, command.value().sent().time(), completed.time(), bottom, Ink.ORANGE);
        }
        double x = x(focus.time());
        rule(pen, x, FLAGS, x, bottom, Ink.ORANGE);
        pen.setFont(SMALL);
        boolean room = x < left + span() - 100;
        text(
                pen,
                "frame " + focus.frame(),
                x + (room ? 8 : -8),
                FLAGS / 2 + 1,
                room ? TextAlignment.LEFT : TextAlignment.RIGHT,
                Ink.ORANGE);
    }

    private void band(GraphicsContext pen, long from, long to, double bottom, Ink colour) {
        pen.setGlobalAlpha(0.13);
        pen.setFill(ink(colour));
        pen.fillRect(x(from), 0, x(to) - x(from), bottom);
        pen.setGlobalAlpha(1);
    }

    private void drawCrosshair(GraphicsContext pen, Point2D at, double bottom, long zero) {
        rule(pen, at.getX(), FLAGS, at.getX(), bottom, Ink.MUTED);
        String time = Nodes.seconds(timeAt(at.getX()) - zero, zoom.shown.get().length() < 1_000_000 ? 9 : 6) + " s";
        double width = width(time, SMALL) + 12;
        double from = Math.min(at.getX() - width / 2, getWidth() - width);
        pen.setFill(ink(Ink.TEXT));
        pen.fillRoundRect(from, bottom + 3, width, AXIS_HEIGHT - 6, 6, 6);
        pen.setFont(SMALL);
        text(pen, time, from + width / 2, bottom + AXIS_HEIGHT / 2, TextAlignment.CENTER, Ink.PAPER);
        flagAt(at)
                .ifPresentOrElse(
                        flag -> readout(
                                pen,
                                at.getX(),
                                FLAGS,
                                List.of(new Reading(
                                        colour(flag),
                                        flag.finding().value().rule().title() + ", frame " + flag.frame()))),
                        () -> drawValues(pen, at));
    }

    /** Zoom buttons, and one that zooms to the chosen range. */
    public final HBox controls() {
        Button fit = Nodes.named(
                "zoom-range",
                Nodes.iconButton(
                        Feather.CROP,
                        "Zoom to the chosen range",
                        () -> zoom.show(
                                open.selection.range.get().from(),
                                open.selection.range.get().to())));
        fit.disableProperty().bind(open.selection.range.isNull());
        HBox buttons = zoomButtons();
        buttons.getChildren().add(fit);
        return buttons;
    }

    /** Values from {@code low} at the bottom of a panel to {@code high} at its top. */
    protected record Panel(double top, double bottom, double low, double high) {
        double y(double value) {
            return bottom - (value - low) / (high - low) * (bottom - top);
        }
    }

    /** A panel's grid, and its scale on the left. */
    protected final void drawScale(GraphicsContext pen, Panel panel, Set<Double> ticks, LongFunction<String> format) {
        ticks.forEach(x -> rule(pen, x, panel.top(), x, panel.bottom(), Ink.GRID));
        for (long value : Ticks.between((long) panel.low(), (long) panel.high(), Math.max(2, (int)
                        ((panel.bottom() - panel.top()) / 30)))
                .values()) {
            double y = panel.y((double) value);
            rule(pen, left, y, left + span(), y, Ink.GRID);
            text(pen, fitted(format.apply(value), SMALL, left - 10), left - 8, y, TextAlignment.RIGHT, Ink.MUTED);
        }
    }
}
