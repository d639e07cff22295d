package org.rdmascope.gui.view.io;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Surface;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.CommandStep;
import org.rdmascope.model.FrameSet;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.output.report.CommandStory;
import org.rdmascope.text.Words;

/** One command, whole: a line for each of its steps and each of its waits, on the command's own time. */
final class Waterfall extends Surface {
    private static final double ROW = 21;
    private static final double TOP = 6;
    private static final double WORDS = 470;
    private static final double MARGIN = 16;

    /** @param frame 0 for a wait */
    private record Bar(long from, long to, Ink ink, boolean seen, String who, String what, long frame) {}

    private List<Bar> bars = List.of();
    private long start;
    private long length = 1;

    Waterfall(OpenCapture open) {
        setOnMouseClicked(event -> {
            int row = (int) ((event.getY() - TOP) / ROW);
            if (row < bars.size() && bars.get(row).frame() != 0) {
                open.selection.choose(
                        open.selection.focus.get().movedTo(bars.get(row).frame()));
                if (event.getClickCount() == 2) {
                    open.navigation.jumpTo(bars.get(row).frame());
                }
            }
        });
    }

    static Ink colour(LatencySplit.Party party) {
        return switch (party) {
            case NETWORK -> Ink.BLUE;
            case TARGET -> Ink.PURPLE;
            case INITIATOR -> Ink.GREEN;
        };
    }

    void show(CommandResult command) {
        List<Bar> all = new ArrayList<>();
        for (CommandStep step : command.steps()) {
            String frames = step.isSeen()
                    ? "  #" + new FrameSet.Run(step.first().frame(), step.last().frame()).words()
                    : "";
            all.add(new Bar(
                    step.first().time(),
                    step.last().time(),
                    step.refused() ? Ink.RED : Ink.GREY,
                    step.isSeen(),
                    CommandStory.actor(command, step),
                    CommandStory.words(step) + frames,
                    step.first().frame()));
        }
        for (LatencySplit.Wait wait : command.split() == null
                ? List.<LatencySplit.Wait>of()
                : command.split().waits()) {
            all.add(new Bar(
                    wait.from(),
                    wait.to(),
                    colour(wait.party()),
                    true,
                    Words.of(wait.party()),
                    Words.duration(wait.nanos()) + ": " + wait.reason().words(),
                    0));
        }
        all.sort(Comparator.comparingLong(Bar::from));
        bars = all;
        start = command.sent().time();
        length = Math.max(1, command.ended().time() - start);
        setMinHeight(2 * TOP + ROW * bars.size());
        redraw();
    }

    private double x(long time) {
        return WORDS
                + (getWidth() - WORDS - MARGIN) * Math.max(0, Math.min(1, (double) (time - start) / (double) length));
    }

    @Override
    protected void draw(GraphicsContext pen) {
        for (int row = 0; row < bars.size(); row++) {
            Bar bar = bars.get(row);
            double middle = TOP + ROW * (row + 0.5);
            if (row % 2 == 0) {
                pen.setFill(ink(Ink.STRIPE));
                pen.fillRect(0, middle - ROW / 2, getWidth(), ROW);
            }
            text(pen, Words.duration(bar.from() - start), 58, middle, TextAlignment.RIGHT, Ink.MUTED);
            text(pen, bar.who(), 70, middle, TextAlignment.LEFT, bar.frame() == 0 ? bar.ink() : Ink.MUTED);
            text(
                    pen,
                    fitted(bar.what(), SMALL, WORDS - 140),
                    130,
                    middle,
                    TextAlignment.LEFT,
                    bar.seen() ? Ink.TEXT : Ink.MUTED);
            double width = Math.max(bar.seen() ? 3 : 8, x(bar.to()) - x(bar.from()));
            if (bar.seen()) {
                pen.setFill(ink(bar.ink()));
                pen.fillRect(x(bar.from()), middle - 5, width, 10);
            } else {
                pen.setStroke(ink(bar.ink()));
                pen.setLineDashes(2, 2);
                pen.strokeRect(x(bar.from()), middle - 5, width, 10);
                pen.setLineDashes();
            }
        }
    }
}
