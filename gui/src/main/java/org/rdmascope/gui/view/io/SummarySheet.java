package org.rdmascope.gui.view.io;

import atlantafx.base.theme.Styles;
import javafx.geometry.Pos;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.commands.CommandSummary;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.view.ViewContext;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.model.CommandResult;
import org.rdmascope.output.report.Grid;
import org.rdmascope.output.report.IoStory;
import org.rdmascope.output.stats.IoStatistics;
import org.rdmascope.text.Words;

/** What the report says of the commands, for those that the table shows. */
final class SummarySheet extends StackPane {
    private static final int MOST_GROUPS = 30;

    private final ViewContext context;
    private final VBox sheet;

    SummarySheet(ViewContext context) {
        this.context = context;
        sheet = context.sheet("io-figures");
        getChildren().add(sheet);
        context.open().overview.summary.subscribe(this::show);
    }

    private void show(@Nullable CommandSummary summary) {
        if (summary == null || summary.figures().all().count() == 0) {
            sheet.getChildren()
                    .setAll(Nodes.label(
                            summary == null ? "Summing up…" : "There are no commands to sum up.", Styles.TEXT_MUTED));
            return;
        }
        IoStatistics figures = summary.figures();
        sheet.getChildren().setAll(context.lines(IoStory.summary(figures)));
        if (figures.workload().splitCount() > 0) {
            Label whose = Nodes.label(
                    figures.workload().equals(figures.all()) ? "All commands" : "Reads and writes", Styles.TEXT_MUTED);
            sheet.getChildren().add(0, Nodes.row(Nodes.whole(whose), Nodes.growing(new PartyBar(figures.workload()))));
        }
        sheet.getChildren().add(table("io-by-command", IoStory.byTimeTaken(figures, MOST_GROUPS)));
        if (!summary.slowest().isEmpty()) {
            sheet.getChildren().add(slowest(summary));
        }
    }

    /** Each name leads to its command. */
    private GridPane slowest(CommandSummary summary) {
        OpenCapture open = context.open();
        GridPane table = table(
                "io-slowest",
                IoStory.slowest(summary.figures(), summary.slowest().size()));
        table.getChildren().removeIf(cell -> GridPane.getColumnIndex(cell) == 0 && GridPane.getRowIndex(cell) > 0);
        int line = 1;
        for (Row<CommandResult> row : summary.slowest()) {
            Hyperlink link = Nodes.link(
                    Words.printable(row.value().name()), () -> open.navigation.show(View.IO, Focus.ofCommand(row)));
            link.setMnemonicParsing(false);
            table.add(Nodes.styled(new HBox(Nodes.whole(link)), "figure"), 0, line++);
        }
        return table;
    }

    private static GridPane table(String id, Grid grid) {
        GridPane table = Nodes.named(id, new GridPane());
        for (int column = 0; column < grid.headings().size(); column++) {
            Grid.Heading heading = grid.headings().get(column);
            table.add(Nodes.styled(cell(heading.text(), heading), "figure-head"), column, 0);
            for (int line = 0; line < grid.rows().size(); line++) {
                table.add(cell(grid.rows().get(line).get(column), heading), column, line + 1);
            }
        }
        return table;
    }

    private static Label cell(String text, Grid.Heading heading) {
        Label cell = Nodes.label(Words.printable(text), "figure");
        cell.setMaxSize(Double.MAX_VALUE, Double.MAX_VALUE);
        cell.setAlignment(heading.numeric() ? Pos.CENTER_RIGHT : Pos.CENTER_LEFT);
        GridPane.setHgrow(cell, Priority.SOMETIMES);
        return heading.numeric() ? Nodes.whole(cell) : cell;
    }
}
