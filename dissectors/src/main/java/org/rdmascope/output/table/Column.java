package org.rdmascope.output.table;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param key its name in CSV; in JSON each dot is a level of nesting. Users' scripts depend on it
 * @param heading its title where people read the table, or empty to leave it out there
 */
public record Column<R>(String key, String heading, ColumnType<?> type, Function<R, Cell> value) {
    /** Takes a column's value from a row. */
    public interface Getter<R, T> {
        @Nullable
        T from(R row);
    }

    public static <R, T> Column<R> of(String key, String heading, ColumnType<T> type, Getter<R, T> getter) {
        return new Column<>(key, heading, type, new ColumnValues<>(type, getter));
    }

    ColumnValues<R, ?> values() {
        return value instanceof ColumnValues<R, ?> own ? own : new ColumnValues<>(ColumnType.ANY_CELL, value::apply);
    }

    public boolean isShown() {
        return !heading.isEmpty();
    }
}
