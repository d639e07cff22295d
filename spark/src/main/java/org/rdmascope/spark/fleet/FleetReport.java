package org.rdmascope.spark.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.rdmascope.output.table.ColumnType.DURATION;
import static org.rdmascope.output.table.ColumnType.INTEGER;
import static org.rdmascope.output.table.ColumnType.RATE;
import static org.rdmascope.output.table.ColumnType.TEXT;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.ColumnType;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.text.Words;

/** The first rows of a fleet's tables, for people. */
final class FleetReport {
    private static final int ROWS = 20;

    /** A flow that moved less may have a low rate only because it had nothing to send. */
    private static final int BULK_BYTES = 64 << 10;

    private static final List<Column<Row>> CAUSE = List.of(
            column("finding", "Finding", TEXT),
            column("severity", "Severity", TEXT),
            column("connections", "Connections", INTEGER),
            column("times", "Times", INTEGER),
            column("time_lost_ns", "Time lost", DURATION));

    private static final List<Column<Row>> FLOW = List.of(
            column("from", "From", TEXT),
            column("to", "To", TEXT),
            column("bytes", "Bytes", INTEGER),
            column("bits_per_second", "Rate", RATE),
            column("p99_latency_ns", "p99", DURATION),
            column("resent_packets", "Resent", INTEGER),
            column("cnps", "CNPs", INTEGER),
            column("connection", "Conn", INTEGER),
            column("capture", "Capture", TEXT));

    private final Fleet fleet;
    private final Writer out;

    FleetReport(Fleet fleet, Writer out) {
        this.fleet = fleet;
        this.out = out;
    }

    private static <T> Column<Row> column(String key, String heading, ColumnType<T> type) {
        return Column.of(key, heading, type, row -> row.<T>getAs(key));
    }

    private static List<Column<Row>> before(List<Column<Row>> first, List<Column<Row>> rest) {
        return Stream.concat(first.stream(), rest.stream()).toList();
    }

    void write() throws IOException {
        Row all = fleet.sql("SELECT count(DISTINCT capture), count(DISTINCT connection), count(*) FROM same")
                .first();
        out.write(Words.count(all.getLong(1), "connection") + " in " + Words.count(all.getLong(0), "capture")
                + " with RDMA traffic, not counting " + Words.count(all.getLong(2) - all.getLong(1), "repeat")
                + " from other captures\n");
        Row verdicts = fleet.sql("SELECT count_if(verdict = 'fault'), count_if(verdict = 'inconclusive'),"
                        + " count_if(verdict = 'clean') FROM verdict")
                .first();
        out.write("Verdicts: " + verdicts.getLong(0) + " with a fault, " + verdicts.getLong(1) + " inconclusive, "
                + verdicts.getLong(2) + " clean\n");
        section(
                "Captures that are not clean",
                "FROM verdict WHERE verdict <> 'clean' ORDER BY verdict, errors = 0, capture",
                List.of(
                        column("capture", "Capture", TEXT),
                        column("verdict", "Verdict", TEXT),
                        column("headline", "Headline", TEXT)));
        section(
                "Causes by host",
                "FROM causes_by_host ORDER BY peers DESC, severity, connections DESC, host, finding",
                before(List.of(column("host", "Host", TEXT), column("peers", "Peers", INTEGER)), CAUSE));
        section(
                "Causes by link",
                "FROM causes_by_link ORDER BY severity, connections DESC, times DESC, host, peer, finding",
                before(List.of(column("host", "Host", TEXT), column("peer", "Peer", TEXT)), CAUSE));
        section(
                "About whole captures",
                "FROM capture_findings ORDER BY severity = 'info', severity, capture, finding",
                List.of(
                        column("capture", "Capture", TEXT),
                        column("finding", "Finding", TEXT),
                        column("severity", "Severity", TEXT),
                        column("summary", "Summary", TEXT)));
        section(
                "Slowest flows by rate, of those that moved " + Words.size(BULK_BYTES) + " or more",
                "FROM unique_flows WHERE bytes >= " + BULK_BYTES
                        + " AND coalesce(messages, 1) > 0 AND bits_per_second IS NOT NULL ORDER BY bits_per_second, capture, connection",
                FLOW);
        section(
                "Slowest flows by latency",
                "FROM unique_flows WHERE p99_latency_ns IS NOT NULL ORDER BY p99_latency_ns DESC, capture, connection",
                FLOW);
        out.flush();
    }

    private void section(String title, String query, List<Column<Row>> columns) throws IOException {
        List<Row> rows = fleet.sql("SELECT * " + query).takeAsList(ROWS + 1);
        out.write("\n" + title + (rows.isEmpty() ? ": none" : rows.size() > ROWS ? ": the first " + ROWS : "") + "\n");
        if (!rows.isEmpty()) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            var table = RowWriter.open(columns, RowWriter.Format.TABLE, text);
            for (Row row : rows.subList(0, Math.min(ROWS, rows.size()))) {
                table.row(row);
            }
            table.flush();
            out.write(text.toString(UTF_8));
        }
    }
}
