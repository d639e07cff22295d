package org.rdmascope.diagnosis.connection;

import org.rdmascope.analysis.Closed;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.PathRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Gap;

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
        switch (gap.cause()) {
            case MISFRAMED ->
                findings.raise(new Claim(
                                CaptureRule.MALFORMED_PACKET,
                                Severity.INFO,
                                Sentence.of(
                                                "FPDUs from {sender} do not start where the lengths and markers before them say")
                                        .host(connection.end(gap.sender()).address))
                        .on(connection)
                        .variant(gap.sender().name())
                        .frames(gap.frame()));
            case ACKNOWLEDGED ->
                missing(CaptureRule.CAPTURE_LOSS, "the capture lacks {unit} that their receiver got", gap);
            case UNPROVEN ->
                missing(PathRule.SEQUENCE_GAP, "{unit} are missing, lost either by the network or by the capture", gap);
            case LOST, UNREADABLE -> {}
        }
    }

    private void missing(Rule rule, String template, Gap gap) {
        String unit = gap.connection().transport.delivery().sequenceUnit();
        findings.raise(new Claim(rule, Severity.INFO, Sentence.of(template).text(unit))
                .on(gap.connection())
                .alsoOnOthers()
                .variant(unit)
                .times(gap.amount())
                .causedBy(CaptureRule.CAPTURE_SAMPLED)
                .frames(gap.frame()));
    }

    private void connection(Connection connection) {
        for (Side side : Side.values()) {
            Endpoint end = connection.end(side);
            raise(
                    CaptureRule.CAPTURE_DUPLICATES,
                    connection,
                    end.duplicates,
                    "packets appear twice, as copies and not as retransmissions");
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
            if (connection.onlySender() == side) {
                findings.raise(new Claim(
                                CaptureRule.CAPTURE_ONE_DIRECTION,
                                Severity.INFO,
                                Sentence.of(
                                                "packets from {sender} have no packets from the peer that can be tied to them")
                                        .host(end.address))
                        .on(connection)
                        .alsoOnOthers()
                        .frames(connection.start.frame()));
            }
        }
    }

    private void raise(Rule rule, Connection connection, FrameCount tally, String summary) {
        if (tally.any()) {
            findings.raise(new Claim(rule, Severity.INFO, Sentence.of(summary))
                    .on(connection)
                    .alsoOnOthers()
                    .tally(tally));
        }
    }
}
