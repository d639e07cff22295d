package org.rdmascope.output.watch;

import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Finding;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.ColumnType;
import org.rdmascope.output.table.FindingTable;
import org.rdmascope.output.table.Table;
import org.rdmascope.text.Words;

/** One line of a watch.
 *
 * @param finding its number is 0 if it tells of what the watch itself missed
 * @param time when it was reported, on the packets' clock
 * @param file the capture that was saved for it */
public record Event(
        Kind kind,
        Finding finding,
        long time,
        @Nullable Long mergedInto,
        @Nullable Path file) {
    public enum Kind {
        BEGAN,
        RECURRED,
        WORSENED,
        ENDED,
        WITHDRAWN,
        MERGED
    }

    /** The keys of {@code findings}, between the event's own. */
    public static final Table<Event> TABLE = table();

    private static Table<Event> table() {
        List<Column<Event>> columns = new ArrayList<>();
        columns.add(Column.of("event", "", ColumnType.wordOf(Kind.class), Event::kind));
        for (Column<Finding> column : FindingTable.TABLE.columns()) {
            columns.add(
                    column.key().equals("number")
                            ? Column.of(
                                    "number",
                                    "",
                                    ColumnType.INTEGER,
                                    (Event event) -> event.finding.number() == 0 ? null : event.finding.number())
                            : new Column<>(
                                    column.key(),
                                    "",
                                    column.type(),
                                    event -> column.value().apply(event.finding)));
        }
        columns.add(Column.of("reported_ns", "", ColumnType.TIME, Event::time));
        columns.add(Column.of("merged_into", "", ColumnType.INTEGER, Event::mergedInto));
        columns.add(
                Column.of("capture", "", ColumnType.TEXT, event -> event.file == null ? null : event.file.toString()));
        return new Table<>("events", Event.class, Event::time, List.copyOf(columns));
    }

    /** A line for people. It may quote text from packets. */
    public String inWords() {
        Finding.Cause cause = finding.cause();
        String what = switch (kind) {
            case BEGAN, RECURRED, WORSENED, ENDED -> finding.summary();
            case WITHDRAWN -> "what followed did not bear it out";
            case MERGED -> "it is part of #" + mergedInto;
        };
        return Instant.ofEpochSecond(0, time).truncatedTo(ChronoUnit.SECONDS) + "  "
                + Words.of(finding.severity()).toUpperCase(Locale.ROOT) + "  "
                + finding.rule().id()
                + (finding.number() == 0 ? "" : " #" + finding.number()) + " " + Words.of(kind)
                + (finding.count() > 1 ? " x" + finding.count() : "")
                + (cause == null ? "" : ", caused by " + cause.rule().id() + " #" + cause.number()) + ": " + what
                + (file == null ? "" : " [" + file + "]");
    }
}
