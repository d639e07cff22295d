package org.rdmascope.output.table;

import org.rdmascope.model.Finding;

/** One row per finding, with its repeats folded in. */
public final class FindingTable {
    public static final Table<Finding> TABLE = new Table.Builder<Finding>()
            .shown("id", "Finding", row -> Cell.of(row.rule().id()))
            .shown("severity", "Severity", row -> Cell.word(row.severity()))
            .shown("connection", "Conn", row -> row.connection() == 0 ? Cell.NULL : Cell.of(row.connection()))
            .shown("count", "Count", row -> Cell.of(row.count()))
            .shown("frames", "Frames", row -> Cell.list(row.frames(), Cell::frame))
            .extra(
                    "time_lost_ns",
                    row -> row.cost().nanos() == 0
                            ? Cell.NULL
                            : Cell.nanos(row.cost().nanos()))
            .extra(
                    "resent_packets",
                    row -> row.cost().packets() == 0
                            ? Cell.NULL
                            : Cell.of(row.cost().packets()))
            .extra(
                    "resent_bytes",
                    row -> row.cost().packets() == 0
                            ? Cell.NULL
                            : Cell.of(row.cost().bytes()))
            .extra("application_error", row -> Cell.of(row.applicationError()))
            .shown("summary", "Summary", row -> Cell.of(row.summary()))
            .extra("explanation", row -> Cell.of(row.rule().explanation()))
            .extra("advice", row -> Cell.of(row.rule().advice()))
            .named("findings");

    private FindingTable() {}
}
