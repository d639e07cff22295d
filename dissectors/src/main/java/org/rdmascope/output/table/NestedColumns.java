package org.rdmascope.output.table;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A table's columns in the shape of its JSON: those whose keys share a prefix become the members of one struct. */
public final class NestedColumns {
    private NestedColumns() {}

    public static <R> List<Column<R>> of(List<Column<R>> flat) {
        Map<String, List<Column<R>>> byPrefix = new LinkedHashMap<>();
        for (Column<R> column : flat) {
            byPrefix.computeIfAbsent(column.key().split("\\.", 2)[0], unused -> new ArrayList<>())
                    .add(column);
        }
        List<Column<R>> nested = new ArrayList<>();
        byPrefix.forEach((prefix, columns) ->
                nested.add(columns.get(0).key().equals(prefix) ? columns.get(0) : struct(prefix, columns)));
        return nested;
    }

    private static <R> Column<R> struct(String prefix, List<Column<R>> columns) {
        List<Column<R>> members = of(columns.stream()
                .map(column ->
                        new Column<>(column.key().substring(prefix.length() + 1), "", column.type(), column.value()))
                .toList());
        return Column.of(prefix, "", ColumnType.<R>struct(members, members.size(), row -> prefix), row -> row);
    }

    /** A struct's cell leaves out some members that are null. */
    public static Cell member(Cell.Group struct, String key) {
        for (Cell.Member member : struct.members()) {
            if (member.key().equals(key)) {
                return member.value();
            }
        }
        return Cell.NULL;
    }
}
