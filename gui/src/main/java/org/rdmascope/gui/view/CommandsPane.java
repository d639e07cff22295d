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

/** The I/O table, with a bar of each command's phases. The bars share the scale of the slowest command in view. */
final class CommandsPane implements Page {
    private static final double BAR_WIDTH = 140;
    private static final String LATENCY = "latency_ns";

    private record Phase(String key, String colour, String meaning) {}

    private static final List<Phase> PHASES = List.of(
            new Phase("before_data_ns", "blue", "before data"),
            new Phase("data_ns", "green", "data"),
            new Phase("after_data_ns", "purple", "after data"));

    private final TablePane table;
    private final ResultTable model;

    CommandsPane(ViewContext context) {
        model = context.open().io;
        table = new TablePane(
                context,
                model,
                "This capture has no commands of a storage or file protocol. Its messages are under Operations.");
        List<TableField<Row>> fields =
                table.fields("connection", "protocol", "command", "lun", "lba", "length", LATENCY);
        fields.add(new TableField<Row>("phases", "Phases", row -> "").drawn(BAR_WIDTH, this::bar));
        fields.addAll(table.fields(
                "before_data_ns", "data_ns", "after_data_ns", "keys", "first_frame", "last_frame", "status"));
        table.table.setFields(fields);
        table.table.onHeadingClick(key -> model.cycleSort(key.equals("phases") ? LATENCY : key));
        table.table.styleRows(
                row -> Evidence.hasFailed(row) ? "tone-red" : Evidence.isOverdue(row) ? "tone-yellow" : "");
        PHASES.forEach(phase -> table.addToBar(Legend.entry(phase.colour(), phase.meaning())));
        table.addToBar(Legend.entry("grey", "no RDMA transfer"));
    }

    private Node bar(Row row) {
        double scale = BAR_WIDTH
                / (double) Math.max(
                        1,
                        model.window.shown.get().rows().stream()
                                .mapToLong(each -> each.number(LATENCY))
                                .max()
                                .orElse(1));
        HBox bar = Nodes.styled(new HBox(), "phases");
        if (row.has("data_ns")) {
            PHASES.forEach(phase ->
                    bar.getChildren().add(segment((double) row.number(phase.key()) * scale, phase.colour())));
        } else if (row.has(LATENCY)) {
            bar.getChildren().add(segment((double) row.number(LATENCY) * scale, "grey"));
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
    public Optional<TablePane> table() {
        return Optional.of(table);
    }
}
