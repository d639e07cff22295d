package org.rdmascope.output.table;

import java.util.Comparator;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;

/** One row per upper-protocol command. */
public final class IoTable {
    public static final Table<Command> TABLE = new Table.Builder<Command>()
            .shown("connection", "Conn", row -> Cell.of(row.connection.id))
            .shown("protocol", "Protocol", row -> Cell.of(row.protocol))
            .extra("from", row -> Cell.of(row.connection.end(row.from).address.toString()))
            .shown("command", "Command", row -> Cell.of(row.name))
            .extra("tag", row -> Cell.of("0x" + Long.toHexString(row.tag)))
            .shown("lun", "LUN", row -> Cell.known(row.unit))
            .shown("lba", "LBA/offset", row -> Cell.known(row.offset))
            .shown("length", "Length", row -> Cell.known(row.length))
            .extra("immediate_bytes", row -> Cell.of(row.immediateBytes))
            .extra("unsolicited_bytes", row -> Cell.of(row.unsolicitedBytes))
            .shown("rdma_bytes", "By RDMA", row -> Cell.of(row.rdmaBytes))
            .extra("rdma_operations", row -> Cell.of(row.rdmaOperations))
            .shown(
                    "keys",
                    "Keys",
                    row -> Cell.list(
                            row.buffers.stream().map(Buffer::key).distinct().toList(), Cell::key))
            .shown("latency_ns", "Latency", row -> Cell.nanos(row.latency()))
            .shown("before_data_ns", "Before data", row -> Cell.nanos(row.beforeData()))
            .shown("data_ns", "Data", row -> Cell.nanos(row.duringData()))
            .shown("after_data_ns", "After data", row -> Cell.nanos(row.afterData()))
            .shown("first_frame", "First", row -> Cell.frame(row.sent.frame()))
            .shown("last_frame", "Last", row -> row.completed == null ? Cell.NULL : Cell.frame(row.completed.frame()))
            .extra("start_ns", row -> Cell.of(row.sent.time()))
            .extra("awaits_event", row -> Cell.of(row.mayStayOpen))
            .extra("aborted", row -> Cell.of(row.aborted))
            .extra(
                    "succeeded",
                    row -> row.status == null || row.status.equals(Command.STATUS_NOT_CAPTURED)
                            ? Cell.NULL
                            : Cell.of(row.succeeded))
            .shown("status", "Status", row -> Cell.of(row.status))
            .named("io");

    public static final Comparator<Command> ORDER = Comparator.comparingLong(row -> row.sent.frame());

    private IoTable() {}
}
