package org.rdmascope.browse;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a table to show, and in which order.
 *
 * @param sortKey a column's key, or empty for the table's own order
 * @param words a {@link RowSearch} that is known to be right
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

    /** Of the words and the condition, for one thread. */
    public Predicate<R> test(ResultKind<R> kind) {
        Predicate<R> search = RowSearch.known(kind.table(), kind.columns(), words);
        return only == null ? search : only.test().and(search);
    }
}
