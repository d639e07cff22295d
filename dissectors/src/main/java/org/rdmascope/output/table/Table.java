package org.rdmascope.output.table;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A table's name and columns. Columns that share a prefix stand together. */
public record Table<R>(String name, List<Column<R>> columns) {
    static final class Builder<R> {
        private final List<Column<R>> columns = new ArrayList<>();

        Builder<R> shown(String key, String heading, Function<R, Cell> value) {
            columns.add(new Column<>(key, heading, value));
            return this;
        }

        Builder<R> extra(String key, Function<R, Cell> value) {
            return shown(key, "", value);
        }

        Table<R> named(String name) {
            return new Table<>(name, List.copyOf(columns));
        }
    }

    public List<Column<R>> shownColumns() {
        return columns.stream().filter(Column::isShown).toList();
    }
}
