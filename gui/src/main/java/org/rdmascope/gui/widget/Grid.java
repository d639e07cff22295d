package org.rdmascope.gui.widget;

import atlantafx.base.theme.Styles;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.rdmascope.text.Words;

/** A short table inside a page of text. */
public final class Grid extends GridPane {
    /** The columns' widths in percent. */
    public Grid(int... percents) {
        getStyleClass().add("offers");
        for (int percent : percents) {
            ColumnConstraints column = new ColumnConstraints();
            column.setPercentWidth(percent);
            getColumnConstraints().add(column);
        }
    }

    public void heading(String... titles) {
        heading(Stream.of(titles)
                .map(title -> Nodes.paragraph(title, Styles.TEXT_BOLD))
                .toArray(Node[]::new));
    }

    public void heading(Node... cells) {
        row("offer-head", Stream.of(cells));
    }

    /** A name and its values, which may come from packets. */
    public void line(String name, String... values) {
        row(
                "offer-cell",
                Stream.concat(
                        Stream.of(Nodes.paragraph(Words.printable(name), Styles.TEXT_MUTED)),
                        Stream.of(values)
                                .map(value ->
                                        Nodes.paragraph(value.isEmpty() ? "–" : Words.printable(value), "mono"))));
    }

    public void line(Node... cells) {
        row("offer-cell", Stream.of(cells));
    }

    private void row(String style, Stream<? extends Node> cells) {
        addRow(
                getRowCount(),
                cells.map(cell -> Nodes.styled(new VBox(cell), style)).toArray(Node[]::new));
    }
}
