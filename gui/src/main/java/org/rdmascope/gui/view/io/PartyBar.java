package org.rdmascope.gui.view.io;

import java.util.stream.Stream;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.rdmascope.gui.widget.Surface;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.output.stats.CommandGroup;
import org.rdmascope.text.Words;

/** One bar, shared out among the parties by the time that they took. */
final class PartyBar extends Surface {
    private static final double HEIGHT = 20;

    private final CommandGroup commands;

    PartyBar(CommandGroup commands) {
        this.commands = commands;
        setMinSize(0, HEIGHT);
        setPrefHeight(HEIGHT);
        setMaxHeight(HEIGHT);
    }

    @Override
    protected void draw(GraphicsContext pen) {
        double total = (double) Stream.of(LatencySplit.Party.values())
                .mapToLong(commands::meanNanos)
                .sum();
        if (total == 0) {
            text(pen, "unknown", 0, HEIGHT / 2, TextAlignment.LEFT, Ink.MUTED);
            return;
        }
        double x = 0;
        for (LatencySplit.Party party : LatencySplit.Party.values()) {
            double share = (double) commands.meanNanos(party) / total;
            double width = share * getWidth();
            pen.setFill(ink(Waterfall.colour(party)));
            pen.fillRect(x, 0, width, HEIGHT);
            String words = Words.of(party) + " " + Words.percent(share);
            if (width(words, SMALL) + 6 < width) {
                text(pen, words, x + width / 2, HEIGHT / 2, TextAlignment.CENTER, Ink.ON_COLOUR);
            }
            x += width;
        }
    }
}
