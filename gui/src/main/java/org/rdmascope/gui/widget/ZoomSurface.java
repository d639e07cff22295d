package org.rdmascope.gui.widget;

import java.util.Map;
import java.util.TreeMap;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.gui.model.Zoom;

/** A drawing over a horizontal axis. The wheel zooms, a drag chooses a range, and a drag with another button pans. */
public abstract class ZoomSurface extends Surface {
    protected static final double RIGHT = 18;
    protected static final double AXIS_HEIGHT = 24;
    private static final double SHORTEST_DRAG = 6;

    protected final Zoom zoom;
    protected final double left;

    /** Null while the pointer is elsewhere. */
    protected @Nullable Point2D pointer;

    private double dragStart = Double.NaN;

    /** The height at which the last drag began. */
    protected double dragStartY;

    protected ZoomSurface(Zoom zoom, double left) {
        this.zoom = zoom;
        this.left = left;
        setFocusTraversable(true);
        zoom.shown.subscribe((before, now) -> redraw());
        setOnMouseMoved(this::track);
        setOnMouseExited(event -> {
            pointer = null;
            redraw();
        });
        setOnMousePressed(event -> {
            requestFocus();
            track(event);
            dragStart = event.isPrimaryButtonDown() ? event.getX() : Double.NaN;
            dragStartY = event.getY();
            // A tab pane around it would take the focus, and with it the keys.
            event.consume();
        });
        setOnMouseDragged(event -> {
            if (Double.isNaN(dragStart) && pointer != null) {
                zoom.pan((pointer.getX() - event.getX()) / span());
            }
            track(event);
        });
        setOnMouseReleased(this::released);
        setOnScroll(this::scrolled);
        setOnKeyPressed(this::pressed);
    }

    /** A click with the first button. */
    protected abstract void clicked(Point2D at, boolean twice);

    protected abstract void drawContent(GraphicsContext pen);

    private void track(MouseEvent event) {
        pointer = new Point2D(event.getX(), event.getY());
        redraw();
    }

    private void released(MouseEvent event) {
        double start = dragStart;
        dragStart = Double.NaN;
        if (Math.abs(event.getX() - start) >= SHORTEST_DRAG) {
            Zoom.Interval now = zoom.shown.get();
            dragged(
                    now.at(fraction(Math.min(start, event.getX()))),
                    now.at(fraction(Math.max(start, event.getX()))),
                    event.isShiftDown());
        } else if (!Double.isNaN(start)) {
            clicked(new Point2D(event.getX(), event.getY()), event.getClickCount() == 2);
        }
        redraw();
    }

    protected void dragged(long from, long to, boolean withShift) {
        zoom.show(from, to);
    }

    protected void scrolled(ScrollEvent event) {
        if (Math.abs(event.getDeltaX()) > Math.abs(event.getDeltaY())) {
            zoom.pan(-event.getDeltaX() / 400);
        } else {
            zoom.scale(Math.pow(0.8, event.getDeltaY() / 40), fraction(event.getX()));
        }
        event.consume();
    }

    private void pressed(KeyEvent event) {
        if (event.isShortcutDown() || event.isAltDown()) {
            return;
        }
        switch (event.getCode()) {
            case LEFT -> zoom.pan(-0.1);
            case RIGHT -> zoom.pan(0.1);
            case PLUS, EQUALS, ADD -> zoom.scale(0.5, 0.5);
            case MINUS, SUBTRACT -> zoom.scale(2, 0.5);
            case DIGIT0, HOME -> zoom.reset();
            default -> {
                return;
            }
        }
        event.consume();
    }

    protected final double span() {
        return Math.max(1, getWidth() - left - RIGHT);
    }

    protected final double fraction(double x) {
        return Math.max(0, Math.min(1, (x - left) / span()));
    }

    /** Kept near the screen, since the canvas is slow with huge coordinates. */
    protected final double x(long value) {
        return left + span() * Math.max(-1, Math.min(2, zoom.shown.get().fractionOf(value)));
    }

    /** Until the pen is restored. */
    protected final void clip(GraphicsContext pen, double top, double bottom) {
        pen.save();
        pen.beginPath();
        pen.rect(left - 4, Math.floor(top), Math.ceil(span()) + 8, Math.ceil(bottom - top));
        pen.clip();
    }

    /** The places and labels of a time axis in seconds from {@code zero}. */
    protected final Map<Double, String> timeTicks(long zero) {
        Zoom.Interval shown = zoom.shown.get();
        Ticks ticks = Ticks.between(shown.from() - zero, shown.to() - zero, (int) (span() / 110));
        Map<Double, String> labels = new TreeMap<>();
        ticks.values().forEach(value -> labels.put(x(value + zero), ticks.seconds(value)));
        return labels;
    }

    protected final void drawAxisLabels(GraphicsContext pen, Map<Double, String> labels) {
        pen.setFont(SMALL);
        labels.forEach((x, label) -> text(
                pen,
                label,
                x > getWidth() - 45 ? getWidth() - 4 : x,
                getHeight() - AXIS_HEIGHT / 2,
                x > getWidth() - 45 ? TextAlignment.RIGHT : TextAlignment.CENTER,
                Ink.MUTED));
    }

    @Override
    protected final void draw(GraphicsContext pen) {
        drawContent(pen);
        if (pointer != null && Math.abs(pointer.getX() - dragStart) >= SHORTEST_DRAG) {
            pen.setGlobalAlpha(0.2);
            pen.setFill(ink(Ink.BLUE));
            drawDrag(pen, Math.min(dragStart, pointer.getX()), Math.abs(pointer.getX() - dragStart));
        }
    }

    protected void drawDrag(GraphicsContext pen, double x, double width) {
        pen.fillRect(x, 0, width, getHeight() - AXIS_HEIGHT);
    }

    public final HBox zoomButtons() {
        return Nodes.whole(new HBox(
                Nodes.iconButton(Feather.ZOOM_IN, "Zoom in (wheel, or Shift and drag)", () -> zoom.scale(0.5, 0.5)),
                Nodes.iconButton(Feather.ZOOM_OUT, "Zoom out", () -> zoom.scale(2, 0.5)),
                Nodes.iconButton(Feather.MAXIMIZE, "Show everything", zoom::reset)));
    }

    /** Goes beneath the drawing. */
    public final ScrollBar panBar() {
        ScrollBar bar = new ScrollBar();
        bar.setMax(1);
        zoom.shown.subscribe(shown -> {
            double part = (double) shown.length() / (double) zoom.whole().length();
            bar.setVisible(zoom.isZoomed());
            bar.setVisibleAmount(Math.max(0.03, part));
            bar.setBlockIncrement(part);
            bar.setUnitIncrement(part / 10);
            if (!bar.isPressed() && zoom.isZoomed()) {
                bar.setValue((double) (shown.from() - zoom.whole().from())
                        / (double) Math.max(1, zoom.whole().length() - shown.length()));
            }
        });
        bar.valueProperty().subscribe((before, now) -> {
            if (bar.isPressed()) {
                long length = zoom.shown.get().length();
                long from = zoom.whole().from()
                        + Math.round(now.doubleValue() * (double) (zoom.whole().length() - length));
                zoom.show(from, from + length);
            }
        });
        return bar;
    }
}
