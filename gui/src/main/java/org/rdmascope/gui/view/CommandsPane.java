package org.rdmascope.gui.view;

import java.util.List;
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

/** The I/O table, with a bar of each command's phases. The bars share the scale of the slowest command in view. */
final class CommandsPane implements Page {
    private static final double BAR_WIDTH = 140;
    private static final String LATENCY = "latency_ns";

    private record Phase(CommandResult.Phase phase, String colour, String meaning) {}

    private static final List<Phase> PHASES = List.of(
            new Phase(CommandResult.Phase.BEFORE_DATA, "blue", "before data"),
            new Phase(CommandResult.Phase.DATA, "green", "data"),
            new Phase(CommandResult.Phase.AFTER_DATA, "purple", "after data"));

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
        fields.add(new TableField<Row<CommandResult>>("phases", "Phases", row -> "")
                .drawn(BAR_WIDTH, row -> bar(row.value())));
        fields.addAll(table.fields(
                "before_data_ns", "data_ns", "after_data_ns", "keys", "first_frame", "last_frame", "status"));
        table.setFields(fields);
        table.table.onHeadingClick(key -> model.cycleSort(key.equals("phases") ? LATENCY : key));
        table.styleRows(row -> row.hasFailed() ? "tone-red" : Evidence.isOverdue(row) ? "tone-yellow" : "");
        PHASES.forEach(phase -> table.addToBar(Legend.entry(phase.colour(), phase.meaning())));
        table.addToBar(Legend.entry("grey", "no RDMA transfer"));
    }

    private Node bar(CommandResult command) {
        double scale = BAR_WIDTH
                / (double) Math.max(
                        1,
                        model.window.shown.get().rows().stream()
                                .mapToLong(each -> each.value().latency().orElse(0))
                                .max()
                                .orElse(1));
        HBox bar = Nodes.styled(new HBox(), "phases");
        if (command.duringData().isPresent()) {
            PHASES.forEach(phase -> bar.getChildren()
                    .add(segment((double) command.timeIn(phase.phase()).orElse(0) * scale, phase.colour())));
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
