package org.rdmascope.output.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * A table's name and columns. Columns that share a prefix stand together.
 *
 * @param rowType the result that makes a row
 * @param rank as much of the order as one number tells
 * @param order in which the rows read best
 */
public record Table<R>(
        String name, Class<R> rowType, ToLongFunction<R> rank, Comparator<R> order, List<Column<R>> columns) {
    public Table(String name, Class<R> rowType, ToLongFunction<R> rank, List<Column<R>> columns) {
        this(name, rowType, rank, Comparator.comparingLong(rank), columns);
    }

    /** Gathers the columns of a table, or the members of a struct. A new column goes last, for those who read CSV by position. */
    public static final class Builder<R> {
        private final List<Column<R>> columns = new ArrayList<>();
        private int required = Integer.MAX_VALUE;

        public <T> Builder<R> shown(String key, String heading, ColumnType<T> type, Column.Getter<R, T> getter) {
            columns.add(Column.of(key, heading, type, getter));
            return this;
        }

        /** In JSON and CSV only. */
        public <T> Builder<R> extra(String key, ColumnType<T> type, Column.Getter<R, T> getter) {
            return shown(key, "", type, getter);
        }

        /** A struct's members from here on are left out where they are null. */
        public Builder<R> optional() {
            required = columns.size();
            return this;
        }

        public Table<R> named(String name, Class<R> rowType, Comparator<R> order) {
            return new Table<>(name, rowType, row -> 0, order, List.copyOf(columns));
        }

        public Table<R> ranked(String name, Class<R> rowType, ToLongFunction<R> rank) {
            return new Table<>(name, rowType, rank, List.copyOf(columns));
        }

        /** {@code words} stands for the whole struct wherever only one line of text fits. */
        public ColumnType<R> struct(Function<R, String> words) {
            return ColumnType.struct(List.copyOf(columns), required, words);
        }
    }

    public List<Column<R>> shownColumns() {
        return columns.stream().filter(Column::isShown).toList();
    }
}
