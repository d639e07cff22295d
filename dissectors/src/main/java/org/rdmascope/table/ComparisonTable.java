package org.rdmascope.table;

import org.rdmascope.compare.Difference;

/** One row per thing that two captures were compared in. */
public final class ComparisonTable {
public static final Table<Difference> TABLE = new Table.Builder<Difference>()
.shown("topic", "Topic", row -> Cell.word(row.topic())).shown("name", "Name", row -> Cell.of(row.name()))
.shown("good", "Good", row -> Cell.of(row.good())).shown("bad", "Bad", row -> Cell.of(row.bad())).shown("differs", "Differs", row -> Cell.of(row.differs())).named("compare");

private ComparisonTable() {}
}
