package org.rdmascope.browse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.rdmascope.output.table.Table;

/**
 * Which rows of a table to show, and in which order.
 *
 * @param sortKey a column's key, or empty for the log's order
 * @param words each must occur in one of the row's shown columns, in any case
 * @param matchKey with {@code matchValue}, a column that must have just this value; empty for none
 */
public record RowQuery(String sortKey, boolean descending, String words, String matchKey, String matchValue) {
    public static final RowQuery ALL = new RowQuery("", false, "", "", "");

    public RowQuery sortedBy(String key, boolean downwards) {
        return new RowQuery(key, downwards, words, matchKey, matchValue);
    }

    public RowQuery containing(String text) {
        return new RowQuery(sortKey, descending, text.strip(), matchKey, matchValue);
    }

    public RowQuery matching(String key, String value) {
        return new RowQuery(sortKey, descending, words, key, value);
    }

    Predicate<Row> test(Table<?> table) {
        List<String> keys = new ArrayList<>();
        table.shownColumns().forEach(column -> keys.add(column.key()));
        List<String> wanted = List.of(words.toLowerCase(Locale.ROOT).split(" +", -1));
        return row -> {
            if (!matchKey.isEmpty() && !row.text(matchKey).equals(matchValue)) {
                return false;
            }
            if (words.isEmpty()) {
                return true;
            }
            StringBuilder all = new StringBuilder();
            keys.forEach(key -> all.append(row.cell(key).shown()).append(' '));
            String text = all.toString().toLowerCase(Locale.ROOT);
            return wanted.stream().allMatch(text::contains);
        };
    }
}
