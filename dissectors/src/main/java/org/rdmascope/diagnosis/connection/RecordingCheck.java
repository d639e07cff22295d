package org.rdmascope.diagnosis.connection;

import org.rdmascope.analysis.Closed;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.PathRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Tally;

/** What the capture did to one connection: its holes, copies and disorder. Most fold over all connections. */
public final class RecordingCheck implements Check {
    private final Findings findings;

    public RecordingCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        events.on(Gap.class, this::gap).on(Closed.class, closed -> connection(closed.connection()));
    }

    private void gap(Gap gap) {
        Connection connection = gap.connection();
        String unit = connection.transport.delivery().sequenceUnit();
        if (gap.cause() == Gap.Cause.MISFRAMED) {
            findings.raise(new Claim(
                            CaptureRule.MALFORMED_PACKET,
                            Severity.INFO,
                            () -> "FPDUs from " + Phrases.host(connection, gap.sender())
                                    + " do not start where the lengths and markers before them say")
                    .on(connection)
                    .variant(gap.sender().name())
                    .frames(gap.frame()));
            return;
        }
        Claim claim;
        if (gap.cause() == Gap.Cause.ACKNOWLEDGED) {
            claim = new Claim(
                    CaptureRule.CAPTURE_LOSS,
                    Severity.INFO,
                    () -> "the capture lacks " + unit + " that their receiver got");
        } else if (gap.cause() == Gap.Cause.UNPROVEN) {
            claim = new Claim(
                    PathRule.SEQUENCE_GAP,
                    Severity.INFO,
                    () -> unit + " are missing, lost either by the network or by the capture");
        } else {
            return;
        }
        findings.raise(claim.on(connection)
                .alsoOnOthers()
                .variant(unit)
                .times(gap.amount())
                .frames(gap.frame()));
    }

    private void connection(Connection connection) {
        for (Side side : Side.values()) {
            Endpoint end = connection.end(side);
            raise(
                    CaptureRule.CAPTURE_DUPLICATES,
                    connection,
                    end.duplicates,
                    "packets appear twice, too close together for a retransmission");
            raise(
                    CaptureRule.CAPTURE_REORDERED,
                    connection,
                    end.afterTheirAck,
                    "packets were recorded after the acknowledgment for them");
            raise(
                    PathRule.PACKET_REORDERING,
                    connection,
                    end.reordered,
                    "packets were seen after later ones of the same sender");
            if (end.badCrcs.any()) {
                badCrcs(connection, side);
            }
            if (connection.onlySender() == side) {
                findings.raise(new Claim(
                                CaptureRule.CAPTURE_ONE_DIRECTION,
                                Severity.INFO,
                                () -> "packets from " + end.address
                                        + " have no packets from the peer that can be tied to them")
                        .on(connection)
                        .alsoOnOthers()
                        .frames(connection.start.frame()));
            }
        }
    }

    private void raise(Rule rule, Connection connection, Tally tally, String summary) {
        if (tally.any()) {
            findings.raise(new Claim(rule, Severity.INFO, () -> summary)
                    .on(connection)
                    .alsoOnOthers()
                    .tally(tally));
        }
    }

    private void badCrcs(Connection connection, Side side) {
        Endpoint end = connection.end(side);
        Endpoint peer = connection.end(side.peer());
        // MPA has no way to drop an FPDU: a receiver that finds a bad CRC ends the connection.
        boolean iwarp = connection.transport.isByteStream();
        boolean rejected = iwarp
                ? connection.state == ConnectionState.FAILED
                : end.badCrcsIgnored.any() && !end.badCrcsAccepted.any();
        boolean accepted =
                iwarp ? connection.bothDirectionsSeen() : end.badCrcsAccepted.any() || peer.badCrcsAccepted.any();
        if (rejected) {
            findings.raise(new Claim(
                            PathRule.BAD_CRC,
                            Severity.WARNING,
                            () -> "packets from " + end.address + " have a bad CRC, and " + peer.address
                                    + " did not accept them")
                    .on(connection)
                    .variant(side.name())
                    .tally(end.badCrcs));
        } else if (accepted) {
            raise(
                    CaptureRule.CAPTURE_REWRITTEN,
                    connection,
                    end.badCrcs,
                    "packets have a bad CRC in the capture, yet were accepted");
        } else {
            raise(
                    PathRule.BAD_CRC,
                    connection,
                    end.badCrcs,
                    "packets have a bad CRC; the capture does not show whether the peer accepted them");
        }
    }
}
