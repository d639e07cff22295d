package org.rdmascope.browse;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import org.rdmascope.output.table.Cell;

/** Turns values into words that compare in the values' order. No words stand for what is unknown. */
final class SortKey {
    static final long[] UNKNOWN = {};
    /** Texts that agree this far keep their order. */
    private static final int LONGEST = 240;

    private SortKey() {}

    static long[] of(long number) {
        return new long[] {number};
    }

    /** A list sorts by its first item. */
    static long[] of(Cell cell) {
        if (cell instanceof Cell.Items items) {
            return items.values().isEmpty() ? UNKNOWN : of(items.values().get(0));
        }
        if (cell instanceof Cell.Decimal decimal) {
            long bits = Double.doubleToLongBits(decimal.value());
            return of(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
        }
        return cell instanceof Cell.Count count ? of(count.value()) : of(cell.plain());
    }

    /** In any case, and with the numbers in it by their value: each is led by its count of digits. */
    static long[] of(String text) {
        byte[] letters = text.toLowerCase(Locale.ROOT).getBytes(java.nio.charset.StandardCharsets.UTF_8);
        ByteBuffer key = ByteBuffer.allocate(3 * Math.min(letters.length, LONGEST) + Long.BYTES);
        for (int at = 0, end = Math.min(letters.length, LONGEST); at < end; ) {
            boolean hex = letters[at] == '0'
                    && at + 2 < end
                    && letters[at + 1] == 'x'
                    && Character.digit(letters[at + 2], 16) >= 0;
            int from = hex ? at + 2 : at;
            int to = from;
            while (to < end && Character.digit(letters[to], hex ? 16 : 10) >= 0) {
                to++;
            }
            if (to == from) {
                key.put(letters[at++]);
            } else {
                while (from < to - 1 && letters[from] == '0') {
                    from++;
                }
                key.put((byte) '0').put((byte) (to - from)).put(letters, from, to - from);
                at = to;
            }
        }
        long[] words = new long[(key.position() + Long.BYTES - 1) / Long.BYTES];
        Arrays.setAll(words, word -> key.getLong(word * Long.BYTES) + Long.MIN_VALUE);
        return words;
    }
}
