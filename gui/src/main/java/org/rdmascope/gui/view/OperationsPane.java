package org.rdmascope.gui.view;

import java.util.List;
import java.util.Optional;
import javafx.scene.layout.Region;
import org.rdmascope.browse.Evidence;
import org.rdmascope.browse.Row;
import org.rdmascope.gui.widget.TableField;

/** One row for each message. */
final class OperationsPane implements Page {
    private final TablePane table;

    OperationsPane(ViewContext context) {
        table = new TablePane(context, context.open().operations, "This capture has no RDMA operations.");
        List<TableField<Row>> fields = table.fields(
                "connection",
                "from",
                "op",
                "length",
                "key",
                "address",
                "sink_key",
                "invalidates",
                "latency_ns",
                "resent_packets",
                "first_frame",
                "last_frame",
                "status");
        table.table.setFields(fields);
        table.table.styleRows(
                row -> Evidence.hasFailed(row) ? "tone-red" : row.number("resent_packets") > 0 ? "tone-yellow" : "");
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
