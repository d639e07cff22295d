package org.rdmascope.output.table;

import java.util.Comparator;
import org.rdmascope.model.Transport;
import org.rdmascope.text.Hex;
import org.rdmascope.transport.event.Operation;

/** One row per message, however often it was retransmitted. */
public final class OperationTable {
    public static final Table<Operation> TABLE = new Table.Builder<Operation>()
            .shown("connection", "Conn", row -> Cell.of(row.connection.id))
            .shown(
                    "from",
                    "From",
                    row -> Cell.of(row.connection.end(row.from).address.toString()))
            .extra("side", row -> Cell.word(row.from))
            .shown("op", "Operation", row -> Cell.of(row.kind.word()))
            .shown("length", "Length", row -> Cell.known(row.length))
            .shown("key", "Key", row -> Cell.key(row.key))
            .shown(
                    "address",
                    "Address",
                    row -> row.key == Operation.NONE ? Cell.NULL : Cell.of(Hex.address(row.address)))
            .shown("sink_key", "Sink key", row -> Cell.key(row.sinkKey))
            .shown("invalidates", "Invalidates", row -> Cell.key(row.invalidates))
            .extra("immediate", OperationTable::immediate)
            .extra("sequence", row -> Cell.known(row.sequence))
            .extra("ready_to_receive", row -> Cell.of(row.readyToReceive))
            .shown("status", "Status", row -> Cell.word(row.status))
            .shown("resent_packets", "Resent", row -> Cell.of(row.resentPackets))
            .shown("first_frame", "First", row -> Cell.frame(row.firstFrame))
            .shown("last_frame", "Last", row -> Cell.frame(row.lastFrame))
            .extra("response_frame", row -> Cell.frame(row.responseFrame))
            .extra("start_ns", row -> Cell.of(row.firstTime))
            .shown(
                    "latency_ns",
                    "Latency",
                    row -> row.responseFrame < row.firstFrame ? Cell.NULL : Cell.nanos(row.lastTime - row.firstTime))
            .named("operations");

    public static final Comparator<Operation> ORDER = Comparator.comparingLong(row -> row.firstFrame);

    private OperationTable() {}

    private static Cell immediate(Operation operation) {
        if (!operation.hasImmediate) {
            return Cell.NULL;
        }
        return Cell.of(
                operation.connection.transport == Transport.IWARP
                        ? Hex.address(operation.immediate)
                        : Hex.key(operation.immediate));
    }
}
