package org.rdmascope.browse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.OperationResult;
import org.rdmascope.model.SessionResult;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.output.table.ChainTable;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.ColumnType;
import org.rdmascope.output.table.ConnectionTable;
import org.rdmascope.output.table.FindingTable;
import org.rdmascope.output.table.FlowTable;
import org.rdmascope.output.table.IoTable;
import org.rdmascope.output.table.OperationTable;
import org.rdmascope.output.table.PathTable;
import org.rdmascope.output.table.SessionTable;
import org.rdmascope.output.table.Table;

/**
 * What a front end needs to know of one kind of result.
 *
 * @param columns the table's, and those that only a window shows or that it shows otherwise
 * @param filter a display filter for a result's own frames, which all lie in its extent
 */
public record ResultKind<R>(
        Table<R> table, List<Column<R>> columns, Function<R, Extent> extent, Function<R, String> filter) {
    public static final ResultKind<Finding> FINDINGS =
            of(FindingTable.TABLE, Evidence::extent, Evidence::ofFinding, List.of());
    public static final ResultKind<ConnectionResult> CONNECTIONS = of(
            ConnectionTable.TABLE,
            row -> new Extent(row.id(), row.first().frame(), row.last().frame()),
            row -> Evidence.ofConnection(row.id()),
            List.of(
                    Column.of(
                            "active_end",
                            "Active end",
                            ColumnType.TEXT,
                            row -> row.active().withQp()),
                    Column.of(
                            "passive_end",
                            "Passive end",
                            ColumnType.TEXT,
                            row -> row.passive().withQp())));
    public static final ResultKind<OperationResult> OPERATIONS =
            of(OperationTable.TABLE, Evidence::extent, Evidence::ofOperation, List.of());
    public static final ResultKind<ChainResult> CHAINS =
            of(ChainTable.TABLE, Evidence::extent, Evidence::ofKey, List.of());
    public static final ResultKind<CommandResult> IO = of(
            IoTable.TABLE,
            Evidence::extent,
            Evidence::ofCommand,
            // A command that hangs has no latency, and must not sort as if it had taken no time.
            List.of(Column.of("latency_ns", "Latency", ColumnType.DURATION, ResultKind::latencyOrWait)));

    public static final ResultKind<FlowResult> FLOWS =
            of(FlowTable.TABLE, Evidence::extent, Evidence::ofFlow, List.of());
    public static final ResultKind<SessionResult> SESSIONS = of(
            SessionTable.TABLE,
            row -> Extent.frames(row.first().frame(), Long.MAX_VALUE),
            Evidence::ofSession,
            List.of());
    public static final ResultKind<PathHop> PATH =
            of(PathTable.TABLE, row -> Extent.frames(1, Long.MAX_VALUE), Evidence::ofHop, List.of());

    private static <R> ResultKind<R> of(
            Table<R> table, Function<R, Extent> extent, Function<R, String> filter, List<Column<R>> more) {
        Map<String, Column<R>> columns = new LinkedHashMap<>();
        Stream.concat(table.columns().stream(), more.stream()).forEach(column -> columns.put(column.key(), column));
        return new ResultKind<>(table, List.copyOf(columns.values()), extent, filter);
    }

    private static @Nullable Long latencyOrWait(CommandResult command) {
        OptionalLong nanos =
                command.completed() != null || command.awaitsEvent() ? command.latency() : command.waited();
        return nanos.isPresent() ? nanos.getAsLong() : null;
    }

    public Column<R> column(String key) {
        return columns.stream()
                .filter(column -> column.key().equals(key))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(key));
    }

    public Extent extentOf(R result) {
        return extent.apply(result);
    }
}
