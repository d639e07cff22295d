package org.rdmascope.gui.view;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import org.rdmascope.browse.Evidence;
import org.rdmascope.browse.Row;
import org.rdmascope.gui.model.ResultTable;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.TableField;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.text.Words;

/** The I/O table, with a bar of each command's waits. The bars share the scale of the slowest command in view. */
final class CommandsPane implements Page {
    private static final double BAR_WIDTH = 140;
    private static final String LATENCY = "latency_ns";

    static final Map<LatencySplit.Party, String> COLOURS = Collections.unmodifiableMap(new EnumMap<>(Map.of(
            LatencySplit.Party.NETWORK,
            "blue",
            LatencySplit.Party.TARGET,
            "purple",
            LatencySplit.Party.INITIATOR,
            "green")));

    private final TablePane<CommandResult> table;
    private final ResultTable<CommandResult> model;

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
        COLOURS.forEach((party, colour) -> table.addToBar(Legend.entry(colour, Words.of(party))));
        table.addToBar(Legend.entry("grey", "unknown"));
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
            COLOURS.forEach((party, colour) ->
                    bar.getChildren().add(segment((double) split.nanos(party) * scale, colour)));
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
        return table;
    }

    @Override
    public Optional<TablePane<?>> table() {
        return Optional.of(table);
    }
}
