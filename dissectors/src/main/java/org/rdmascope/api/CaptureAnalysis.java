package org.rdmascope.api;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.flow.FlowOptions;
import org.rdmascope.output.data.DataReader;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.output.table.Table;
import org.rdmascope.output.table.Tables;
import org.rdmascope.protocol.Protocols;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.source.file.Captures;
import org.rdmascope.taps.CaptureSet;
import org.rdmascope.text.Words;

/** One analysis of one capture. Say which rows you want, then {@link #run}. Each row is handed over once it is complete. */
public final class CaptureAnalysis {
    private static final int MAX_PORT = 0xffff;

    private final Map<Tables, Consumer<Row>> consumers = new EnumMap<>(Tables.class);
    private final Set<Integer> rocePorts = new HashSet<>();
    private final Map<Integer, String> protocols = new HashMap<>();
    private Consumer<Summary> summaries = summary -> {};
    private long linkSpeed;
    private volatile boolean cancelled;

    /** The names that {@link #onTable} takes. Later releases may add tables. */
    public static List<String> tables() {
        return Stream.of(Tables.values()).map(Words::of).toList();
    }

    /** In the order of the CSV. Later releases may add columns at the end. */
    public static List<Column> columns(String table) {
        return named(table).table().columns().stream().map(Column::of).toList();
    }

    private static Tables named(String table) {
        return Tables.named(table)
                .orElseThrow(() -> new IllegalArgumentException("no table " + table + "; there are " + tables()));
    }

    /** A later consumer of a table replaces an earlier one. A table with none costs nothing. */
    public CaptureAnalysis onTable(String table, Consumer<Row> consumer) {
        consumers.put(named(table), consumer);
        return this;
    }

    public CaptureAnalysis onConnection(Consumer<ConnectionRow> consumer) {
        return onTable("connections", row -> consumer.accept(new ConnectionRow(row)));
    }

    public CaptureAnalysis onOperation(Consumer<OperationRow> consumer) {
        return onTable("operations", row -> consumer.accept(new OperationRow(row)));
    }

    public CaptureAnalysis onChain(Consumer<ChainRow> consumer) {
        return onTable("chains", row -> consumer.accept(new ChainRow(row)));
    }

    public CaptureAnalysis onIo(Consumer<IoRow> consumer) {
        return onTable("io", row -> consumer.accept(new IoRow(row)));
    }

    public CaptureAnalysis onFinding(Consumer<FindingRow> consumer) {
        return onTable("findings", row -> consumer.accept(new FindingRow(row)));
    }

    /** Called once, after the last finding. */
    public CaptureAnalysis onVerdict(Consumer<VerdictRow> consumer) {
        return onTable("verdict", row -> consumer.accept(new VerdictRow(row)));
    }

    /** Called once, after the last row. */
    public CaptureAnalysis onSummary(Consumer<Summary> consumer) {
        summaries = consumer;
        return this;
    }

    /** Looks for RoCEv2 on this UDP port too. */
    public CaptureAnalysis decodeAsRoce(int udpPort) {
        rocePorts.add(checkedPort(udpPort));
        return this;
    }

    /**
     * Names the upper protocol of a service, as {@code -d rdma.port==N,NAME} does.
     *
     * @param port 0 for every connection
     * @param protocol a value of the key {@code protocol}, or {@code none}
     */
    public CaptureAnalysis decodeAs(int port, String protocol) {
        if (!protocol.equals("none")
                && Protocols.ALL.stream().noneMatch(known -> known.name().equals(protocol))) {
            throw new IllegalArgumentException("no protocol " + protocol);
        }
        protocols.put(checkedPort(port), protocol);
        return this;
    }

    private static int checkedPort(int port) {
        if (port < 0 || port > MAX_PORT) {
            throw new IllegalArgumentException("no port " + port);
        }
        return port;
    }

    /** States the link's speed where the capture does not, which turns pause frames into time. */
    public CaptureAnalysis linkSpeed(long bitsPerSecond) {
        if (bitsPerSecond <= 0) {
            throw new IllegalArgumentException("no speed " + bitsPerSecond);
        }
        linkSpeed = bitsPerSecond;
        return this;
    }

    /** From any thread, or from a consumer. The run ends at its next frame, as if the capture ended there, and so does any later one. */
    public void cancel() {
        cancelled = true;
    }

    /**
     * Reads the capture to its end, on this thread. An exception from a consumer ends the run and is thrown from here.
     *
     * @throws IOException with a message for the user; for a damaged file, after the rows of all that came before
     */
    public void run(Path capture) throws IOException {
        try (FrameSource source = CaptureSet.alone(CaptureFile.of(capture), Set.copyOf(rocePorts))) {
            analyse(source);
        }
    }

    /** Like {@link #run(Path)}; it closes the stream. */
    public void run(InputStream capture) throws IOException {
        try (capture;
                FrameSource source = Captures.open(capture)) {
            analyse(source);
        }
    }

    /** Like {@link #run(Path)}, for several files that are read as one. */
    public void runAll(List<Path> captures) throws IOException {
        try (FrameSource source = CaptureSet.together(CaptureFile.ofAll(captures), Set.copyOf(rocePorts))) {
            analyse(source);
        }
    }

    /** The bytes of the messages in one capture, or in several files that are read as one. It decodes as this analysis would, and gives no rows. */
    public CaptureData data(List<Path> captures) {
        List<Path> files = List.copyOf(captures);
        Set<Integer> ports = Set.copyOf(rocePorts);
        return new CaptureData(new DataReader(
                () -> files.size() == 1
                        ? CaptureSet.alone(CaptureFile.of(files.get(0)), ports)
                        : CaptureSet.together(CaptureFile.ofAll(files), ports),
                options(),
                () -> cancelled));
    }

    private Options options() {
        return new Options(Set.copyOf(rocePorts), Map.copyOf(protocols), true, true)
                .with(new FlowOptions(linkSpeed, 0));
    }

    private void analyse(FrameSource source) throws IOException {
        Bus results = new Bus();
        consumers.forEach((table, consumer) -> subscribe(results, table.table(), consumer));
        results.on(CaptureResult.class, capture -> summaries.accept(new Summary(capture)));
        new Engine(options(), results, null).run(source, () -> cancelled);
    }

    private static <R> void subscribe(Bus results, Table<R> table, Consumer<Row> consumer) {
        List<Column> columns = columns(table.name());
        results.on(
                table.rowType(), result -> consumer.accept(new Row(columns, RowWriter.cells(table.columns(), result))));
    }
}
