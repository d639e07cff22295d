package org.rdmascope.output.table;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.rdmascope.packet.filter.Expression;
import org.rdmascope.packet.filter.FilterException;

/** A filter over the keys of a table, in the language of display filters. It is for one thread. */
public final class RowFilter<R> implements Predicate<R> {
    private final Table<R> table;
    private final RowFields<R> source;
    private final Expression expression;

    /** A blank text matches every row. */
    public RowFilter(Table<R> table, String text) throws FilterException {
        this.table = table;
        source = new RowFields<>(table);
        expression = Expression.compile(text, source);
    }

    /** Every name that a filter of this table may use. */
    public static Set<String> keys(Table<?> table) {
        return new RowFields<>(table).names();
    }

    @Override
    public boolean test(R row) {
        source.pointAt(row);
        return expression.holds();
    }

    /** It reads the row that was tested last. */
    public Expression expression() {
        return expression;
    }

    /** The row's main values and those that the filter reads, on one line that is safe on a terminal. */
    public String describe(R row) {
        source.pointAt(row);
        Set<String> names = new LinkedHashSet<>();
        table.shownColumns().forEach(column -> names.add(column.key()));
        expression.fields().forEach(field -> names.add(field.name()));
        StringJoiner line = new StringJoiner(", ");
        for (String name : names) {
            Cell cell = source.cell(name);
            if (!cell.plain().isEmpty()) {
                line.add(name + "=" + cell.shown());
            }
        }
        return line.toString();
    }
}
