package org.rdmascope.diagnosis.delivery;

import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.diagnosis.contrast.Trial;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.BadCrcs;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.CorruptPackets;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.StrayCorruption;

/** Packets that fail their CRC or TCP's checksum: corrupt on the wire if the peer dropped them, else only in the capture. */
public final class CrcCheck implements Check {
    private final Ledger ledger;

    public CrcCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(
                        StrayCorruption.class,
                        stray -> ledger.settle(
                                Observation.at(stray.packet().moment()),
                                new Claim(
                                                DeliveryRule.BAD_CRC,
                                                Severity.INFO,
                                                Sentence.of(
                                                        "packets with a bad CRC belong to no connection, so their headers may be what was hit"))
                                        .variant("stray")))
                .on(
                        CorruptPackets.class,
                        spell ->
                                ledger.settle(Observation.of(spell.bad().frames).on(spell.connection()), judge(spell)));
    }

    private static Settlement judge(CorruptPackets spell) {
        Connection connection = spell.connection();
        BadCrcs bad = spell.bad();
        boolean isChecksum = bad == connection.end(spell.sender()).badChecksums;
        if (connection.droppedCorrupt(spell.sender(), bad)) {
            return dropped(
                    connection,
                    spell.sender(),
                    bad,
                    isChecksum ? "TCP checksum" : connection.transport.isByteStream() ? "MPA CRC" : "CRC");
        }
        if (isChecksum) {
            return new Settlement.Benign("TCP checksums that are bad only in the capture");
        }
        boolean accepted = connection.transport.isByteStream()
                ? connection.bothDirectionsSeen()
                : bad.accepted + connection.end(spell.sender().peer()).crcs().accepted > 0
                        || (connection.isWholeDuring(bad.frames.span())
                                && connection.lastResentFrame < bad.frames.first()
                                && connection.service.isReliable());
        Claim claim = new Claim(
                        accepted ? CaptureRule.CAPTURE_REWRITTEN : DeliveryRule.BAD_CRC,
                        Severity.INFO,
                        Sentence.of(
                                accepted
                                        ? "packets have a bad CRC in the capture, yet were accepted"
                                        : "packets have a bad CRC; the capture does not show whether the peer accepted them"))
                .alsoOnOthers()
                .times(bad.frames.count());
        return accepted
                ? claim
                : claim.undecided("packets have a bad CRC, and the capture does not show whether they were accepted");
    }

    private static Claim dropped(Connection connection, Side side, BadCrcs bad, String check) {
        long count = bad.frames.count();
        Sentence words = Sentence.of("{bad} of {packets} from {sender} " + (count == 1 ? "has" : "have") + " a bad "
                        + check + ", and {receiver} did not accept " + (count == 1 ? "it" : "them"))
                .number(count)
                .count(count + bad.good, "packet")
                .host(connection.end(side).address)
                .host(connection.end(side.peer()).address);
        String advice =
                "Scattered errors point to a cable, a transceiver or a switch. Read the CRC and symbol error counters of each port from the sender to the capture point.";
        Operation stuck = connection.end(side).firstUnanswered;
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
        } else if (stuck != null && stuck.resentPackets > 2 && count > 3 && bad.smallestBad == bad.largestBad) {
            words = words.and("; the packet was bad each time that it was sent again");
            advice =
                    "Noise would not hit the same packet each time, so a cable is not the cause. Look for what is special about that packet, in the sender's driver or a box on the way.";
        }
        return new Claim(
                        DeliveryRule.BAD_CRC,
                        wereFatal(connection, side, bad) ? Severity.ERROR : Severity.WARNING,
                        words)
                .of(Trial.connection(connection, side, bad.frames.span()))
                .variant(side + check)
                .times(count)
                .advice(advice);
    }

    /** Whether the connection got no further than the last of them. */
    private static boolean wereFatal(Connection connection, Side sender, BadCrcs bad) {
        return connection.isUnanswered()
                || connection.isUnconfirmed()
                || (connection.state == ConnectionState.FAILED
                        && connection.end(sender).lastAnsweredTime < bad.frames.lastTime() + TrackedConnection.SECOND);
    }
}
