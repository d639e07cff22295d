package org.rdmascope.diagnosis.fabric;

import java.util.BitSet;
import java.util.stream.Collectors;
import org.rdmascope.analysis.Closed;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Tally;

/** ECN marks, CNPs and traffic classes. */
public final class CongestionCheck implements Check {
    private final Findings findings;

    public CongestionCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        events.on(Closed.class, closed -> connection(closed.connection()));
    }

    private void connection(Connection connection) {
        boolean usesCnps = connection.transport.hasCnps();
        for (Side sender : Side.values()) {
            Tally marks = connection.end(sender).congestionMarks;
            Tally cnps = connection.end(sender.peer()).congestionNotifications;
            if (!marks.any() && !cnps.any()) {
                continue;
            }
            String from = Phrases.host(connection, sender);
            String to = Phrases.host(connection, sender.peer());
            String marked = marks.count() + " of " + Words.count(connection.end(sender).packets, "packet") + " from "
                    + from + " were marked as congested";
            Claim claim;
            if (!marks.any()) {
                claim = new Claim(
                        FabricRule.CNP_WITHOUT_CE,
                        Severity.INFO,
                        () -> to + " sent " + Words.count(cnps.count(), "CNP") + " to " + from
                                + ", and no packet in the capture is marked");
            } else if (cnps.any() || !usesCnps || !connection.bothDirectionsSeen()) {
                claim = new Claim(
                        FabricRule.CONGESTION,
                        Severity.INFO,
                        () -> marked + (cnps.any() ? ", and " + to + " sent " + Words.count(cnps.count(), "CNP") : ""));
            } else {
                // InfiniBand may answer with the BECN bit alone, and one CNP can be missed.
                boolean sure = connection.transport.requiresCnps() && marks.count() >= 10 && connection.isUnbroken();
                claim = new Claim(
                        FabricRule.CE_WITHOUT_CNP,
                        sure ? Severity.WARNING : Severity.INFO,
                        () -> marked + ", and " + to + " sent no CNP");
            }
            findings.raise(claim.on(connection)
                    .variant(sender.name())
                    .times(Math.max(marks.count(), cnps.count()))
                    .frames(marks.first(), cnps.first(), marks.last(), cnps.last()));
        }
        Endpoint active = connection.active;
        Endpoint passive = connection.passive;
        boolean ecnDiffers = (active.ecnCapable > 0) != (passive.ecnCapable > 0);
        if (active.dscps != 0 && passive.dscps != 0 && (active.dscps != passive.dscps || ecnDiffers)) {
            String classes = trafficClass(active) + ", and " + trafficClass(passive);
            findings.raise(new Claim(FabricRule.QOS_MISMATCH, Severity.INFO, () -> classes)
                    .on(connection)
                    .alsoOnOthers()
                    .variant(classes)
                    .frames(connection.start.frame()));
        }
    }

    private static String trafficClass(Endpoint end) {
        String dscps = BitSet.valueOf(new long[] {end.dscps}).stream()
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(" and "));
        return end.address + " sends with DSCP " + dscps + (end.ecnCapable > 0 ? ", ECN-capable" : ", not ECN-capable");
    }
}
