package org.rdmascope.diagnosis.datagrams;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.DatagramRule;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Datagram;
import org.rdmascope.transport.event.SpoiltMessages;
import org.rdmascope.transport.event.UnknownOpcode;

/** PSNs that are missing or repeated on UC and UD. No acknowledgment shows whether the network or the capture did it. */
final class GapCheck implements Check {
    private static final int MOST_SENDERS = 4096;
    private static final String UNDECIDED = "packets are missing that nobody acknowledges";
    private static final String HIDES_LOSS =
            "a UD sender skips PSNs, perhaps for destinations out of sight, so its datagrams were not checked for loss";
    private static final String ADVICE =
            "Nothing sends these again. To tell the network's loss from the capture's, compare the receiver's count of messages with the sender's, or capture at both ends and read the two files together.";

    /** Messages that may be lost matter more in the headline than where the time goes. */
    private static final long WEIGHT_NANOS = 3_600_000_000_000L;

    private final Ledger ledger;
    private final Recent<QueuePair, Numbering> senders;
    private @Nullable Numbering latest;

    GapCheck(Ledger ledger) {
        this.ledger = ledger;
        senders = new Recent<>(ledger, MOST_SENDERS, this::judge);
    }

    @Override
    public void watch(Bus events) {
        senders.watch(events);
        events.on(Datagram.class, this::datagram)
                .on(SpoiltMessages.class, this::spoilt)
                .on(UnknownOpcode.class, unknown -> {
                    if (latest != null) {
                        latest.unreadable(unknown.packet());
                    }
                });
    }

    private void datagram(Datagram datagram) {
        IbPacket packet = datagram.packet();
        if (packet.samplingRate > 1) {
            return;
        }
        latest = senders.use(QueuePair.senderOf(packet), unused -> new Numbering(packet));
        latest.accept(datagram);
        Numbering receiver = senders.find(QueuePair.receiverOf(packet));
        if (receiver != null) {
            receiver.isAddressed = true;
        }
    }

    private void spoilt(SpoiltMessages lost) {
        Connection connection = lost.connection();
        long affected = lost.missingPackets() + lost.latePackets();
        Sentence words = missing(
                        affected,
                        lost.packets(),
                        "UC packet",
                        Sentence.of("{sender}").host(connection.end(lost.sender()).address))
                .and(" to {receiver}")
                .host(connection.end(lost.sender().peer()).address)
                .and(
                        lost.latePackets() == 0
                                ? verb(affected)
                                : lost.missingPackets() == 0
                                        ? " came out of order, in the network or in the capture"
                                        : " are missing or out of order, in the network or in the capture")
                .and("; if it was the network, that spoilt at least {spoilt}")
                .number(lost.spoilt())
                .and(" of {messages}, the first at frame {frame}")
                .count(lost.spoilt() + lost.whole(), "message")
                .frame(lost.frames().get(0));
        ledger.settle(
                Observation.during(lost.span()).on(connection).frames(lost.frames()),
                gap(words, affected, lost.sender().name()));
    }

    private static Sentence missing(long missing, long all, String noun, Sentence sender) {
        return Sentence.of("{missing} of {packets} from ")
                .number(missing)
                .count(all, noun)
                .and(sender);
    }

    private static String verb(long missing) {
        return (missing == 1 ? " is" : " are") + " missing, lost either by the network or by the capture";
    }

    private static Settlement gap(Sentence words, long missing, String variant) {
        return new Claim(DeliveryRule.SEQUENCE_GAP, Severity.INFO, words)
                .variant(variant)
                .times(missing)
                .advice(ADVICE)
                .inHeadline(WEIGHT_NANOS)
                .undecided(UNDECIDED);
    }

    private void judge(Numbering psns) {
        if (psns.missing > 0) {
            ledger.settle(
                    place(psns, Observation.during(psns.holes.span()).frames(List.copyOf(psns.framesAfterHoles))),
                    psns.mayHaveGoneElsewhere()
                            ? new Settlement.Benign(
                                    "PSNs that a UD sender may have used for destinations that the capture point does not see",
                                    psns.counts() ? HIDES_LOSS : null)
                            : holes(psns));
        }
        if (psns.repeats.any() && psns.counts()) {
            Sentence words = Sentence.of("{repeats} from ")
                    .count(psns.repeats.count(), "datagram")
                    .and(psns.sender.asSender())
                    .and(" came a second time with the same PSN, doubled either by the network or by the capture");
            ledger.settle(
                    place(psns, Observation.of(psns.repeats)),
                    new Claim(DatagramRule.DATAGRAM_REPEATED, Severity.INFO, words)
                            .variant(psns.sender.toString())
                            .times(psns.repeats.count())
                            .undecided("datagrams appear twice, and either the network or the capture doubled them"));
        }
    }

    private static Settlement holes(Numbering psns) {
        Sentence words = missing(psns.missing, psns.seen + psns.missing, "datagram", psns.sender.asSender());
        if (!psns.hasSeveralDestinations) {
            words = words.and(" to ").and(psns.destination.asReceiver());
        }
        words = words.and(verb(psns.missing));
        if (psns.hasSeveralDestinations && psns.aroundHoles != null) {
            words = words.and("; every gap lies between two that went to ").and(psns.aroundHoles.asReceiver());
        }
        return gap(
                words.and(
                        "; each is a whole message, unless it went to a destination that the capture point does not see"),
                psns.missing,
                psns.sender.toString());
    }

    private static Observation place(Numbering psns, Observation observed) {
        Observation between =
                psns.hasSeveralDestinations ? observed : observed.between(psns.sender.host(), psns.destination.host());
        return psns.connection == null ? between : between.on(psns.connection);
    }
}
