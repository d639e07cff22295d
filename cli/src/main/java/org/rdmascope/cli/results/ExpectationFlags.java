package org.rdmascope.cli.results;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rdmascope.cli.packets.Filters;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.diagnosis.Rules;
import org.rdmascope.model.Bus;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.output.check.Expectation.Demand;
import org.rdmascope.output.check.Gate;
import org.rdmascope.output.table.Tables;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.text.Words;
import picocli.CommandLine.Option;

/** The flags of {@code check} that say what is expected. */
final class ExpectationFlags {
    @Option(
            names = "--require",
            paramLabel = "'TABLE: FILTER'",
            description = "Some row must meet the filter. TABLE is any table, or packets.")
    List<String> required = new ArrayList<>();

    @Option(names = "--forbid", paramLabel = "'TABLE: FILTER'", description = "No row may meet the filter.")
    List<String> forbidden = new ArrayList<>();

    @Option(
            names = "--allow",
            paramLabel = "ID",
            completionCandidates = Waivable.class,
            description = "Waive the findings with this id or rule of conformance, and what they caused.")
    List<String> allowed = new ArrayList<>();

    Gate gate(Bus results, GrammarFields own) {
        allowed.forEach(ExpectationFlags::requireKnown);
        Gate gate = new Gate(results, Set.copyOf(allowed));
        required.forEach(text -> expect(gate, Demand.REQUIRE, text, own));
        forbidden.forEach(text -> expect(gate, Demand.FORBID, text, own));
        return gate;
    }

    private static void requireKnown(String id) {
        if (Rules.withId(id).isEmpty() && Breach.named(id).isEmpty()) {
            String nearest = FieldNames.nearest(id, new Waivable());
            throw new UsageException("no finding or rule is called '" + Words.printable(id) + "'; "
                    + (nearest == null ? "'rdmascope explain' lists the findings" : "did you mean " + nearest + "?"));
        }
    }

    private static void expect(Gate gate, Demand demand, String text, GrammarFields own) {
        String[] parts = text.split(":", 2);
        if (parts.length < 2 || parts[1].isBlank()) {
            throw new UsageException(
                    "--" + Words.of(demand) + " takes 'TABLE: FILTER' in quotes, not '" + Words.printable(text) + "'");
        }
        String table = parts[0].strip();
        String filter = parts[1].strip();
        try {
            if (table.equals(Gate.PACKETS)) {
                gate.expectOfPackets(demand, filter, own);
            } else {
                gate.expectOfRows(
                        demand,
                        Tables.named(table).orElseThrow(() -> noTable(table)).table(),
                        filter);
            }
        } catch (FilterException e) {
            throw new UsageException(Filters.explain(filter, e));
        }
    }

    private static UsageException noTable(String name) {
        return new UsageException("'" + Words.printable(name) + "' is not a table; there are "
                + Stream.of(Tables.values()).map(Words::of).collect(Collectors.joining(", ")) + " and " + Gate.PACKETS);
    }

    static final class Waivable implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.concat(
                            Rules.all().stream().map(Rule::id),
                            Stream.of(Breach.values()).map(Breach::id))
                    .distinct()
                    .sorted()
                    .iterator();
        }
    }
}
