package org.rdmascope.output.table;

import static org.rdmascope.output.table.ColumnType.INTEGER;
import static org.rdmascope.output.table.ColumnType.TEXT;
import static org.rdmascope.output.table.ColumnType.listOf;
import static org.rdmascope.output.table.ColumnType.wordOf;

import java.util.Comparator;
import org.rdmascope.model.Verdict;

/** One row for a capture. */
public final class VerdictTable {
    public static final Table<Verdict> TABLE = new Table.Builder<Verdict>()
            .shown("verdict", "Verdict", wordOf(Verdict.Kind.class), Verdict::kind)
            .shown("headline", "Headline", TEXT, Verdict::headline)
            .extra(
                    "finding",
                    INTEGER,
                    row -> row.finding() == null ? null : row.finding().number())
            .extra("reasons", listOf(TEXT), Verdict::reasons)
            .extra("errors", INTEGER, Verdict::errors)
            .extra("warnings", INTEGER, Verdict::warnings)
            .extra("unchecked", listOf(TEXT), Verdict::unchecked)
            .named("verdict", Verdict.class, Comparator.comparing(Verdict::kind));

    private VerdictTable() {}
}
