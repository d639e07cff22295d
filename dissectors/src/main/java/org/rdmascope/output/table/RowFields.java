package org.rdmascope.output.table;

import java.io.Reader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.packet.filter.FieldSource;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.ValueNames;

/** The keys of a table's row, for a filter. A list gives one occurrence for each item, and null gives none. */
final class RowFields<R> implements FieldSource {
    private static final Set<String> SCOPES = Set.of("protocol", "transport", "service");

    /** A filter holds fractions as it holds seconds, in billionths. */
    private static final double FRACTION_SCALE = 1e9;

    /** @param members the way from the column's cell down to the value */
    private record Key<R>(Column<R> column, List<String> members, ColumnType<?> type) {}

    private final String tableName;
    private final Map<String, Key<R>> keys = new LinkedHashMap<>();
    private @Nullable R row;

    RowFields(Table<R> table) {
        tableName = table.name();
        for (Column<R> column : table.columns()) {
            declare(column.key(), column, List.of(), column.type());
        }
    }

    private void declare(String name, Column<R> column, List<String> members, ColumnType<?> type) {
        ColumnType<?> element = type.element();
        if (element != null) {
            declare(name, column, members, element);
            return;
        }
        keys.put(name, new Key<>(column, members, type));
        for (Column<?> member : type.members()) {
            declare(
                    name + "." + member.key(),
                    column,
                    Stream.concat(members.stream(), Stream.of(member.key())).toList(),
                    member.type());
        }
    }

    void pointAt(R next) {
        row = next;
    }

    Set<String> names() {
        return keys.keySet();
    }

    /** The key's value in the current row; a list unless it is a column of its own. */
    Cell cell(String name) {
        Key<R> key = Objects.requireNonNull(keys.get(name));
        Cell cell = key.column().value().apply(Objects.requireNonNull(row));
        for (String member : key.members()) {
            cell = member(cell, member);
        }
        return cell;
    }

    private static Cell member(Cell cell, String member) {
        if (cell instanceof Cell.Items items) {
            List<Cell> known = new ArrayList<>();
            for (Cell item : items.values()) {
                Cell value = member(item, member);
                if (value != Cell.NULL) {
                    known.add(value);
                }
            }
            return known.isEmpty() ? Cell.NULL : new Cell.Items(known);
        }
        return cell instanceof Cell.Group group ? NestedColumns.member(group, member) : Cell.NULL;
    }

    @Override
    public @Nullable Reader find(String name) {
        Key<R> key = keys.get(name);
        return key == null ? null : new OfRow(name, key.type());
    }

    @Override
    public @Nullable String nearest(String typed) {
        return names().stream()
                .filter(name -> name.startsWith(typed + "_") || name.startsWith(typed + "."))
                .findFirst()
                .orElseGet(() -> FieldNames.nearest(typed, names()));
    }

    @Override
    public String unknown(String typed) {
        String nearest = nearest(typed);
        return "\"" + typed + "\" is not a key of " + tableName
                + (nearest == null ? "; docs/tables.md lists them" : "; did you mean " + nearest + "?");
    }

    private final class OfRow implements Reader {
        private final Field field;
        private final ColumnType.Kind kind;
        private final List<String> vocabulary;
        private final Values values = new Values();

        OfRow(String name, ColumnType<?> type) {
            kind = type.kind();
            vocabulary = type.vocabulary().get();
            Field.Kind compared = switch (kind) {
                case INTEGER, FRAME, HEX -> Field.Kind.UNSIGNED;
                case DURATION, TIME, DECIMAL -> Field.Kind.DURATION;
                case FLAG -> Field.Kind.FLAG;
                case TEXT, WORD -> Field.Kind.TEXT;
                case HOST -> Field.Kind.IPV6;
                case LIST, STRUCT -> Field.Kind.LABEL;
            };
            field = new Field(
                    -1, name, name, compared, Long.SIZE, kind == ColumnType.Kind.HEX ? 8 : 0, ValueNames.NONE, "", "");
        }

        @Override
        public Field field() {
            return field;
        }

        @Override
        public Notation notation() {
            return switch (kind) {
                case DURATION, TIME -> Notation.WHOLE;
                case HOST -> Notation.HOST;
                default -> Notation.USUAL;
            };
        }

        @Override
        public List<String> vocabulary() {
            return vocabulary;
        }

        @Override
        public boolean isKnown() {
            return cell(field.name()) != Cell.NULL;
        }

        @Override
        public boolean isScope() {
            return SCOPES.contains(field.name());
        }

        @Override
        public Values read() {
            values.clear();
            add(cell(field.name()));
            return values;
        }

        private void add(Cell cell) {
            if (cell instanceof Cell.Items items) {
                items.values().forEach(this::add);
            } else if (cell instanceof Cell.Count count) {
                values.add(count.value());
            } else if (cell instanceof Cell.Decimal decimal) {
                values.add(Math.round(decimal.value() * FRACTION_SCALE));
            } else if (cell instanceof Cell.Flag flag) {
                values.add(flag.value() ? 1 : 0);
            } else if (cell instanceof Cell.Group) {
                values.add(1);
            } else if (cell instanceof Cell.Text text) {
                switch (kind) {
                    case HEX -> values.add(Long.parseUnsignedLong(text.value().substring("0x".length()), 16));
                    case HOST -> FieldSource.addHost(text.value(), values);
                    default -> values.add(text.value());
                }
            }
        }
    }
}
