package org.rdmascope.output.compare;

import static org.rdmascope.output.table.ColumnType.FLAG;
import static org.rdmascope.output.table.ColumnType.TEXT;
import static org.rdmascope.output.table.ColumnType.wordOf;

import java.util.Comparator;
import org.rdmascope.output.table.ColumnType;
import org.rdmascope.output.table.Table;

/** One row per thing that two captures were compared in. */
public final class ComparisonTable {
    public static final Table<Difference> TABLE = new Table.Builder<Difference>()
            .shown("topic", "Topic", wordOf(Topic.class), Difference::topic)
            .shown("name", "Name", TEXT, Difference::name)
            .shown("good", "Good", TEXT, Difference::good)
            .shown("bad", "Bad", TEXT, Difference::bad)
            .shown("differs", "Differs", FLAG, Difference::differs)
            .extra("ratio", ColumnType.DECIMAL, Difference::ratio)
            .extra("bad_frame", ColumnType.FRAME, Difference::frame)
            .named("compare", Difference.class, Comparator.comparing(Difference::topic));

    private ComparisonTable() {}
}
