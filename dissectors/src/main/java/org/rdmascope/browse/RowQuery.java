package org.rdmascope.browse;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.output.table.Column;

/**
 * Which rows of a table to show, and in which order.
 *
 * @param sortKey a column's key, or empty for the table's own order
 * @param words each must occur in one of the row's shown columns, in any case
 * @param within the frames that a row must have some of
 */
public record RowQuery<R>(
        String sortKey,
        boolean descending,
        String words,
        @Nullable Only<R> only,
        Extent within) {
    /** A condition that the user chose, with its name for people. */
    public record Only<R>(String name, Predicate<R> test) {}

    public static <R> RowQuery<R> all() {
        return new RowQuery<>("", false, "", null, Extent.ALL);
    }

    public RowQuery<R> sortedBy(String key, boolean downwards) {
        return new RowQuery<>(key, downwards, words, only, within);
    }

    public RowQuery<R> containing(String text) {
        return new RowQuery<>(sortKey, descending, text.strip(), only, within);
    }

    public RowQuery<R> matching(@Nullable Only<R> condition) {
        return new RowQuery<>(sortKey, descending, words, condition, within);
    }

    public RowQuery<R> during(Extent frames) {
        return new RowQuery<>(sortKey, descending, words, only, frames);
    }

    Predicate<R> test(ResultKind<R> kind) {
        List<Column<R>> shown = kind.columns().stream().filter(Column::isShown).toList();
        List<String> wanted = List.of(words.toLowerCase(Locale.ROOT).split(" +", -1));
        return row -> {
            if (only != null && !only.test().test(row)) {
                return false;
            }
            if (words.isEmpty()) {
                return true;
            }
            StringBuilder all = new StringBuilder();
            shown.forEach(
                    column -> all.append(column.value().apply(row).shown()).append(' '));
            String text = all.toString().toLowerCase(Locale.ROOT);
            return wanted.stream().allMatch(text::contains);
        };
    }
}
