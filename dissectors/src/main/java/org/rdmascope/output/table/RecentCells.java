package org.rdmascope.output.table;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers the cells of recent values, since a table repeats a few words and hosts millions of times. Threads may share it. */
final class RecentCells<T> implements Function<T, Cell> {
    private static final int SLOT_BITS = 10;

    private record Entry(Object value, Cell cell) {}

    private final Function<T, String> spelling;

    /** A race only spells a value twice, since an entry never changes. */
    private final @Nullable Entry[] entries = new Entry[1 << SLOT_BITS];

    RecentCells(Function<T, String> spelling) {
        this.spelling = spelling;
    }

    @Override
    public Cell apply(T value) {
        int slot = (value.hashCode() * 0x9e3779b1) >>> (Integer.SIZE - SLOT_BITS);
        Entry entry = entries[slot];
        if (entry == null || !entry.value().equals(value)) {
            entry = new Entry(value, new Cell.Text(spelling.apply(value)));
            entries[slot] = entry;
        }
        return entry.cell();
    }
}
