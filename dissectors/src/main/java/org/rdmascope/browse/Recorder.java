package org.rdmascope.browse;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.rdmascope.analysis.ConnectionReport;
import org.rdmascope.analysis.keys.Chain;
import org.rdmascope.browse.plot.PlotData;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Coverage;
import org.rdmascope.engine.Results;
import org.rdmascope.model.Finding;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.Side;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.table.ChainTable;
import org.rdmascope.output.table.IoTable;
import org.rdmascope.output.table.OperationTable;
import org.rdmascope.output.table.RowOrder;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.store.Scratch;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;
import org.rdmascope.transport.event.Stall;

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
