package org.rdmascope.browse;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.RowFilter;
import org.rdmascope.output.table.Table;
import org.rdmascope.packet.filter.FilterException;

/** The text of a table's search box: a filter over its keys, as {@code -Y} takes it, or else plain words. */
public final class RowSearch {
    /** An arrow is no comparison, since cells hold them. */
    private static final Pattern OPERATOR = Pattern.compile("[=!<>]=|&&|\\|\\||\\w\\s*[<>]|^!");

    private static final Pattern AFTER_A_KEY = Pattern.compile(
            "(?:not\\s+|\\(\\s*)*([\\w.]+)(?:\\s*[=~&]|\\s+(?:contains|matches|in|eq|ne|lt|le|gt|ge|and|or)\\b).*");

    private RowSearch() {}

    /** For one thread. Each plain word must occur in one of the shown columns, in any case. */
    public static <R> Predicate<R> of(Table<R> table, List<Column<R>> columns, String text) throws FilterException {
        String wanted = text.strip();
        if (wanted.isEmpty()) {
            return row -> true;
        }
        if (isFilter(table, wanted)) {
            return new RowFilter<>(table, text);
        }
        List<Column<R>> shown = columns.stream().filter(Column::isShown).toList();
        List<String> words = List.of(wanted.toLowerCase(Locale.ROOT).split(" +", -1));
        return row -> {
            StringBuilder all = new StringBuilder();
            shown.forEach(
                    column -> all.append(column.value().apply(row).shown()).append(' '));
            return words.stream().allMatch(all.toString().toLowerCase(Locale.ROOT)::contains);
        };
    }

    /** For a text that has been found right. */
    public static <R> Predicate<R> known(Table<R> table, List<Column<R>> columns, String text) {
        try {
            return of(table, columns, text);
        } catch (FilterException e) {
            throw new IllegalStateException("it compiled before", e);
        }
    }

    /** Whether it is meant as one, also if it is a wrong one. A key by itself is a word. */
    private static boolean isFilter(Table<?> table, String text) {
        Set<String> keys = RowFilter.keys(table);
        Matcher start = AFTER_A_KEY.matcher(text);
        return OPERATOR.matcher(text).find()
                || (start.matches() && keys.contains(start.group(1)))
                || (text.startsWith("not ")
                        && keys.contains(text.substring("not ".length()).strip()));
    }
}
