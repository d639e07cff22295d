package org.rdmascope.diagnosis.fabric;

import java.util.BitSet;
import java.util.Objects;
import java.util.stream.Collectors;
import org.rdmascope.analysis.Standing;
import org.rdmascope.analysis.flows.FlowWindow;
import org.rdmascope.analysis.flows.TrafficClass;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.transport.event.Connection;

/** A DSCP or ECN capability that changes within a flow, or differs between the two directions. */
final class TrafficClassCheck implements Check {
    /** Fewer packets of another class may be resends whose originals the capture missed. */
    private static final int FEWEST_CHANGED = 3;

    private final Ledger ledger;

    TrafficClassCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(FlowWindow.class, this::flow)
                .on(Standing.class, standing -> directions(standing.result(), standing.connection()));
    }

    private void flow(FlowWindow flow) {
        FlowWindow.ClassChange change = flow.classChange();
        if (change == null) {
            return;
        }
        boolean harmful = TrafficClass.priority(change.before()) != TrafficClass.priority(change.after())
                || (TrafficClass.isEcnCapable(change.before()) && !TrafficClass.isEcnCapable(change.after()));
        Sentence words = Sentence.of(
                        "the data from {sender} to {receiver} changes from DSCP {before} ({before_ecn}) to DSCP {after} ({after_ecn})"
                                + " in frame {frame}, and the capture holds {changed} unlike its first")
                .host(flow.from())
                .host(flow.to())
                .number(TrafficClass.dscp(change.before()))
                .text(capability(TrafficClass.isEcnCapable(change.before())))
                .number(TrafficClass.dscp(change.after()))
                .text(capability(TrafficClass.isEcnCapable(change.after())))
                .frame(change.packets().first())
                .count(change.packets().count(), "packet");
        ledger.settle(
                Observation.of(change.packets()).on(flow.connection()),
                new Claim(
                                FabricRule.TRAFFIC_CLASS_CHANGED,
                                harmful && change.packets().count() >= FEWEST_CHANGED
                                        ? Severity.WARNING
                                        : Severity.INFO,
                                words)
                        .alsoOnOthers()
                        .variant(flow.from() + " " + change.before() + " " + change.after())
                        .times(change.packets().count()));
    }

    private static String capability(boolean ecnCapable) {
        return ecnCapable ? "ECN-capable" : "not ECN-capable";
    }

    private void directions(ConnectionResult result, Connection connection) {
        ConnectionResult.End active = result.active();
        ConnectionResult.End passive = result.passive();
        // Ends that have a DSCP in common started alike, and a change is reported by itself.
        if (active.dscps() == 0
                || passive.dscps() == 0
                || ((active.dscps() & passive.dscps()) != 0
                        && Objects.equals(active.ecnCapable(), passive.ecnCapable()))) {
            return;
        }
        Sentence words = describe(active).and(", and ").and(describe(passive));
        ledger.settle(
                Observation.at(connection.start).on(connection),
                new Claim(FabricRule.QOS_MISMATCH, Severity.INFO, words)
                        .alsoOnOthers()
                        .variant(words.words()));
    }

    private static Sentence describe(ConnectionResult.End end) {
        String dscps = BitSet.valueOf(new long[] {end.dscps()}).stream()
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(" and "));
        return Sentence.of("{host} sends with DSCP {dscp}, {ecn}")
                .host(end.address())
                .text(dscps)
                .text(capability(Boolean.TRUE.equals(end.ecnCapable())));
    }
}
