package org.rdmascope.output.table;

import static org.rdmascope.output.table.ColumnType.DECIMAL;
import static org.rdmascope.output.table.ColumnType.DURATION;
import static org.rdmascope.output.table.ColumnType.FLAG;
import static org.rdmascope.output.table.ColumnType.FRAME;
import static org.rdmascope.output.table.ColumnType.HOST;
import static org.rdmascope.output.table.ColumnType.INTEGER;
import static org.rdmascope.output.table.ColumnType.TEXT;
import static org.rdmascope.output.table.ColumnType.listOf;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.path.PathHop;

/** One row for each sender, receiver and pair of neighbouring taps. */
public final class PathTable {
    public static final Table<PathHop> TABLE = new Table.Builder<PathHop>()
            .shown("from", "From", HOST, PathHop::from)
            .shown("to", "To", HOST, PathHop::to)
            .shown("upstream", "Upstream", TEXT, PathHop::upstream)
            .shown("downstream", "Downstream", TEXT, PathHop::downstream)
            .shown("packets", "Packets", INTEGER, PathHop::packets)
            .shown("lost", "Lost", INTEGER, row -> row.missing().lost().count())
            .shown("missed_by_capture", "Missed", INTEGER, row -> row.missing().missedByCapture())
            .shown("undecided", "Undecided", INTEGER, row -> row.missing().undecided())
            .extra("missing_frames", listOf(FRAME), row -> row.missing().all().frames())
            .extra("lost_frames", listOf(FRAME), row -> row.missing().lost().frames())
            .shown("lost_before", "Before", INTEGER, row -> row.outside().before())
            .shown("lost_after", "After", INTEGER, row -> row.outside().after().count())
            .shown(
                    "corrupted",
                    "Corrupted",
                    INTEGER,
                    row -> row.changes().corrupted().count())
            .shown("ce_marked", "CE", INTEGER, row -> row.changes().ceMarked())
            .shown("dscp_changed", "DSCP", INTEGER, row -> row.changes().dscpChanged())
            .shown(
                    "reordered",
                    "Reordered",
                    INTEGER,
                    row -> row.changes().reordered().count())
            .extra("delay_ns.min", DURATION, row -> delay(row, PathHop.Delay::min))
            .shown("delay_ns.median", "Delay", DURATION, row -> delay(row, PathHop.Delay::median))
            .extra("delay_ns.p99", DURATION, row -> delay(row, PathHop.Delay::p99))
            .extra("clock_offset_ns", DURATION, row -> row.timing().clockOffset())
            .extra("clock_drift_ppm", DECIMAL, row -> row.timing().clockDriftPpm())
            .extra("clock_steps", INTEGER, row -> row.timing().clockSteps())
            .extra("order_known", FLAG, PathHop::orderKnown)
            .extra("routers", INTEGER, PathHop::routers)
            .extra(
                    "lost_in_common",
                    listOf(TEXT),
                    row -> row.missing().patterns().stream()
                            .map(pattern -> pattern.sentence().words())
                            .toList())
            .extra("lost_by_inference", INTEGER, row -> row.missing().lostByInference())
            .extra("lost_unplaced", INTEGER, row -> row.outside().unplaced())
            .extra("missed_upstream", INTEGER, row -> row.missing().missedUpstream())
            .extra("not_covered", INTEGER, row -> row.missing().notCovered())
            .extra(
                    "lost_after_frames",
                    listOf(FRAME),
                    row -> row.outside().after().frames())
            .extra(
                    "corrupted_frames",
                    listOf(FRAME),
                    row -> row.changes().corrupted().frames())
            .extra(
                    "reordered_frames",
                    listOf(FRAME),
                    row -> row.changes().reordered().frames())
            .extra("taken_for_lost", INTEGER, row -> row.changes().takenForLost())
            .ranked("path", PathHop.class, PathHop::place);

    private PathTable() {}

    private static @Nullable Long delay(PathHop row, Column.Getter<PathHop.Delay, Long> part) {
        PathHop.Delay delay = row.timing().delay();
        return delay == null ? null : part.from(delay);
    }
}
