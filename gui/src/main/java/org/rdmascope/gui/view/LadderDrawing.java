package org.rdmascope.gui.view;

import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Orientation;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.ScrollBar;
import javafx.scene.text.TextAlignment;
import org.rdmascope.browse.Focus;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Surface;
import org.rdmascope.model.path.Trail;
import org.rdmascope.output.stats.Ladder;
import org.rdmascope.text.ShortPath;
import org.rdmascope.text.Words;

/** A line for each tap, and a rung for each packet that ends where the taps last saw it. It draws only the rungs in view. */
final class LadderDrawing extends Surface {
    private static final double ROW = 28;
    private static final double HEAD = 44;
    private static final double MARGIN = 100;
    /** How many rungs stand above one that is brought into view. */
    private static final int LEAD = 2;

    final ScrollBar bar = new ScrollBar();

    private final OpenCapture open;
    private Ladder ladder = Ladder.EMPTY;
    private List<String> taps = List.of();

    LadderDrawing(OpenCapture open) {
        this.open = open;
        bar.setOrientation(Orientation.VERTICAL);
        bar.valueProperty().subscribe(this::redraw);
        heightProperty().subscribe(this::fit);
        open.selection.focus.subscribe(this::redraw);
        setOnScroll(event -> scrollTo(bar.getValue() - event.getDeltaY() / ROW));
        setOnMouseClicked(event -> {
            int place = first() + (int) Math.floor((event.getY() - HEAD) / ROW);
            if (event.getY() >= HEAD && place < ladder.rungs().size()) {
                open.navigation.jumpTo(frameOf(place));
            }
        });
    }

    /** It starts at the first packet that came to harm. */
    void show(Ladder next) {
        ladder = next;
        taps = next.taps();
        fit();
        scrollTo(mishaps().findFirst().orElse(0) - LEAD);
        redraw();
    }

    /** Selects the next packet that came to harm, or the one before, and starts again at the end. */
    void step(int direction) {
        int[] places = mishaps().toArray();
        int now = IntStream.range(0, places.length)
                .filter(i -> isSelected(ladder.rungs().get(places[i])))
                .findFirst()
                .orElse(direction > 0 ? -1 : 0);
        if (places.length > 0) {
            int place = places[Math.floorMod(now + direction, places.length)];
            open.selection.choose(Focus.of(0, frameOf(place)));
            scrollTo(place - LEAD);
        }
    }

    private IntStream mishaps() {
        return IntStream.range(0, ladder.rungs().size())
                .filter(place -> ladder.rungs().get(place).mishap() != null);
    }

    private long frameOf(int place) {
        return ladder.rungs().get(place).trail().firstSeen().frame();
    }

    private boolean isSelected(Ladder.Rung rung) {
        return rung.trail().stops().stream()
                .anyMatch(stop -> stop.isSeen()
                        && stop.frame() == open.selection.focus.get().frame());
    }

    private int first() {
        return (int) Math.round(bar.getValue());
    }

    private int room() {
        return Math.max(1, (int) ((getHeight() - HEAD) / ROW));
    }

    private void fit() {
        int hidden = Math.max(0, ladder.rungs().size() - room());
        bar.setMax(hidden);
        bar.setVisibleAmount(hidden
                * Math.max(0.04, (double) room() / Math.max(1, ladder.rungs().size())));
        bar.setBlockIncrement(room());
        bar.setVisible(hidden > 0);
        scrollTo(bar.getValue());
    }

    private void scrollTo(double place) {
        bar.setValue(Math.max(0, Math.min(bar.getMax(), place)));
    }

    @Override
    protected void draw(GraphicsContext pen) {
        if (ladder.rungs().isEmpty()) {
            return;
        }
        double step = (getWidth() - 2 * MARGIN) / Math.max(1, taps.size() - 1);
        for (int line = 0; line <= room() && first() + line < ladder.rungs().size(); line++) {
            drawRung(pen, ladder.rungs().get(first() + line), step, HEAD + line * ROW);
        }
        pen.setFont(BOLD);
        text(pen, ladder.first().from().toString(), 8, 12, TextAlignment.LEFT, Ink.TEXT);
        text(pen, ladder.first().to().toString(), getWidth() - 8, 12, TextAlignment.RIGHT, Ink.TEXT);
        pen.setFont(SMALL);
        for (int i = 0; i < taps.size(); i++) {
            text(
                    pen,
                    fitted(Words.printable(ShortPath.of(taps.get(i), taps)), SMALL, Math.min(step, 2 * MARGIN)),
                    MARGIN + i * step,
                    32,
                    TextAlignment.CENTER,
                    Ink.MUTED);
            rule(pen, MARGIN + i * step, HEAD, MARGIN + i * step, getHeight(), Ink.MUTED);
        }
    }

    private void drawRung(GraphicsContext pen, Ladder.Rung rung, double step, double top) {
        if (isSelected(rung)) {
            pen.setFill(ink(Ink.SELECTION));
            pen.fillRect(0, top, getWidth(), ROW);
        }
        if (rung.afterGap()) {
            pen.setLineDashes(4, 4);
            rule(pen, 0, top, getWidth(), top, Ink.MUTED);
            pen.setLineDashes();
        }
        double y = top + ROW - 8;
        Ink colour = rung.isLoss() ? Ink.RED : rung.mishap() != null ? Ink.ORANGE : Ink.TEXT;
        for (Ladder.Span span : Ladder.spans(rung, taps)) {
            double end = MARGIN + span.to() * step;
            double back = span.to() > span.from() ? -8 : 8;
            rule(pen, MARGIN + span.from() * step, y, end, y, colour);
            if (span.ends()) {
                rule(pen, end - 4, y - 4, end + 4, y + 4, colour);
                rule(pen, end - 4, y + 4, end + 4, y - 4, colour);
            } else {
                pen.setFill(ink(colour));
                pen.fillPolygon(new double[] {end, end + back, end + back}, new double[] {y, y - 4, y + 4}, 3);
            }
        }
        for (Trail.Stop stop : rung.trail().stops()) {
            int place = taps.indexOf(stop.tap());
            text(
                    pen,
                    Ladder.label(stop),
                    MARGIN + place * step + (place == 0 ? -8 : 8),
                    y - 6,
                    place == 0 ? TextAlignment.RIGHT : TextAlignment.LEFT,
                    colour);
        }
        text(pen, fitted(rung.label(), SMALL, step - 8), MARGIN + step / 2, y - 12, TextAlignment.CENTER, colour);
    }
}
