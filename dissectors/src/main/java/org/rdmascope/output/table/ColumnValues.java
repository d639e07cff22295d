package org.rdmascope.output.table;

import java.util.function.Function;

/** A column's values: as cells, or as the model has them for a writer that needs no cell. */
record ColumnValues<R, T>(ColumnType<T> type, Column.Getter<R, T> getter) implements Function<R, Cell> {
    @Override
    public Cell apply(R row) {
        return type.cell(getter.from(row));
    }
}
