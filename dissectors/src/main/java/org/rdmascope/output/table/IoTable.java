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
import static org.rdmascope.output.table.ColumnType.wordOf;

import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandOutcome;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.CommandStep;
import org.rdmascope.model.FrameSet;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.model.Side;

/** One row per upper-protocol command. */
public final class IoTable {
    private static final ColumnType<CommandStep> STEP = new Table.Builder<CommandStep>()
            .extra("step", wordOf(CommandStep.Kind.class), CommandStep::kind)
            .extra("by", wordOf(Side.class), CommandStep::by)
            .extra(
                    "evidence",
                    ColumnType.textOf(() -> List.of("seen", "inferred")),
                    row -> row.isSeen() ? "seen" : "inferred")
            .extra("frame", FRAME, row -> row.isSeen() ? row.first().frame() : null)
            .optional()
            .extra("last_frame", FRAME, row -> row.isSeen() ? row.last().frame() : null)
            .extra("reason", TEXT, CommandStep::reason)
            .extra(
                    "inferred_from",
                    FRAME,
                    row -> row.isSeen() ? null : row.first().frame())
            .extra("key", KEY, CommandStep::key)
            .extra("address", ColumnType.MEMORY_ADDRESS, CommandStep::address)
            .extra("sink_key", KEY, CommandStep::sinkKey)
            .extra("bytes", INTEGER, row -> row.bytes() == 0 ? null : row.bytes())
            .extra("count", INTEGER, row -> row.count() == 1 ? null : row.count())
            .extra(
                    "acknowledged_in",
                    FRAME,
                    row -> row.acknowledged() == null
                            ? null
                            : row.acknowledged().frame())
            .extra("refused", FLAG, row -> row.refused() ? true : null)
            .struct(CommandStep::inWords);

    private static final ColumnType<FrameSet.Run> RUN = new Table.Builder<FrameSet.Run>()
            .extra("first", FRAME, FrameSet.Run::first)
            .extra("last", FRAME, FrameSet.Run::last)
            .struct(FrameSet.Run::words);

    public static final Table<CommandResult> TABLE = new Table.Builder<CommandResult>()
            .shown("connection", "Conn", INTEGER, CommandResult::connection)
            .shown("protocol", "Protocol", ColumnType.PROTOCOL, CommandResult::protocol)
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
            .extra("before_data_ns", DURATION, row -> known(row.beforeData()))
            .extra("data_ns", DURATION, row -> known(row.duringData()))
            .extra("after_data_ns", DURATION, row -> known(row.afterData()))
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
            .extra("id", INTEGER, CommandResult::id)
            .shown("network_ns", "Network", DURATION, row -> share(row, LatencySplit.Party.NETWORK))
            .shown("target_ns", "Target", DURATION, row -> share(row, LatencySplit.Party.TARGET))
            .extra("initiator_ns", DURATION, row -> share(row, LatencySplit.Party.INITIATOR))
            .extra(
                    "target_round_trip_ns",
                    DURATION,
                    row -> row.split() == null ? null : row.split().targetRoundTrip())
            .extra(
                    "initiator_round_trip_ns",
                    DURATION,
                    row -> row.split() == null ? null : row.split().initiatorRoundTrip())
            .extra("waited_ns", DURATION, row -> known(row.waited()))
            .extra("outcome", wordOf(CommandOutcome.class), CommandResult::outcome)
            .extra("purpose", wordOf(CommandPurpose.class), CommandResult::purpose)
            .extra(
                    "status_meaning",
                    TEXT,
                    row -> row.answer() == null ? null : row.answer().meaning())
            .shown("file", "File", TEXT, CommandResult::subject)
            .extra("steps", listOf(STEP), CommandResult::steps)
            .extra("frames", listOf(RUN), row -> row.frames().runs())
            .ranked("io", CommandResult.class, row -> row.sent().frame());

    private IoTable() {}

    private static @Nullable Long share(CommandResult row, LatencySplit.Party party) {
        return row.split() == null ? null : row.split().nanos(party);
    }

    private static @Nullable Long known(OptionalLong nanos) {
        return nanos.isPresent() ? nanos.getAsLong() : null;
    }
}
