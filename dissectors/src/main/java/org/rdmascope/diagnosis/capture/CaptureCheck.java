package org.rdmascope.diagnosis.capture;

import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.model.Service;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.text.Words;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.budget.Budgets;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Tally;

/** Defects of the capture, kept apart from faults of the network. Most fold over all connections. */
public final class CaptureCheck {
    /** With fewer packets, the capture may simply have ended before the first answer. */
    private static final int ONE_WAY_PACKETS = 8;

    private final Findings findings;
    private final CaptureFacts capture;

    public CaptureCheck(Findings findings, CaptureFacts capture) {
        this.findings = findings;
        this.capture = capture;
    }

    public void gap(Gap gap) {
        Connection connection = gap.connection();
        boolean tcp = connection.transport == Transport.IWARP;
        String unit = tcp ? "TCP bytes" : "packets";
        if (gap.cause() == Gap.Cause.MISFRAMED) {
            findings.raise(new Claim(
                            Rule.MALFORMED_PACKET,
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
            capture.missedBytes += tcp ? gap.amount() : 0;
            capture.missedPackets += tcp ? 0 : gap.amount();
            claim = new Claim(
                    Rule.CAPTURE_LOSS, Severity.INFO, () -> "the capture lacks " + unit + " that their receiver got");
        } else if (gap.cause() == Gap.Cause.UNPROVEN) {
            claim = new Claim(
                    Rule.SEQUENCE_GAP,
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

    public void connection(Connection connection) {
        capture.withoutSetup +=
                connection.setup == Connection.Setup.INFERRED && connection.service != Service.UD ? 1 : 0;
        capture.withGaps += connection.hasGaps ? 1 : 0;
        for (Side side : Side.values()) {
            Endpoint end = connection.end(side);
            raise(
                    Rule.CAPTURE_DUPLICATES,
                    connection,
                    end.duplicates,
                    "packets appear twice, too close together for a retransmission");
            raise(
                    Rule.CAPTURE_REORDERED,
                    connection,
                    end.afterTheirAck,
                    "packets were recorded after the acknowledgment for them");
            raise(
                    Rule.PACKET_REORDERING,
                    connection,
                    end.reordered,
                    "packets were seen after later ones of the same sender");
            if (end.badCrcs.any()) {
                badCrcs(connection, side);
            }
            if (connection.service.isReliable()
                    && end.packets >= ONE_WAY_PACKETS
                    && connection.end(side.peer()).packets == 0
                    && connection.state != Connection.State.FAILED) {
                capture.oneWay++;
                findings.raise(new Claim(
                                Rule.CAPTURE_ONE_DIRECTION,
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
        boolean iwarp = connection.transport == Transport.IWARP;
        boolean rejected = iwarp
                ? connection.state == Connection.State.FAILED
                : end.badCrcsIgnored.any() && !end.badCrcsAccepted.any();
        boolean accepted =
                iwarp ? connection.bothDirectionsSeen() : end.badCrcsAccepted.any() || peer.badCrcsAccepted.any();
        if (rejected) {
            findings.raise(new Claim(
                            Rule.BAD_CRC,
                            Severity.WARNING,
                            () -> "packets from " + end.address + " have a bad CRC, and " + peer.address
                                    + " did not accept them")
                    .on(connection)
                    .variant(side.name())
                    .tally(end.badCrcs));
        } else if (accepted) {
            raise(
                    Rule.CAPTURE_REWRITTEN,
                    connection,
                    end.badCrcs,
                    "packets have a bad CRC in the capture, yet were accepted");
        } else {
            raise(
                    Rule.BAD_CRC,
                    connection,
                    end.badCrcs,
                    "packets have a bad CRC; the capture does not show whether the peer accepted them");
        }
    }

    public void finish(Budgets budgets) {
        if (capture.rdmaFrames == 0) {
            Tally refused = capture.refusedTcpConnects;
            String hint = refused.any()
                    ? "; " + Words.count(refused.count(), "TCP connect")
                            + " drew a reset, which is also how iWARP fails when nothing listens"
                    : "";
            findings.raise(new Claim(
                            Rule.NO_RDMA,
                            Severity.INFO,
                            () -> "no InfiniBand, RoCE or iWARP in " + Words.count(capture.frames, "frame") + hint)
                    .frames(refused.first()));
        }
        long drops = capture.drops.orElse(0);
        if (drops > 0) {
            findings.raise(new Claim(
                            Rule.CAPTURE_LOSS,
                            Severity.INFO,
                            () -> "the capturing program counted " + Words.count(drops, "dropped packet"))
                    .times(drops));
        }
        whole(
                Rule.CAPTURE_TRUNCATED,
                Severity.INFO,
                capture.cut,
                "RDMA packets are cut to at most " + capture.longestCut + " bytes");
        whole(
                Rule.CAPTURE_TIME_BACKWARDS,
                Severity.INFO,
                capture.backwards,
                "frames are stamped earlier than the frame before");
        whole(Rule.MALFORMED_PACKET, Severity.INFO, capture.malformed, "packets contradict their own length fields");
        whole(Rule.INTERNAL_ERROR, Severity.WARNING, capture.bugs, "a bug in rdmascope: " + capture.firstBug);
        for (Budget budget : budgets.all()) {
            whole(
                    Rule.ANALYSIS_LIMIT,
                    Severity.INFO,
                    budget.reached(),
                    "the limit of " + budget.limit() + " " + budget.what() + " was reached");
        }
    }

    private void whole(Rule rule, Severity severity, Tally tally, String summary) {
        if (tally.any()) {
            findings.raise(
                    new Claim(rule, severity, () -> summary).variant(summary).tally(tally));
        }
    }
}
