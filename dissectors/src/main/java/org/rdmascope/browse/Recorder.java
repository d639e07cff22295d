package org.rdmascope.browse;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.rdmascope.browse.plot.CongestionLog;
import org.rdmascope.browse.plot.PlotData;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Levels;
import org.rdmascope.model.OperationResult;
import org.rdmascope.model.SessionResult;
import org.rdmascope.model.Verdict;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.model.path.Trail;
import org.rdmascope.output.compare.Profile;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.table.ChainTable;
import org.rdmascope.output.table.IoTable;
import org.rdmascope.output.table.OperationTable;
import org.rdmascope.output.table.RowOrder;
import org.rdmascope.store.Scratch;

/** Puts everything that the engine concludes where a front end can browse it. */
final class Recorder implements Closeable {
    final Report report;
    final FindingLog findings;
    final ConnectionLog connections;
    final RowLog<OperationResult> operations;
    final RowLog<ChainResult> chains;
    final RowLog<CommandResult> io;
    final RowLog<FlowResult> flows;
    final RowLog<SessionResult> sessions;
    final RowLog<PathHop> hops;
    final Profile profile = new Profile();
    final PlotData plots;
    final TrailLog trails;
    final CongestionLog congestion;
    final AtomicReference<ListFacts> listFacts = new AtomicReference<>(ListFacts.NONE);

    /** For the engine's glances. The rows of a file wait for their place in its order, which only a connection has at once. */
    final Bus everything = new Bus();

    final Bus onlyConnections = new Bus();

    final SpecimenLog specimens;
    volatile boolean finished;
    private final RowOrder<OperationResult> operationOrder;
    private final RowOrder<ChainResult> chainOrder;
    private final RowOrder<CommandResult> ioOrder;

    Recorder(String name, Scratch scratch, Bus results) throws IOException {
        report = new Report(name);
        findings = new FindingLog(scratch);
        connections = new ConnectionLog(scratch);
        operations = new RowLog<>(ResultKind.OPERATIONS, scratch);
        chains = new RowLog<>(ResultKind.CHAINS, scratch);
        io = new RowLog<>(ResultKind.IO, scratch);
        flows = new RowLog<>(ResultKind.FLOWS, scratch);
        sessions = new RowLog<>(ResultKind.SESSIONS, scratch);
        hops = new RowLog<>(ResultKind.PATH, scratch);
        plots = new PlotData(scratch);
        specimens = new SpecimenLog(scratch);
        operationOrder = new RowOrder<>(OperationTable.TABLE, operations::add);
        chainOrder = new RowOrder<>(ChainTable.TABLE, chains::add);
        ioOrder = new RowOrder<>(IoTable.TABLE, io::add);
        report.watch(results);
        report.watchLevels(results);
        report.ladders().watch(results);
        trails = new TrailLog(scratch);
        results.on(Trail.class, trails::add);
        congestion = new CongestionLog(scratch);
        congestion.watch(results);
        ListFacts.watch(results, listFacts);
        profile.watch(results);
        follow(
                OperationResult.class,
                new OpenRows<>(
                        operations,
                        row -> List.of(
                                row.connection(),
                                row.side(),
                                row.kind(),
                                row.first(),
                                Objects.requireNonNullElse(row.sequence(), -1L)),
                        operationOrder::add),
                results);
        follow(
                ChainResult.class,
                new OpenRows<>(
                        chains,
                        row -> List.of(
                                row.connection(),
                                row.owner(),
                                row.key(),
                                row.role() == ChainResult.Role.READ_SINK,
                                row.steps().get(0).first()),
                        chainOrder::add),
                results);
        follow(CommandResult.class, new OpenRows<>(io, CommandResult::id, ioOrder::add), results);
        follow(
                FlowResult.class,
                new OpenRows<>(
                        flows,
                        row -> Arrays.asList(row.id().connection(), row.id().side()),
                        flows::add),
                results);
        follow(SessionResult.class, new OpenRows<>(sessions, SessionResult::first, sessions::add), results);
        everything.on(ConnectionResult.class, connections::soFar);
        onlyConnections.on(ConnectionResult.class, connections::soFar);
        results.on(CommandResult.class, plots::command)
                .on(Levels.Reads.class, plots::reads)
                .on(PathHop.class, hops::add)
                .on(ConnectionResult.class, connections::finished)
                .on(Finding.Onset.class, onset -> findings.onset(onset.finding()))
                .on(Finding.Progress.class, progress -> findings.progressed(progress.soFar()))
                .on(Finding.Withdrawn.class, gone -> findings.withdrawn(gone.number()))
                .on(Finding.class, findings::finished)
                .on(Verdict.class, findings::judged)
                .on(CaptureResult.class, capture -> {
                    drain();
                    finished = true;
                });
    }

    private <R> void follow(Class<R> type, OpenRows<R> rows, Bus results) {
        results.on(type, rows::finished);
        everything.on(type, rows::soFar);
    }

    /** Writes the rows that wait to be put in order. */
    void drain() {
        operationOrder.drain();
        chainOrder.drain();
        ioOrder.drain();
    }

    @Override
    public void close() throws IOException {
        for (Closeable log : List.of(
                findings.rows,
                connections.rows,
                operations,
                chains,
                io,
                flows,
                sessions,
                hops,
                plots,
                specimens,
                trails,
                congestion)) {
            log.close();
        }
    }
}
