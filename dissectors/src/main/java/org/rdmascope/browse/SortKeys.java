package org.rdmascope.browse;

import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rdmascope.output.table.Cell;
import org.rdmascope.store.Interrupts;

/** Turns the cells of one column into numbers that have their order. What is unknown comes last either way. */
final class SortKeys {
    /** Further texts sort with the nearest one before them. */
    private static final int MAX_TEXTS = 100_000;

    private final RowLog<?> log;
    private final long size;
    private final String key;
    private final boolean descending;
    private @Nullable NavigableMap<String, Integer> ranks;

    SortKeys(RowLog<?> log, long size, String key, boolean descending) {
        this.log = log;
        this.size = size;
        this.key = key;
        this.descending = descending;
    }

    long of(Row row) throws IOException {
        Cell cell = leading(row);
        if (cell instanceof Cell.Null) {
            return Long.MAX_VALUE;
        }
        long value = cell instanceof Cell.Count count ? count.value() : ofText(cell.plain());
        return Math.min(Long.MAX_VALUE - 1, descending ? ~value : value);
    }

    /** A list sorts by its first item. */
    private Cell leading(Row row) {
        if (row.cell(key) instanceof Cell.Items items) {
            return items.values().isEmpty() ? Cell.NULL : items.values().get(0);
        }
        return row.cell(key);
    }

    private long ofText(String text) throws IOException {
        if (isHex(text)) {
            return HexFormat.fromHexDigitsToLong(text, 2, text.length()) + Long.MIN_VALUE;
        }
        if (ranks == null) {
            ranks = rankTexts();
        }
        Map.Entry<String, Integer> nearest = ranks.floorEntry(text);
        return nearest == null ? -1 : nearest.getValue();
    }

    private static boolean isHex(String text) {
        return text.startsWith("0x")
                && text.length() <= 18
                && text.chars().skip(2).allMatch(HexFormat::isHexDigit);
    }

    private NavigableMap<String, Integer> rankTexts() throws IOException {
        TreeMap<String, Integer> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        RowLog<?>.Reader reader = log.reader();
        for (long index = 0; index < size && texts.size() < MAX_TEXTS; index++) {
            Interrupts.check();
            texts.put(leading(reader.get(index)).plain(), 0);
        }
        int rank = 0;
        for (Map.Entry<String, Integer> entry : texts.entrySet()) {
            entry.setValue(rank++);
        }
        return texts;
    }
}
