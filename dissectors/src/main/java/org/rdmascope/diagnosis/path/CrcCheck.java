package org.rdmascope.diagnosis.path;

import org.rdmascope.analysis.Closed;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.PathRule;
import org.rdmascope.transport.event.BadCrcs;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.StrayCorruption;

/** Packets that fail their CRC or TCP's checksum: corrupt on the wire if the peer dropped them, else only in the capture. */
public final class CrcCheck implements Check {
    private final Findings findings;

    public CrcCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        events.on(
                        StrayCorruption.class,
                        stray -> findings.raise(new Claim(
                                        PathRule.BAD_CRC,
                                        Severity.INFO,
                                        Sentence.of(
                                                "packets with a bad CRC belong to no connection, so their headers may be what was hit"))
                                .variant("stray")
                                .frames(stray.packet().frame)))
                .on(Closed.class, closed -> {
                    for (Side side : Side.values()) {
                        sender(closed.connection(), side);
                    }
                });
    }

    /** Whether the side sent corrupt packets that its peer is seen not to have taken. */
    static boolean wereDropped(Connection connection, Side side) {
        return wereDropped(connection, side, connection.end(side).badCrcs)
                || wereDropped(connection, side, connection.end(side).badChecksums);
    }

    private static boolean wereDropped(Connection connection, Side side, BadCrcs bad) {
        Endpoint end = connection.end(side);
        if (!bad.frames.any() || bad.accepted > 0) {
            return false;
        }
        // MPA has no way to drop an FPDU: a receiver that finds a bad CRC ends the connection.
        if (connection.transport.isByteStream() && bad == end.badCrcs) {
            return connection.state == ConnectionState.FAILED;
        }
        Endpoint peer = connection.end(side.peer());
        boolean allAreBadAndWork = bad.good == 0
                && (end.lastAnsweredTime != Long.MIN_VALUE
                        || peer.badCrcs.accepted > 0
                        || (bad.ofManagement > 0 && connection.established && connection.bothDirectionsSeen()));
        return !allAreBadAndWork && (bad.dropped > 0 || connection.lastResentFrame > bad.frames.first());
    }

    private void sender(Connection connection, Side side) {
        Endpoint end = connection.end(side);
        if (wereDropped(connection, side, end.badChecksums)) {
            dropped(connection, side, end.badChecksums, "TCP checksum");
        }
        BadCrcs bad = end.badCrcs;
        if (wereDropped(connection, side, bad)) {
            dropped(connection, side, bad, connection.transport.isByteStream() ? "MPA CRC" : "CRC");
        } else if (bad.frames.any()) {
            boolean accepted = connection.transport.isByteStream()
                    ? connection.bothDirectionsSeen()
                    : bad.accepted + connection.end(side.peer()).badCrcs.accepted > 0
                            || (connection.isUnbroken()
                                    && connection.lastResentFrame < bad.frames.first()
                                    && connection.service.isReliable());
            findings.raise(new Claim(
                            accepted ? CaptureRule.CAPTURE_REWRITTEN : PathRule.BAD_CRC,
                            Severity.INFO,
                            Sentence.of(
                                    accepted
                                            ? "packets have a bad CRC in the capture, yet were accepted"
                                            : "packets have a bad CRC; the capture does not show whether the peer accepted them"))
                    .on(connection)
                    .alsoOnOthers()
                    .tally(bad.frames));
        }
    }

    private void dropped(Connection connection, Side side, BadCrcs bad, String check) {
        long count = bad.frames.count();
        Sentence words = Sentence.of("{bad} of {packets} from {sender} " + (count == 1 ? "has" : "have") + " a bad "
                        + check + ", and {receiver} did not accept " + (count == 1 ? "it" : "them"))
                .number(count)
                .count(count + bad.good, "packet")
                .host(connection.end(side).address)
                .host(connection.end(side.peer()).address);
        String advice =
                "Scattered errors point to a cable, a transceiver or a switch. Read the CRC and symbol error counters of each port from the sender to the tap.";
        if (bad.fittingZeroIdentification == count) {
            words = words.and("; each would be right if its IP id were 0");
            advice =
                    "The sender computes the ICRC before it sets the IP id, or something rewrites the id. Look at the sender's driver and at any NAT.";
        } else if (bad.good == 0 && count > 2) {
            words = words.and(bad.ofManagement == count ? "; all are CM messages, and none is good" : "; none is good");
            advice =
                    "The sender computes it wrongly, or something on the way rewrites addresses or ports, as NAT does.";
        } else if (count > 2 && bad.smallestBad > bad.largestGood) {
            words = words.and("; all are {smallest} or longer, and no packet that long is good")
                    .count(bad.smallestBad, "byte");
            advice =
                    "Only long packets are hit: look for a port that cuts frames to its MTU, or for a sender that mishandles them.";
        }
        boolean fatal = connection.state == ConnectionState.FAILED || connection.state == ConnectionState.UNANSWERED;
        // What corrupts packets does so before and after those that the capture shows.
        findings.raise(new Claim(PathRule.BAD_CRC, fatal ? Severity.ERROR : Severity.WARNING, words)
                .on(connection)
                .during(Long.MIN_VALUE, Long.MAX_VALUE)
                .variant(side + check)
                .tally(bad.frames)
                .advice(advice));
    }
}
