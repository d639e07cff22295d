package org.rdmascope.cli.results;

import java.util.Iterator;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.rdmascope.cli.packets.Filters;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.output.table.RowFilter;
import org.rdmascope.output.table.Table;
import org.rdmascope.output.table.Tables;
import org.rdmascope.packet.filter.FilterException;
import picocli.CommandLine.Option;

/** The flag {@code -Y} of the commands that print a table. */
public final class RowChoice {
    @Option(
            names = {"-Y", "--display-filter"},
            paramLabel = "FILTER",
            completionCandidates = Keys.class,
            description =
                    "Only rows that match this filter over the table's keys, such as 'connection == 2'. docs/filters.md has the language.")
    String filter = "";

    public <R> Predicate<R> of(Table<R> table) {
        try {
            return filter.isBlank() ? row -> true : new RowFilter<>(table, filter);
        } catch (FilterException e) {
            throw new UsageException(Filters.explain(filter, e));
        }
    }

    static final class Keys implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(Tables.values())
                    .flatMap(table -> RowFilter.keys(table.table()).stream())
                    .distinct()
                    .sorted()
                    .iterator();
        }
    }
}
