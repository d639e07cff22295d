package org.rdmascope.browse;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.analysis.Closed;
import org.rdmascope.analysis.keys.Chain;
import org.rdmascope.output.table.ChainTable;
import org.rdmascope.output.table.ConnectionTable;
import org.rdmascope.output.table.FindingTable;
import org.rdmascope.output.table.IoTable;
import org.rdmascope.output.table.OperationTable;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.output.table.Table;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.store.Scratch;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Trace;
import org.rdmascope.transport.event.Operation;

class RowLogTest {
    @ParameterizedTest
    @ValueSource(strings = {"siw-iser-lio-parallel", "synthetic-dc", "rxe-loss-before-tap"})
    void rowsComeBackFromTheDiskAsTheyWereWritten(String sample) throws IOException {
        Outcome outcome = Trace.sample(sample).analyse();
        roundTrip(
                ConnectionTable.TABLE,
                outcome.connections.stream().map(Closed::result).toList());
        roundTrip(
                OperationTable.TABLE,
                outcome.operations.stream().map(Operation::result).toList());
        roundTrip(ChainTable.TABLE, outcome.chains.stream().map(Chain::result).toList());
        roundTrip(IoTable.TABLE, outcome.commands.stream().map(Command::result).toList());
        roundTrip(FindingTable.TABLE, outcome.findings);
    }

    private static <R> void roundTrip(Table<R> table, List<R> rows) throws IOException {
        try (RowLog<R> log = new RowLog<>(table, List.of(), Scratch.standard())) {
            rows.forEach(log::add);
            RowLog<R>.Reader reader = log.reader();
            for (int i = rows.size() - 1; i >= 0; i--) {
                Row stored = reader.get(i);
                assertEquals(
                        RowWriter.cells(table.columns(), rows.get(i)),
                        table.columns().stream()
                                .map(column -> stored.cell(column.key()))
                                .toList());
            }
        }
    }
}
