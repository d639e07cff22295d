package org.rdmascope.output.compare;

import java.util.List;
import org.rdmascope.output.table.Cell;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.Table;

/** One row per thing that two captures were compared in. */
public final class ComparisonTable {
    public static final Table<Difference> TABLE = new Table<>(
            "compare",
            List.of(
                    new Column<>("topic", "Topic", row -> Cell.word(row.topic())),
                    new Column<>("name", "Name", row -> Cell.of(row.name())),
                    new Column<>("good", "Good", row -> Cell.of(row.good())),
                    new Column<>("bad", "Bad", row -> Cell.of(row.bad())),
                    new Column<>("differs", "Differs", row -> Cell.of(row.differs()))));

    private ComparisonTable() {}
}
