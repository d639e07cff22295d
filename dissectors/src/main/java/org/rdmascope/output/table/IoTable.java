package org.rdmascope.output.table;

import static org.rdmascope.output.table.ColumnType.DURATION;
import static org.rdmascope.output.table.ColumnType.FLAG;
import static org.rdmascope.output.table.ColumnType.FRAME;
import static org.rdmascope.output.table.ColumnType.HEX;
import static org.rdmascope.output.table.ColumnType.HOST;
import static org.rdmascope.output.table.ColumnType.INTEGER;
import static org.rdmascope.output.table.ColumnType.KEY;
import static org.rdmascope.output.table.ColumnType.TEXT;
import static org.rdmascope.output.table.ColumnType.TIME;
import static org.rdmascope.output.table.ColumnType.listOf;

import java.util.Comparator;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandResult;

/** One row per upper-protocol command. */
public final class IoTable {
    public static final Table<CommandResult> TABLE = new Table.Builder<CommandResult>()
            .shown("connection", "Conn", INTEGER, CommandResult::connection)
            .shown("protocol", "Protocol", TEXT, CommandResult::protocol)
            .extra("from", HOST, CommandResult::from)
            .shown("command", "Command", TEXT, CommandResult::name)
            .extra("tag", HEX, row -> "0x" + Long.toHexString(row.tag()))
            .shown("lun", "LUN", INTEGER, CommandResult::unit)
            .shown("lba", "LBA/offset", INTEGER, CommandResult::offset)
            .shown("length", "Length", INTEGER, CommandResult::length)
            .extra("immediate_bytes", INTEGER, CommandResult::immediateBytes)
            .extra("unsolicited_bytes", INTEGER, CommandResult::unsolicitedBytes)
            .shown("rdma_bytes", "By RDMA", INTEGER, CommandResult::rdmaBytes)
            .extra("rdma_operations", INTEGER, CommandResult::rdmaOperations)
            .shown("keys", "Keys", listOf(KEY), CommandResult::keys)
            .shown("latency_ns", "Latency", DURATION, row -> known(row.latency()))
            .shown("before_data_ns", "Before data", DURATION, row -> known(row.beforeData()))
            .shown("data_ns", "Data", DURATION, row -> known(row.duringData()))
            .shown("after_data_ns", "After data", DURATION, row -> known(row.afterData()))
            .shown("first_frame", "First", FRAME, row -> row.sent().frame())
            .shown(
                    "last_frame",
                    "Last",
                    FRAME,
                    row -> row.completed() == null ? null : row.completed().frame())
            .extra("start_ns", TIME, row -> row.sent().time())
            .extra("awaits_event", FLAG, CommandResult::awaitsEvent)
            .extra("aborted", FLAG, CommandResult::aborted)
            .extra("succeeded", FLAG, CommandResult::succeeded)
            .shown("status", "Status", TEXT, CommandResult::status)
            .named(
                    "io",
                    CommandResult.class,
                    Comparator.comparingLong(row -> row.sent().frame()));

    private IoTable() {}

    private static @Nullable Long known(OptionalLong nanos) {
        return nanos.isPresent() ? nanos.getAsLong() : null;
    }
}
