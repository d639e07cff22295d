package org.rdmascope.browse;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.rdmascope.analysis.Chain;
import org.rdmascope.analysis.ConnectionReport;
import org.rdmascope.analysis.ReadLimit;
import org.rdmascope.engine.Results;
import org.rdmascope.event.Connection;
import org.rdmascope.event.Gap;
import org.rdmascope.event.Offer;
import org.rdmascope.event.Operation;
import org.rdmascope.event.Refusal;
import org.rdmascope.event.Side;
import org.rdmascope.event.Stall;
import org.rdmascope.plot.PlotData;
import org.rdmascope.report.Report;
import org.rdmascope.rules.CaptureFacts;
import org.rdmascope.rules.Coverage;
import org.rdmascope.rules.Finding;
import org.rdmascope.store.Scratch;
import org.rdmascope.table.ChainTable;
import org.rdmascope.table.IoTable;
import org.rdmascope.table.OperationTable;
import org.rdmascope.table.RowOrder;
import org.rdmascope.upper.Anomaly;
import org.rdmascope.upper.Command;

/** Puts everything that the engine concludes where a front end can browse it. */
final class Recorder implements Results, Closeable {
    final Report report;
    final FindingLog findings;
    final ConnectionLog connections;
    final RowLog<Operation> operations;
    final RowLog<Chain> chains;
    final RowLog<Command> io;
    final PlotData plots;
    volatile boolean finished;
    private final RowOrder<Operation> operationOrder;
    private final RowOrder<Chain> chainOrder;
    private final RowOrder<Command> ioOrder;

    Recorder(String name, Scratch scratch) throws IOException {
        report = new Report(name);
        findings = new FindingLog(scratch);
        connections = new ConnectionLog(scratch);
        operations = new RowLog<>(OperationTable.TABLE, List.of(), scratch);
        chains = new RowLog<>(ChainTable.TABLE, KeyLife.COLUMNS, scratch);
        io = new RowLog<>(IoTable.TABLE, List.of(), scratch);
        plots = new PlotData(scratch);
        operationOrder = new RowOrder<>(OperationTable.ORDER, operations::add);
        chainOrder = new RowOrder<>(ChainTable.ORDER, chains::add);
        ioOrder = new RowOrder<>(IoTable.ORDER, io::add);
    }

    /** Writes the rows that wait to be put in order. */
    void drain() {
        operationOrder.drain();
        chainOrder.drain();
        ioOrder.drain();
    }

    @Override
    public void offered(Connection connection, Side side, Offer offer) {
        connections.seen(connection);
        report.offered(connection, side, offer);
    }

    @Override
    public void operation(Operation operation) {
        connections.seen(operation.connection);
        operationOrder.add(operation);
        report.operation(operation);
    }

    @Override
    public void chain(Chain chain) {
        chainOrder.add(chain);
        report.chain(chain);
    }

    @Override
    public void command(Command command) {
        ioOrder.add(command);
        plots.command(command);
        report.command(command);
    }

    @Override
    public void connection(ConnectionReport finished) {
        connections.finished(finished);
        report.connection(finished);
    }

    @Override
    public void readsOutstanding(Connection connection, Side reader, long time, int count, int limit) {
        plots.reads(connection, reader, time, count, limit);
        report.readsOutstanding(connection, reader, time, count, limit);
    }

    @Override
    public void commandsOutstanding(Connection connection, long time, int count) {
        report.commandsOutstanding(connection, time, count);
    }

    @Override
    public void gap(Gap gap) {
        report.gap(gap);
    }

    @Override
    public void stall(Stall stall) {
        report.stall(stall);
    }

    @Override
    public void refusal(Refusal refusal, int readsInFlight, ReadLimit limit) {
        report.refusal(refusal, readsInFlight, limit);
    }

    @Override
    public void anomaly(Connection connection, Anomaly anomaly) {
        report.anomaly(connection, anomaly);
    }

    @Override
    public void onset(Finding finding) {
        findings.onset(finding);
        report.onset(finding);
    }

    @Override
    public void finding(Finding finding) {
        findings.finished(finding);
        report.finding(finding);
    }

    @Override
    public void finished(CaptureFacts capture, Coverage coverage) {
        drain();
        report.finished(capture, coverage);
        finished = true;
    }

    @Override
    public void close() throws IOException {
        for (Closeable log : List.of(findings.rows, connections.rows, operations, chains, io, plots)) {
            log.close();
        }
    }
}
