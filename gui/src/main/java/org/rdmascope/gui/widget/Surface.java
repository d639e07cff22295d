package org.rdmascope.gui.widget;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.geometry.VPos;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;
import javafx.scene.paint.Paint;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;
import org.rdmascope.text.Words;

/** A canvas that fills its place and takes its colours from the style sheet. */
public abstract class Surface extends Region {
    public static final Font MONOSPACED = Font.font("Monospaced", 12);
    public static final Font SMALL = Font.font(11);
    public static final Font BOLD = Font.font(null, FontWeight.BOLD, 12);

    /** Each has a style class, {@code ink-} and its name. */
    public enum Ink {
        PAPER,
        TEXT,
        MUTED,
        GRID,
        STRIPE,
        SELECTION,
        ON_COLOUR,
        BLUE,
        ORANGE,
        GREEN,
        PURPLE,
        YELLOW,
        RED,
        GREY
    }

    private final Canvas canvas = new Canvas();
    private final Map<Ink, Rectangle> swatches = new EnumMap<>(Ink.class);

    protected Surface() {
        canvas.setManaged(false);
        getChildren().add(canvas);
        for (Ink ink : Ink.values()) {
            Rectangle swatch = Nodes.styled(new Rectangle(), "ink-" + Words.of(ink));
            swatch.setManaged(false);
            swatch.fillProperty().subscribe(this::redraw);
            swatches.put(ink, swatch);
            getChildren().add(swatch);
        }
    }

    protected final Paint ink(Ink ink) {
        return Objects.requireNonNull(swatches.get(ink)).getFill();
    }

    public final void redraw() {
        requestLayout();
    }

    protected abstract void draw(GraphicsContext pen);

    protected final void text(GraphicsContext pen, String text, double x, double y, TextAlignment align, Ink ink) {
        pen.setFill(ink(ink));
        pen.setTextAlign(align);
        pen.fillText(text, x, y);
    }

    /** One line of a box of values. */
    public record Reading(Ink ink, String text) {}

    protected static double width(String text, Font font) {
        Text ruler = new Text(text);
        ruler.setFont(font);
        return ruler.getLayoutBounds().getWidth();
    }

    /** The text, cut short to a width. */
    protected static String fitted(String text, Font font, double room) {
        double whole = width(text, font);
        return whole <= room ? text : Nodes.shortened(text, Math.max(1, (int) (text.length() * room / whole) - 1));
    }

    /** A box of values to the right of {@code x}, or to its left where there is no room. */
    protected final void readout(GraphicsContext pen, double x, double top, List<Reading> lines) {
        if (lines.isEmpty()) {
            return;
        }
        double width = Math.min(
                getWidth() - 8,
                lines.stream()
                                .mapToDouble(line -> width(line.text(), SMALL))
                                .max()
                                .orElse(0)
                        + 26);
        double height = 16.0 * lines.size() + 6;
        double from = Math.floor(Math.max(4, x + 10 + width > getWidth() ? x - 10 - width : x + 10)) + 0.5;
        double y = Math.floor(Math.max(0, Math.min(top, getHeight() - height - 2))) + 0.5;
        pen.setFill(ink(Ink.PAPER));
        pen.fillRoundRect(from, y, width, height, 6, 6);
        pen.setStroke(ink(Ink.MUTED));
        pen.setLineWidth(1);
        pen.strokeRoundRect(from, y, width, height, 6, 6);
        pen.setFont(SMALL);
        for (Reading line : lines) {
            pen.setFill(ink(line.ink()));
            pen.fillOval(from + 7, y + 7.5, 7, 7);
            text(pen, fitted(line.text(), SMALL, width - 24), from + 19, y + 11, TextAlignment.LEFT, Ink.TEXT);
            y += 16;
        }
    }

    /** A thin line that falls on whole pixels. */
    protected final void rule(GraphicsContext pen, double x1, double y1, double x2, double y2, Ink ink) {
        pen.setStroke(ink(ink));
        pen.setLineWidth(1);
        pen.strokeLine(Math.floor(x1) + 0.5, Math.floor(y1) + 0.5, Math.floor(x2) + 0.5, Math.floor(y2) + 0.5);
    }

    @Override
    protected final void layoutChildren() {
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        GraphicsContext pen = canvas.getGraphicsContext2D();
        pen.clearRect(0, 0, getWidth(), getHeight());
        pen.save();
        pen.setTextBaseline(VPos.CENTER);
        pen.setFont(SMALL);
        draw(pen);
        pen.restore();
    }
}
