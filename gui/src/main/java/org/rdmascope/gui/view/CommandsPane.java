package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.rdmascope.browse.Evidence;
import org.rdmascope.browse.Row;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.ResultTable;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.TableField;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.output.report.CommandStory;
import org.rdmascope.text.Words;

/** The I/O table, with a bar of each command's waits. The bars share the scale of the slowest command in view. */
final class CommandsPane implements Page {
    private static final double BAR_WIDTH = 140;
    private static final String LATENCY = "latency_ns";

    private final TablePane<CommandResult> table;
    private final ResultTable<CommandResult> model;
    private final SplitPane root;

    CommandsPane(ViewContext context) {
        model = context.open().io;
        table = new TablePane<>(
                context,
                model,
                "This capture has no commands of a storage or file protocol. Its messages are under Operations.");
        List<TableField<Row<CommandResult>>> fields =
                table.fields("connection", "protocol", "command", "lun", "lba", "length", LATENCY);
        fields.add(new TableField<Row<CommandResult>>("phases", "Whose time", row -> "")
                .drawn(BAR_WIDTH, row -> bar(row.value())));
        fields.addAll(table.fields("network_ns", "target_ns", "keys", "first_frame", "last_frame", "status", "file"));
        table.setFields(fields);
        table.table.onHeadingClick(key -> model.cycleSort(key.equals("phases") ? LATENCY : key));
        table.styleRows(row -> row.hasFailed() ? "tone-red" : Evidence.isOverdue(row) ? "tone-yellow" : "");
        for (LatencySplit.Party party : LatencySplit.Party.values()) {
            table.addToBar(Legend.entry(Words.of(Waterfall.colour(party)), Words.of(party)));
        }
        table.addToBar(Legend.entry("grey", "unknown"));
        root = context.split("io", Orientation.VERTICAL, 0.45, table, Nodes.scrolling(whole(context)));
    }

    private VBox whole(ViewContext context) {
        OpenCapture open = context.open();
        VBox sheet = context.sheet("command");
        Waterfall waterfall = Nodes.named("waterfall", new Waterfall(open));
        model.selected.subscribe(row -> {
            sheet.getChildren().clear();
            if (row != null) {
                waterfall.show(row.value());
                sheet.getChildren()
                        .addAll(
                                Nodes.row(
                                        Nodes.label(Words.printable(CommandStory.heading(row.value())), Styles.TITLE_4),
                                        Nodes.spacer(),
                                        Ways.frames(open, model),
                                        Ways.button(open, model, View.KEYS),
                                        Ways.button(open, model, View.SEQUENCE),
                                        Ways.button(open, model, View.PLOTS)),
                                context.lines(CommandStory.lines(row.value())),
                                waterfall);
            }
        });
        return sheet;
    }

    private Node bar(CommandResult command) {
        double scale = BAR_WIDTH
                / (double) Math.max(
                        1,
                        model.window.shown.get().rows().stream()
                                .mapToLong(each -> each.value().countedLatency().orElse(0))
                                .max()
                                .orElse(1));
        HBox bar = Nodes.styled(new HBox(), "phases");
        LatencySplit split = command.split();
        if (split != null) {
            for (LatencySplit.Party party : LatencySplit.Party.values()) {
                bar.getChildren().add(segment((double) split.nanos(party) * scale, Words.of(Waterfall.colour(party))));
            }
        } else {
            command.latency().ifPresent(latency -> bar.getChildren().add(segment((double) latency * scale, "grey")));
        }
        return bar;
    }

    private static Node segment(double width, String colour) {
        return Nodes.styled(
                new Rectangle(width <= 0 ? 0 : Math.max(1, Math.min(BAR_WIDTH, Math.floor(width))), 11),
                "ink-" + colour);
    }

    @Override
    public Region node() {
        return root;
    }

    @Override
    public Optional<TablePane<?>> table() {
        return Optional.of(table);
    }
}
