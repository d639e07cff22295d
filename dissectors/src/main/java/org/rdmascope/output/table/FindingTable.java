package org.rdmascope.output.table;

import static org.rdmascope.output.table.ColumnType.DURATION;
import static org.rdmascope.output.table.ColumnType.FRAME;
import static org.rdmascope.output.table.ColumnType.HOST;
import static org.rdmascope.output.table.ColumnType.INTEGER;
import static org.rdmascope.output.table.ColumnType.TEXT;
import static org.rdmascope.output.table.ColumnType.TIME;
import static org.rdmascope.output.table.ColumnType.listOf;
import static org.rdmascope.output.table.ColumnType.wordOf;

import java.util.stream.Stream;
import org.rdmascope.diagnosis.Rules;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Value;
import org.rdmascope.model.path.FramePlace;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.model.rule.Rule;

/** One row per finding, with its repeats folded in. */
public final class FindingTable {
    private static final ColumnType<String> ID =
            ColumnType.textOf(() -> Rules.all().stream().map(Rule::id).toList());
    private static final ColumnType<String> BREACH =
            ColumnType.textOf(() -> Stream.of(Breach.values()).map(Breach::id).toList());

    private static final ColumnType<Sentence.Named> FACT = new Table.Builder<Sentence.Named>()
            .extra("name", TEXT, Sentence.Named::name)
            .extra("text", TEXT, fact -> fact.value().words())
            .extra(
                    "number",
                    INTEGER,
                    fact -> fact.value() instanceof Value.Quantity quantity
                            ? Long.valueOf(quantity.number())
                            : fact.value() instanceof Value.Count count ? Long.valueOf(count.number()) : null)
            .struct(fact -> fact.name() + "=" + fact.value().words());

    private static final ColumnType<FramePlace> PLACE = new Table.Builder<FramePlace>()
            .extra("frame", FRAME, FramePlace::frame)
            .extra("file", TEXT, FramePlace::file)
            .extra("frame_in_file", INTEGER, FramePlace::frameInFile)
            .struct(place -> place.file() + "#" + place.frameInFile());

    public static final Table<Finding> TABLE = new Table.Builder<Finding>()
            .shown("id", "Finding", ID, row -> row.rule().id())
            .shown("severity", "Severity", wordOf(Severity.class), Finding::severity)
            .shown("connection", "Conn", INTEGER, Finding::connection)
            .shown("count", "Count", INTEGER, Finding::count)
            .shown("frames", "Frames", listOf(FRAME), Finding::frames)
            .extra(
                    "time_lost_ns",
                    DURATION,
                    row -> row.cost().nanos() == 0 ? null : row.cost().nanos())
            .extra(
                    "resent_packets",
                    INTEGER,
                    row -> row.cost().packets() == 0 ? null : row.cost().packets())
            .extra(
                    "resent_bytes",
                    INTEGER,
                    row -> row.cost().packets() == 0 ? null : row.cost().bytes())
            .extra("application_error", TEXT, Finding::applicationError)
            .shown("summary", "Summary", TEXT, Finding::summary)
            .extra("explanation", TEXT, row -> row.rule().explanation())
            .extra("advice", TEXT, Finding::advice)
            .extra(
                    "caused_by",
                    ID,
                    row -> row.causedBy() == null ? null : row.causedBy().id())
            .extra("confidence", wordOf(Finding.Confidence.class), Finding::confidence)
            .extra("connections", INTEGER, Finding::connections)
            .extra("facts", listOf(FACT), row -> row.sentence().facts())
            .extra("frames_in_files", listOf(PLACE), Finding::places)
            .extra("number", INTEGER, Finding::number)
            .extra(
                    "cause_number",
                    INTEGER,
                    row -> row.cause() == null ? null : row.cause().number())
            .extra(
                    "time_ns",
                    TIME,
                    row -> row.span() == null ? null : row.span().from())
            .extra(
                    "last_time_ns",
                    TIME,
                    row -> row.span() == null ? null : row.span().to())
            .extra("hosts", listOf(HOST), Finding::hosts)
            .extra("at_fault", HOST, Finding::atFault)
            .extra(
                    "rule",
                    BREACH,
                    row -> row.breach() == null ? null : row.breach().id())
            .extra("rule_source", TEXT, row -> row.breach() == null ? null : row.breach().source)
            .extra(
                    "seen",
                    TEXT,
                    row -> row.breach() == null ? null : row.fact("seen").orElse(null))
            .extra(
                    "due",
                    TEXT,
                    row -> row.breach() == null ? null : row.fact("due").orElse(null))
            .named("findings", Finding.class, Finding.WORST_FIRST);

    private FindingTable() {}
}
