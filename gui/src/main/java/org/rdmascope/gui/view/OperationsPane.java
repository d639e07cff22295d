package org.rdmascope.gui.view;

import java.util.Optional;
import javafx.scene.layout.Region;
import org.rdmascope.model.OperationResult;

/** One row for each message. */
final class OperationsPane implements Page {
    private final TablePane<OperationResult> table;

    OperationsPane(ViewContext context) {
        table = new TablePane<>(context, context.open().operations, "This capture has no RDMA operations.");
        table.setFields(table.fields(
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
                "status"));
        table.styleRows(row -> row.status() == OperationResult.Status.FAILED
                ? "tone-red"
                : row.resentPackets() > 0 ? "tone-yellow" : "");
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
