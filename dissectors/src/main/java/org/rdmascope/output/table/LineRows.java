package org.rdmascope.output.table;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A format with one line for each row. Numbers go straight into the line. The format's library spells and escapes the rest,
 * and what it made of a word or a host is used again, since a table repeats a few of those millions of times.
 */
abstract class LineRows<R> implements RowWriter<R> {
    private static final int CHUNK = 1 << 15;
    private static final int SPELLINGS = 256;
    private static final int LONGEST_KEPT = 64;

    /** What a format puts before each column, after the last, for an unknown value, and around a memory address. */
    record Layout(List<String> before, String end, String unknown, String quote) {}

    private enum Way {
        NUMBER,
        MEMORY_ADDRESS,
        REPEATED,
        CELL
    }

    @SuppressWarnings("ArrayRecordComponent") // Nothing compares or changes one.
    private record Spelling(Object value, byte[] bytes) {}

    private final class Place<T> {
        final int index;
        final byte[] before;
        final ColumnValues<R, T> values;
        final Way way;
        final @Nullable Spelling[] spellings;

        @SuppressWarnings("ReferenceEquality") // The type is a constant.
        Place(int index, String before, ColumnValues<R, T> values) {
            this.index = index;
            this.before = before.getBytes(StandardCharsets.UTF_8);
            this.values = values;
            way = values.type() == ColumnType.MEMORY_ADDRESS
                    ? Way.MEMORY_ADDRESS
                    : switch (values.type().kind()) {
                        case INTEGER, DURATION, TIME, FRAME -> Way.NUMBER;
                        case FLAG, TEXT, WORD, HEX, HOST -> Way.REPEATED;
                        case DECIMAL, LIST, STRUCT -> Way.CELL;
                    };
            spellings = new Spelling[way == Way.REPEATED ? SPELLINGS : 0];
        }

        void write(R row) throws IOException {
            lines.put(before);
            T value = values.getter().from(row);
            if (value == null) {
                lines.put(unknown);
            } else if (way == Way.NUMBER) {
                lines.putDecimal(value instanceof Long wide ? wide : ((Number) value).longValue());
            } else if (way == Way.REPEATED) {
                writeRepeated(value);
            } else if (way == Way.MEMORY_ADDRESS) {
                lines.put(quote);
                lines.putAddress((Long) value);
                lines.put(quote);
            } else {
                spell(values.type().cell(value), index);
            }
        }

        private void writeRepeated(T value) throws IOException {
            int slot = (value.hashCode() * 0x9e3779b1) >>> Integer.numberOfLeadingZeros(SPELLINGS - 1);
            Spelling known = spellings[slot];
            if (known != null && (known.value == value || known.value.equals(value))) {
                lines.put(known.bytes);
                return;
            }
            int start = lines.size();
            spell(values.type().cell(value), index);
            if (lines.size() - start <= LONGEST_KEPT) {
                spellings[slot] = new Spelling(value, lines.from(start));
            }
        }
    }

    final LineBuffer lines = new LineBuffer();
    private final OutputStream out;
    private final List<Place<?>> places = new ArrayList<>();
    private final byte[] end;
    private final byte[] unknown;
    private final byte[] quote;

    LineRows(List<Column<R>> columns, Layout layout, OutputStream out) {
        this.out = out;
        for (int i = 0; i < columns.size(); i++) {
            places.add(new Place<>(i, layout.before.get(i), columns.get(i).values()));
        }
        end = layout.end.getBytes(StandardCharsets.UTF_8);
        unknown = layout.unknown.getBytes(StandardCharsets.UTF_8);
        quote = layout.quote.getBytes(StandardCharsets.UTF_8);
    }

    /** Adds the cell to {@link #lines}. */
    abstract void spell(Cell cell, int column) throws IOException;

    @Override
    public final void row(R row) throws IOException {
        for (int i = 0; i < places.size(); i++) {
            places.get(i).write(row);
        }
        lines.put(end);
        if (lines.size() > CHUNK) {
            lines.moveTo(out);
        }
    }

    @Override
    public final void flush() throws IOException {
        lines.moveTo(out);
        out.flush();
    }
}
