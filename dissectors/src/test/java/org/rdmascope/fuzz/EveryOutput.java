package org.rdmascope.fuzz;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.rdmascope.analysis.ConnectionReport;
import org.rdmascope.analysis.keys.Chain;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Coverage;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.engine.Results;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Side;
import org.rdmascope.output.compare.Comparison;
import org.rdmascope.output.compare.Profile;
import org.rdmascope.output.report.ComparisonReport;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.report.TextReport;
import org.rdmascope.output.table.Cell;
import org.rdmascope.output.table.ChainTable;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.ConnectionTable;
import org.rdmascope.output.table.FindingTable;
import org.rdmascope.output.table.IoTable;
import org.rdmascope.output.table.OperationTable;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.output.table.Table;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.source.Frame;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;

/** Gives the engine's rows to the report and to every table in every format, and fails on a bug that it caught. */
final class EveryOutput implements Results {
    final Report report = new Report("capture");
    private final Profile profile = new Profile();
    private final Map<String, StringWriter> texts = new TreeMap<>();
    private final List<RowWriter> writers = new ArrayList<>();
    private final Consumer<ConnectionReport> connections = printer(ConnectionTable.TABLE);
    private final Consumer<Operation> operations = printer(OperationTable.TABLE);
    private final Consumer<Chain> chains = printer(ChainTable.TABLE);
    private final Consumer<Command> commands = printer(IoTable.TABLE);
    private final Consumer<Finding> findings = printer(FindingTable.TABLE);

    static EveryOutput of(List<Frame> frames, Options options, PacketListener listener) {
        EveryOutput output = new EveryOutput();
        Engine engine = new Engine(options, output, listener);
        frames.forEach(engine::accept);
        engine.finish(OptionalLong.empty());
        return output;
    }

    private <R> Consumer<R> printer(Table<R> table) {
        Consumer<R> all = row -> {};
        for (RowWriter.Format format : RowWriter.Format.values()) {
            List<Column<R>> columns = RowWriter.columns(table, format);
            StringWriter text = new StringWriter();
            texts.put(table.name() + " as " + format, text);
            try {
                RowWriter writer = RowWriter.open(columns, format, text);
                writers.add(writer);
                all = all.andThen(row -> write(writer, RowWriter.cells(columns, row)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return all;
    }

    private static void write(RowWriter writer, List<Cell> cells) {
        try {
            writer.row(cells);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void connection(ConnectionReport row) {
        report.connection(row);
        profile.connection(row);
        connections.accept(row);
    }

    @Override
    public void operation(Operation row) {
        report.operation(row);
        operations.accept(row);
    }

    @Override
    public void chain(Chain row) {
        report.chain(row);
        chains.accept(row);
    }

    @Override
    public void command(Command row) {
        report.command(row);
        profile.command(row);
        commands.accept(row);
    }

    @Override
    public void readsOutstanding(Connection connection, Side reader, long time, int count, int limit) {
        report.readsOutstanding(connection, reader, time, count, limit);
    }

    @Override
    public void commandsOutstanding(Connection connection, long time, int count) {
        report.commandsOutstanding(connection, time, count);
        profile.commandsOutstanding(connection, time, count);
    }

    @Override
    public void onset(Finding finding) {
        report.onset(finding);
    }

    @Override
    public void finding(Finding row) {
        report.finding(row);
        profile.finding(row);
        findings.accept(row);
    }

    @Override
    public void finished(CaptureFacts capture, Coverage coverage) {
        if (capture.bugs.any()) {
            // As the top of the stack, the place tells one fault from another for the fuzzer.
            AssertionError bug = new AssertionError(
                    "the engine caught a bug in frame " + capture.bugs.first() + ": " + capture.firstBug);
            bug.setStackTrace(new StackTraceElement[] {
                new StackTraceElement(capture.firstBug.replaceFirst(".* at ", ""), "", "", 0)
            });
            throw bug;
        }
        report.finished(capture, coverage);
        profile.finished(capture, coverage);
    }

    /** The tables by name and format, the report, and the comparison with itself. */
    Map<String, String> texts() throws IOException {
        for (RowWriter writer : writers) {
            writer.flush();
        }
        Map<String, String> all = new TreeMap<>();
        texts.forEach((name, text) -> all.put(name, text.toString()));
        all.put("report", TextReport.of(report, false));
        all.put("comparison", ComparisonReport.of("good", "bad", Comparison.of(profile, profile), true, false));
        return all;
    }
}
