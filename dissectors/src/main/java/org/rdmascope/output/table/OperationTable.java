package org.rdmascope.output.table;

import static org.rdmascope.output.table.ColumnType.DURATION;
import static org.rdmascope.output.table.ColumnType.FLAG;
import static org.rdmascope.output.table.ColumnType.FRAME;
import static org.rdmascope.output.table.ColumnType.HEX;
import static org.rdmascope.output.table.ColumnType.HOST;
import static org.rdmascope.output.table.ColumnType.INTEGER;
import static org.rdmascope.output.table.ColumnType.KEY;
import static org.rdmascope.output.table.ColumnType.MEMORY_ADDRESS;
import static org.rdmascope.output.table.ColumnType.TIME;
import static org.rdmascope.output.table.ColumnType.wordOf;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult;
import org.rdmascope.model.Side;
import org.rdmascope.text.Hex;

/** One row per message, however often it was retransmitted. */
public final class OperationTable {
    public static final Table<OperationResult> TABLE = new Table.Builder<OperationResult>()
            .shown("connection", "Conn", INTEGER, OperationResult::connection)
            .shown("from", "From", HOST, OperationResult::from)
            .extra("side", wordOf(Side.class), OperationResult::side)
            .shown("op", "Operation", wordOf(OperationKind.class), OperationResult::kind)
            .shown("length", "Length", INTEGER, OperationResult::length)
            .shown("key", "Key", KEY, OperationResult::key)
            .shown("address", "Address", MEMORY_ADDRESS, OperationResult::address)
            .shown("sink_key", "Sink key", KEY, OperationResult::sinkKey)
            .shown("invalidates", "Invalidates", KEY, OperationResult::invalidates)
            .extra("immediate", HEX, OperationTable::immediate)
            .extra("sequence", INTEGER, OperationResult::sequence)
            .extra("ready_to_receive", FLAG, OperationResult::readyToReceive)
            .shown("status", "Status", wordOf(OperationResult.Status.class), OperationResult::status)
            .shown("resent_packets", "Resent", INTEGER, OperationResult::resentPackets)
            .shown("first_frame", "First", FRAME, row -> row.first().frame())
            .shown("last_frame", "Last", FRAME, row -> row.last().frame())
            .extra("response_frame", FRAME, OperationResult::responseFrame)
            .extra("start_ns", TIME, row -> row.first().time())
            .shown("latency_ns", "Latency", DURATION, OperationResult::latency)
            .extra("to", HOST, OperationResult::to)
            .extra("qp", ColumnType.QP, OperationResult::qp)
            .extra("bytes_seen", INTEGER, OperationResult::bytesSeen)
            .ranked("operations", OperationResult.class, row -> row.first().frame());

    private OperationTable() {}

    private static @Nullable String immediate(OperationResult operation) {
        Long value = operation.immediate();
        return value == null
                ? null
                : operation.transport().immediateBytes() == Long.BYTES ? Hex.address(value) : Hex.key(value);
    }
}
