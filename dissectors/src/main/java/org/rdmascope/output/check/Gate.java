package org.rdmascope.output.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Verdict;
import org.rdmascope.output.check.Decision.Result;
import org.rdmascope.output.check.Expectation.Demand;
import org.rdmascope.output.table.RowFilter;
import org.rdmascope.output.table.Table;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.text.Words;

/** Everything that is expected of one capture. It keeps counts and a few examples, never the rows. */
public final class Gate {
    public static final String PACKETS = "packets";

    private final Bus results;
    private final Alarms alarms;
    private final BlindSpots blindSpots;
    private final PacketExpectations packets = new PacketExpectations();
    private final List<Expectation> expectations = new ArrayList<>();
    private @Nullable Verdict verdict;

    /** @param allowed the ids of findings, and the names of rules, to waive */
    public Gate(Bus results, Set<String> allowed) {
        this.results = results;
        alarms = new Alarms(allowed);
        blindSpots = new BlindSpots(results);
        results.on(Finding.class, alarms::add).on(Verdict.class, last -> verdict = last);
    }

    public <R> void expectOfRows(Demand demand, Table<R> table, String filterText) throws FilterException {
        RowFilter<R> filter = new RowFilter<>(table, filterText);
        boolean tellsOfFaults =
                table.rowType().equals(Finding.class) || table.rowType().equals(Verdict.class);
        Expectation expectation = new Expectation(
                demand,
                table.name() + ": " + filterText,
                tellsOfFaults ? Expectation.Subject.JUDGEMENTS : Expectation.Subject.ROWS,
                filter.expression());
        results.on(table.rowType(), row -> expectation.offer(filter.test(row), () -> filter.describe(row)));
        expectations.add(expectation);
    }

    public void expectOfPackets(Demand demand, String filterText, GrammarFields own) throws FilterException {
        Filter filter = Filter.compile(filterText, own);
        Expectation expectation =
                new Expectation(demand, PACKETS + ": " + filterText, Expectation.Subject.FRAMES, filter.expression());
        packets.add(filter, expectation);
        expectations.add(expectation);
    }

    public PacketExpectations packets() {
        return packets;
    }

    /** Whether the engine came to its verdict, as it also does for a damaged capture. */
    public boolean isFinished() {
        return verdict != null;
    }

    public List<Decision> decide() {
        List<String> doubts = (verdict == null ? Verdict.UNKNOWN : verdict)
                .reasons().stream().map(Words::printable).toList();
        List<Decision> decisions = new ArrayList<>();
        decisions.add(new Decision(
                "the capture is conclusive",
                doubts.isEmpty() ? Result.PASSED : Result.UNDECIDED,
                doubts.isEmpty() ? "nothing is in doubt" : Words.count(doubts.size(), "doubt"),
                doubts));
        decisions.add(alarms.decide());
        expectations.forEach(expectation -> decisions.add(expectation.decide(!doubts.isEmpty(), blindSpots)));
        return decisions;
    }
}
