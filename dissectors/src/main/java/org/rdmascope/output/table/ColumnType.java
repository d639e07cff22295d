package org.rdmascope.output.table;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.protocol.Protocols;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;

/**
 * What a column holds, and how a value of the model becomes its cell. Any value may be null.
 *
 * @param element of a list
 * @param members of a struct
 * @param vocabulary every text that it can hold; empty if that is not known
 */
public record ColumnType<T>(
        Kind kind,
        Function<T, Cell> toCell,
        @Nullable ColumnType<?> element,
        List<? extends Column<?>> members,
        Supplier<List<String>> vocabulary) {
    /** The first four are whole numbers, and those from TEXT to HOST are text. */
    public enum Kind {
        INTEGER,
        /** Nanoseconds. */
        DURATION,
        /** Nanoseconds since 1970. */
        TIME,
        FRAME,
        DECIMAL,
        FLAG,
        TEXT,
        /** One of a fixed set. */
        WORD,
        /** A key, memory address or tag, in hexadecimal. */
        HEX,
        HOST,
        LIST,
        STRUCT
    }

    public static final ColumnType<Number> INTEGER = whole(Kind.INTEGER, Cell.Unit.PLAIN);
    public static final ColumnType<Number> DURATION = whole(Kind.DURATION, Cell.Unit.NANOS);
    public static final ColumnType<Number> TIME = whole(Kind.TIME, Cell.Unit.PLAIN);
    public static final ColumnType<Number> FRAME = whole(Kind.FRAME, Cell.Unit.FRAME);
    public static final ColumnType<Number> QP = whole(Kind.INTEGER, Cell.Unit.QP);
    public static final ColumnType<Number> RATE = whole(Kind.INTEGER, Cell.Unit.BITS_PER_SECOND);
    public static final ColumnType<Double> DECIMAL = plain(Kind.DECIMAL, Cell.Decimal::new);
    public static final ColumnType<Boolean> FLAG = plain(Kind.FLAG, Cell.Flag::new);
    public static final ColumnType<String> TEXT = plain(Kind.TEXT, Cell.Text::new);

    public static final ColumnType<Address> HOST = plain(Kind.HOST, new RecentCells<>(Address::toString));
    public static final ColumnType<Long> KEY = plain(Kind.HEX, new RecentCells<>(Hex::key));
    public static final ColumnType<Long> MEMORY_ADDRESS =
            plain(Kind.HEX, address -> new Cell.Text(Hex.address(address)));

    /** For a column that makes its cells itself. */
    static final ColumnType<Cell> ANY_CELL = plain(Kind.STRUCT, cell -> cell);

    static final ColumnType<String> PROTOCOL =
            textOf(() -> List.copyOf(Protocols.titles().keySet()));

    /** For numbers whose width depends on the row. */
    public static final ColumnType<String> HEX = plain(Kind.HEX, Cell.Text::new);

    private static <T> ColumnType<T> plain(Kind kind, Function<T, Cell> toCell) {
        return new ColumnType<>(kind, toCell, null, List.of(), List::of);
    }

    public static <E extends Enum<E>> ColumnType<E> wordOf(Class<E> type) {
        return new ColumnType<>(
                Kind.WORD,
                new RecentCells<>(Words::of),
                null,
                List.of(),
                () -> Stream.of(type.getEnumConstants()).map(Words::of).toList());
    }

    /** Only a filter asks for the vocabulary, so it may be slow to gather. */
    static ColumnType<String> textOf(Supplier<List<String>> vocabulary) {
        return new ColumnType<>(Kind.TEXT, Cell.Text::new, null, List.of(), vocabulary);
    }

    private static ColumnType<Number> whole(Kind kind, Cell.Unit unit) {
        return plain(kind, number -> new Cell.Count(number.longValue(), unit));
    }

    public static <T> ColumnType<Collection<? extends T>> listOf(ColumnType<T> element) {
        return new ColumnType<>(
                Kind.LIST,
                values -> {
                    List<Cell> cells = new ArrayList<>(values.size());
                    values.forEach(value -> cells.add(element.cell(value)));
                    return new Cell.Items(cells);
                },
                element,
                List.of(),
                List::of);
    }

    /** The first {@code required} members are always written, and the others unless they are null. */
    static <T> ColumnType<T> struct(List<Column<T>> members, int required, Function<T, String> words) {
        return new ColumnType<>(
                Kind.STRUCT,
                value -> {
                    List<Cell.Member> cells = new ArrayList<>(members.size());
                    for (int i = 0; i < members.size(); i++) {
                        Cell cell = members.get(i).value().apply(value);
                        if (i < required || cell != Cell.NULL) {
                            cells.add(new Cell.Member(members.get(i).key(), cell));
                        }
                    }
                    return new Cell.Group(cells, words.apply(value));
                },
                null,
                members,
                List::of);
    }

    public Cell cell(@Nullable T value) {
        return value == null ? Cell.NULL : toCell.apply(value);
    }
}
