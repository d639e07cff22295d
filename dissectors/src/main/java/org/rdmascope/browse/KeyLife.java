package org.rdmascope.browse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Step;
import org.rdmascope.output.table.Cell;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.ColumnType;

/**
 * A key chain as read back from its row.
 *
 * @param row its place in the log
 */
public record KeyLife(long row, int connection, String owner, long key, List<Stage> stages) {
    /**
     * One step, or a run of equal ones.
     *
     * @param reason why an inferred step must have happened; null if it was seen
     * @param first where it was seen, or what it is inferred from
     */
    public record Stage(
            Step.Kind kind,
            @Nullable String reason,
            Moment first,
            Moment last,
            long count,
            long bytes,
            boolean refused) {
        public boolean isSeen() {
            return reason == null;
        }
    }

    private static final String TIMES = "step_times";

    static final List<Column<ChainResult>> COLUMNS = List.of(new Column<>(
            TIMES,
            "",
            ColumnType.TEXT,
            chain -> Cell.list(
                    chain.steps(),
                    step -> Row.tuple(
                            Cell.of(step.first().time()), Cell.of(step.last().time())))));

    public static KeyLife of(Row row) {
        List<Stage> stages = new ArrayList<>();
        for (Cell step : row.items("steps")) {
            Cell times = row.items(TIMES).get(stages.size());
            Cell reason = Row.member(step, "reason");
            boolean seen = reason instanceof Cell.Null;
            long frame = Row.numberOf(Row.member(step, seen ? "frame" : "inferred_from"));
            stages.add(new Stage(
                    Step.Kind.valueOf(Row.member(step, "step").plain().toUpperCase(Locale.ROOT)),
                    seen ? null : reason.shown(),
                    new Moment(frame, Row.numberOf(Row.part(times, 0))),
                    new Moment(
                            Math.max(frame, Row.numberOf(Row.member(step, "last_frame"))),
                            Row.numberOf(Row.part(times, 1))),
                    Math.max(1, Row.numberOf(Row.member(step, "count"))),
                    Row.numberOf(Row.member(step, "bytes")),
                    Row.member(step, "refused") instanceof Cell.Flag refused && refused.value()));
        }
        return new KeyLife(
                row.index(), (int) row.number("connection"), row.text("owner"), Long.decode(row.text("key")), stages);
    }

    /** The part of the key that stays when the memory is registered again. */
    public long index() {
        return key >>> 8;
    }
}
