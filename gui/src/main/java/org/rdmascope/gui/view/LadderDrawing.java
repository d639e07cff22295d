package org.rdmascope.gui.view;

import java.util.List;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Surface;
import org.rdmascope.model.path.Trail;
import org.rdmascope.output.stats.Ladder;

/** A line for each tap, and a rung for each packet that ends where the taps last saw it. A click goes to its frame. */
final class LadderDrawing extends Surface {
    private static final double ROW = 26;
    private static final double HEAD = 44;
    private static final double MARGIN = 100;
    private final Ladder ladder;

    LadderDrawing(Ladder ladder, OpenCapture open) {
        this.ladder = ladder;
        setMinHeight(HEAD + ROW * ladder.rungs().size() + 8);
        setOnMouseClicked(event -> {
            int row = (int) Math.floor((event.getY() - HEAD) / ROW);
            if (row >= 0 && row < ladder.rungs().size()) {
                ladder.rungs().get(row).stops().stream()
                        .filter(Trail.Stop::isSeen)
                        .findFirst()
                        .ifPresent(stop -> open.navigation.jumpTo(stop.frame()));
            }
        });
    }

    @Override
    protected void draw(GraphicsContext pen) {
        List<String> taps = ladder.taps();
        double step = (getWidth() - 2 * MARGIN) / Math.max(1, taps.size() - 1);
        pen.setFont(BOLD);
        text(pen, ladder.rungs().get(0).from().toString(), 8, 12, TextAlignment.LEFT, Ink.TEXT);
        text(pen, ladder.rungs().get(0).to().toString(), getWidth() - 8, 12, TextAlignment.RIGHT, Ink.TEXT);
        pen.setFont(SMALL);
        for (int i = 0; i < taps.size(); i++) {
            text(
                    pen,
                    fitted(taps.get(i).substring(taps.get(i).lastIndexOf('/') + 1), SMALL, Math.min(step, 2 * MARGIN)),
                    MARGIN + i * step,
                    32,
                    TextAlignment.CENTER,
                    Ink.MUTED);
            rule(pen, MARGIN + i * step, HEAD, MARGIN + i * step, getHeight(), Ink.MUTED);
        }
        double y = HEAD - 6;
        for (Trail trail : ladder.rungs()) {
            y += ROW;
            drawRung(pen, trail, taps, step, y);
        }
    }

    private void drawRung(GraphicsContext pen, Trail trail, List<String> taps, double step, double y) {
        Ink colour = trail.arrived() ? Ink.TEXT : Ink.RED;
        for (Ladder.Span span : Ladder.spans(trail, taps)) {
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
        for (Trail.Stop stop : trail.stops()) {
            int place = taps.indexOf(stop.tap());
            text(
                    pen,
                    Ladder.label(stop),
                    MARGIN + place * step + (place == 0 ? -8 : 8),
                    y - 6,
                    place == 0 ? TextAlignment.RIGHT : TextAlignment.LEFT,
                    colour);
        }
        text(pen, Ladder.label(trail), MARGIN + step / 2, y - 11, TextAlignment.CENTER, colour);
    }
}
