package org.rdmascope.api;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.output.table.Cell;
import org.rdmascope.output.table.NestedColumns;

/**
 * A row of any table, or a struct in one: an immutable, serialisable value with every key of docs/tables.md. Text may quote packets.
 *
 * <p>A method throws {@link IllegalArgumentException} for a key that the row lacks, or that has another type.
 */
public class Row implements Serializable {
    private static final long serialVersionUID = 1;

    private final List<Column> columns;
    private final List<Cell> cells;

    Row(List<Column> columns, List<Cell> cells) {
        this.columns = columns;
        this.cells = List.copyOf(cells);
    }

    Row(Row other) {
        this(other.columns, other.cells);
    }

    public final List<Column> columns() {
        return columns;
    }

    public final OptionalLong number(String key) {
        return cell(key, Column.Type.NUMBER, false) instanceof Cell.Count count
                ? OptionalLong.of(count.value())
                : OptionalLong.empty();
    }

    public final OptionalDouble decimal(String key) {
        return cell(key, Column.Type.DECIMAL, false) instanceof Cell.Decimal decimal
                ? OptionalDouble.of(decimal.value())
                : OptionalDouble.empty();
    }

    public final Optional<Boolean> flag(String key) {
        return cell(key, Column.Type.FLAG, false) instanceof Cell.Flag flag
                ? Optional.of(flag.value())
                : Optional.empty();
    }

    public final Optional<String> text(String key) {
        return cell(key, Column.Type.TEXT, false) instanceof Cell.Text text
                ? Optional.of(text.value())
                : Optional.empty();
    }

    public final Optional<Row> struct(String key) {
        return cell(key, Column.Type.STRUCT, false) instanceof Cell.Group group
                ? Optional.of(struct(key, group))
                : Optional.empty();
    }

    public final List<Long> numbers(String key) {
        return items(key, Column.Type.NUMBER)
                .map(item -> ((Cell.Count) item).value())
                .toList();
    }

    public final List<String> texts(String key) {
        return items(key, Column.Type.TEXT).map(Cell::plain).toList();
    }

    public final List<Row> structs(String key) {
        return items(key, Column.Type.STRUCT)
                .map(item -> struct(key, (Cell.Group) item))
                .toList();
    }

    /** As {@code --format table} shows it: on one line, with units, and safe for a terminal. */
    public final String shown(String key) {
        return cells.get(place(key)).shown();
    }

    private Row struct(String key, Cell.Group group) {
        List<Column> members = columns.get(place(key)).members();
        return new Row(
                members,
                members.stream()
                        .map(member -> NestedColumns.member(group, member.key()))
                        .toList());
    }

    private Stream<Cell> items(String key, Column.Type type) {
        return cell(key, type, true) instanceof Cell.Items items ? items.values().stream() : Stream.empty();
    }

    private Cell cell(String key, Column.Type type, boolean isList) {
        int place = place(key);
        Column column = columns.get(place);
        if (column.type() != type || column.isList() != isList) {
            throw new IllegalArgumentException(key + " is " + (column.isList() ? "a list of " : "") + column.type());
        }
        return cells.get(place);
    }

    private int place(String key) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).key().equals(key)) {
                return i;
            }
        }
        throw new IllegalArgumentException("no key " + key);
    }

    final OptionalInt integer(String key) {
        return number(key).stream().mapToInt(Math::toIntExact).findFirst();
    }

    final OptionalLong hex(String key) {
        return text(key).stream()
                .mapToLong(digits -> Long.parseUnsignedLong(digits.substring(2), 16))
                .findFirst();
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Row that && cells.equals(that.cells) && columns.equals(that.columns);
    }

    @Override
    public final int hashCode() {
        return cells.hashCode();
    }

    @Override
    public final String toString() {
        return columns.stream()
                .map(column -> column.key() + "=" + shown(column.key()))
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
