package org.rdmascope.output.table;

import static org.rdmascope.output.table.ColumnType.DURATION;
import static org.rdmascope.output.table.ColumnType.FLAG;
import static org.rdmascope.output.table.ColumnType.FRAME;
import static org.rdmascope.output.table.ColumnType.HOST;
import static org.rdmascope.output.table.ColumnType.INTEGER;
import static org.rdmascope.output.table.ColumnType.RATE;
import static org.rdmascope.output.table.ColumnType.TIME;
import static org.rdmascope.output.table.ColumnType.listOf;
import static org.rdmascope.output.table.ColumnType.wordOf;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.rdmascope.model.Address;
import org.rdmascope.model.Side;
import org.rdmascope.model.flow.FlowId;
import org.rdmascope.model.flow.FlowResult;

/** One row per direction of a connection. */
public final class FlowTable {
    private static final Comparator<Address> HOSTS = Comparator.nullsLast(Comparator.naturalOrder());

    public static final Table<FlowResult> TABLE = of(false, false);

    private FlowTable() {}

    /** Sums have the same keys, and a time series has three more at the front. */
    public static Table<FlowResult> of(boolean sums, boolean series) {
        Table.Builder<FlowResult> table = new Table.Builder<>();
        if (series) {
            table.shown(
                            "interval.offset_ns",
                            "Time",
                            DURATION,
                            row -> row.period() == null ? null : row.period().offset())
                    .extra(
                            "interval.start_ns",
                            TIME,
                            row -> row.period() == null ? null : row.period().start())
                    .extra(
                            "interval.length_ns",
                            DURATION,
                            row -> row.period() == null ? null : row.period().nanos());
        }
        return table.shown(
                        "connection",
                        sums ? "" : "Conn",
                        INTEGER,
                        row -> row.id().connection())
                .shown("from", "From", HOST, row -> row.id().from())
                .shown("to", "To", HOST, row -> row.id().to())
                .extra("side", wordOf(Side.class), row -> row.id().side())
                .extra("from_qp", ColumnType.QP, row -> row.id().fromQp())
                .extra("to_qp", ColumnType.QP, row -> row.id().toQp())
                .shown("flows", sums ? "Flows" : "", INTEGER, FlowResult::flows)
                .shown("packets", "Packets", INTEGER, row -> row.counts().packets())
                .shown("bytes", "Bytes", INTEGER, row -> row.counts().bytes())
                .shown("bits_per_second", "Rate", RATE, FlowResult::bitsPerSecond)
                .extra("data_packets", INTEGER, row -> row.counts().dataPackets())
                .extra(
                        "messages",
                        INTEGER,
                        row -> row.counts().estimated() ? null : row.sizes().count())
                .shown(
                        "message_bytes.median",
                        "Size",
                        INTEGER,
                        row -> row.sizes().percentile(50))
                .extra("message_bytes.p90", INTEGER, row -> row.sizes().percentile(90))
                .extra("message_bytes.p99", INTEGER, row -> row.sizes().percentile(99))
                .extra("message_bytes.max", INTEGER, row -> row.sizes().percentile(100))
                .shown(
                        "latency_ns.median",
                        "Latency",
                        DURATION,
                        row -> row.latencies().percentile(50))
                .extra("latency_ns.p90", DURATION, row -> row.latencies().percentile(90))
                .shown("latency_ns.p99", "p99", DURATION, row -> row.latencies().percentile(99))
                .extra("latency_ns.max", DURATION, row -> row.latencies().percentile(100))
                .shown(
                        "resent_packets",
                        "Resent",
                        INTEGER,
                        row -> row.counts().estimated() ? null : row.counts().resentPackets())
                .shown("ce_marks", "Marks", INTEGER, row -> row.counts().marks())
                .shown("cnps", "CNPs", INTEGER, row -> row.counts().cnps())
                .extra("trimmed_packets", INTEGER, row -> row.counts().trimmedPackets())
                .shown("paused_ns", "Paused", DURATION, FlowResult::pausedNanos)
                .shown("dscp", "DSCP", listOf(INTEGER), row -> row.labels().dscps())
                .shown(
                        "vlan_priority",
                        "PCP",
                        listOf(INTEGER),
                        row -> row.labels().vlanPriorities())
                .shown(
                        "source_ports",
                        sums ? "" : "Source port",
                        listOf(INTEGER),
                        row -> row.labels().sourcePorts())
                .shown("estimated", "Estimated", FLAG, row -> row.counts().estimated())
                .extra(
                        "first_frame",
                        FRAME,
                        row -> row.first() == null ? null : row.first().frame())
                .extra(
                        "last_frame",
                        FRAME,
                        row -> row.last() == null ? null : row.last().frame())
                .extra(
                        "start_ns",
                        TIME,
                        row -> row.first() == null ? null : row.first().time())
                .extra(
                        "duration_ns",
                        DURATION,
                        row -> row.first() == null || row.last() == null
                                ? null
                                : row.last().time() - row.first().time())
                .extra("from_owner", OwnerColumn.TYPE, row -> row.id().fromOwner())
                .extra("to_owner", OwnerColumn.TYPE, row -> row.id().toOwner())
                .named("flows", FlowResult.class, (one, other) -> inOrder(one.id(), other.id()));
    }

    /** Flows by their connection, and sums by their hosts. */
    private static int inOrder(FlowId one, FlowId other) {
        if (one.connection() != null && other.connection() != null) {
            int byConnection = one.connection().compareTo(other.connection());
            return byConnection != 0
                    ? byConnection
                    : Boolean.compare(one.side() == Side.PASSIVE, other.side() == Side.PASSIVE);
        }
        int bySender = HOSTS.compare(one.from(), other.from());
        return bySender != 0 ? bySender : HOSTS.compare(one.to(), other.to());
    }

    /** The keys that {@link #orderBy} takes. */
    public static List<String> sortKeys() {
        return TABLE.columns().stream()
                .filter(FlowTable::isSortable)
                .map(Column::key)
                .toList();
    }

    private static boolean isSortable(Column<FlowResult> column) {
        return switch (column.type().kind()) {
            case INTEGER, DURATION, TIME, FRAME, HOST -> true;
            default -> false;
        };
    }

    /** The largest number or the lowest address first, unless {@code reversed}. What is not known comes last either way. */
    public static Optional<Comparator<FlowResult>> orderBy(String key, boolean reversed) {
        return TABLE.columns().stream()
                .filter(column -> column.key().equals(key) && isSortable(column))
                .findFirst()
                .map(column -> {
                    if (column.type().kind() == ColumnType.Kind.HOST) {
                        boolean bySender = key.equals("from");
                        return ordered(
                                row -> bySender ? row.id().from() : row.id().to(), reversed);
                    }
                    return ordered(
                            row -> column.value().apply(row) instanceof Cell.Count count
                                    ? Long.valueOf(count.value())
                                    : null,
                            !reversed);
                });
    }

    private static <T extends Comparable<T>> Comparator<FlowResult> ordered(
            Column.Getter<FlowResult, T> value, boolean descending) {
        Comparator<T> values =
                Comparator.nullsLast(descending ? Comparator.<T>reverseOrder() : Comparator.<T>naturalOrder());
        Comparator<FlowResult> rows = (one, other) -> values.compare(value.from(one), value.from(other));
        return rows.thenComparing(TABLE.order());
    }
}
