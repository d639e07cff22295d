package org.rdmascope.diagnosis.path;

import org.rdmascope.diagnosis.Claim;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.PathRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Stall;

/** Why a sender sent packets again, where it then went on or the capture ended. */
final class Resends {
    /** With so many tries in a row unanswered, and for so long, the path was down and not just lossy. */
    private static final int OUTAGE_ROUNDS = 3;

    private static final long OUTAGE_NANOS = 100_000_000;

    /** A needless resend that held its sender up for this long is worth a warning. */
    private static final long COSTLY_NANOS = 10_000_000;

    private final Stall stall;
    private final boolean wasTooBig;
    private final boolean isStream;

    /** {@code wasTooBig} if a router had just said so of the sender's packets. */
    Resends(Stall stall, boolean wasTooBig) {
        this.stall = stall;
        this.wasTooBig = wasTooBig;
        isStream = stall.connection().transport.isByteStream();
    }

    Claim claim() {
        if (wasTooBig && isStream && stall.recovered()) {
            return claim(PathRule.PACKET_LOSS, Severity.INFO, sentAgain(" in smaller pieces, as a router had asked"))
                    .causedBy(PathRule.ICMP_ERROR)
                    .advice("Nothing: this is how TCP finds the path's MTU.");
        }
        if (stall.answers().toLatePacket()) {
            return claim(
                    PathRule.PACKET_REORDERING,
                    stall.tries().rounds() > 0 && !isStream ? Severity.WARNING : Severity.INFO,
                    between(
                            "{receiver} asked {sender} again for packets that were not lost, but had come out of order",
                            true));
        }
        if (stall.answers().toFirstCopy()) {
            return tooEarly();
        }
        return switch (stall.trigger()) {
            case ANSWER_IGNORED -> afterItsAnswer();
            case SEQUENCE_NAK ->
                lost(between("{receiver} missed packets from {sender} and asked for them with sequence NAKs", true));
            case RESPONSE_MISSED ->
                lost(between(
                        "{sender} missed READ or atomic responses from {receiver} and asked for them again", false));
            case DUPLICATE_ACKS ->
                lost(between("{sender} retransmitted TCP segments after duplicate ACKs from {receiver}", false));
            case TIMEOUT, RECEIVER_NOT_READY, DC_RECONNECT -> timedOut();
        };
    }

    private Claim tooEarly() {
        Stall.Resend stuck = stall.stuck();
        Sentence words = sentAgain(", though the first copy had arrived and was answered");
        if (stuck != null && stuck.firstSent() != Stall.Resend.UNKNOWN && stall.to().packets > 0) {
            words = words.and(": it waited only {wait}, and answers take up to {round_trip}")
                    .nanos(stall.tries().firstTime() - stuck.firstSent())
                    .nanos(stall.from().roundTrip);
        }
        return claim(PathRule.NEEDLESS_RETRANSMISSION, Severity.INFO, words).uncaused();
    }

    private Claim afterItsAnswer() {
        long lag = stall.answers().nanosBeforeResend();
        boolean crossed = stall.tries().habitual() || lag <= 2 * Math.max(stall.to().roundTrip, stall.from().roundTrip);
        if (crossed || isStream || lag < COSTLY_NANOS || !stall.connection().isUnbroken()) {
            return claim(
                    PathRule.NEEDLESS_RETRANSMISSION,
                    Severity.INFO,
                    sentAgain(", though the answer to the first copy had passed the tap"));
        }
        return claim(
                        PathRule.NEEDLESS_RETRANSMISSION,
                        Severity.WARNING,
                        sentAgain(
                                        " {lag} after the answer to the first copy had passed the tap, so that answer was lost or held up on its last stretch")
                                .nanos(lag))
                .likely()
                .advice(
                        "Look between the tap and the sender: the drop counters of that link, and the sender's own load.");
    }

    private Claim timedOut() {
        Connection connection = stall.connection();
        boolean isProbe =
                isStream && stall.tries().rounds() == 1 && stall.answers().naks() == 0;
        if (!stall.recovered() || !connection.bothDirectionsSeen()) {
            return claim(
                            PathRule.UNEXPLAINED,
                            isProbe ? Severity.INFO : Severity.WARNING,
                            sentAgain(
                                    stall.recovered()
                                            ? ", and the capture lacks the answers that would show why"
                                            : ", and the capture or the connection ended before anything showed why"))
                    .advice(
                            "Loss, a slow answer and a dead peer all begin like this. Capture both directions, and for longer.");
        }
        if (stall.detour() != null) {
            return claim(
                            PathRule.WRONG_MAC_ADDRESS,
                            Severity.WARNING,
                            Blockage.detour(stall, stall.detour())
                                    .and(" for {outage}")
                                    .nanos(stall.cost().nanos()))
                    .likely();
        }
        if (stall.tries().silent() >= OUTAGE_ROUNDS && stall.cost().nanos() >= OUTAGE_NANOS) {
            return claim(
                            PathRule.PACKET_LOSS,
                            Severity.WARNING,
                            between(
                                            "nothing from {sender} to {receiver} was answered for {outage}, in {tries}; then the traffic went on",
                                            false)
                                    .nanos(stall.cost().nanos())
                                    .count(stall.tries().silent(), "resend"))
                    .advice(
                            "The path or the peer was away for that time. Look for a link that flapped, a change of route, or a host that stood still.");
        }
        boolean sure = connection.isUnbroken();
        Claim claim = lost(
                sentAgain(
                        sure
                                ? " after a time-out, and only then got an answer"
                                : " after a time-out, or after a request for them that the capture lacks"),
                isProbe && !sure ? Severity.INFO : Severity.WARNING);
        return stall.answers().naks() > 0 ? claim : claim.likely();
    }

    private Claim lost(Sentence words) {
        return lost(words, Severity.WARNING);
    }

    private Claim lost(Sentence words, Severity severity) {
        Transport transport = stall.connection().transport;
        Claim claim = claim(PathRule.PACKET_LOSS, severity, words);
        return isStream
                ? claim.advice(
                        "Read the drop counters of the switches and adapters on the path, and look for a policer or a full queue.")
                : transport.isOnEthernet()
                        ? claim
                        : claim.advice(
                                "InfiniBand links do not drop for lack of room. Read the ports' error and discard counters with ibqueryerrors.");
    }

    private Sentence sentAgain(String more) {
        return between(
                "{sender} sent " + stall.connection().transport.delivery().packetName() + "s to {receiver} again"
                        + more,
                false);
    }

    private Sentence between(String template, boolean receiverFirst) {
        return receiverFirst
                ? Sentence.of(template).host(stall.to().address).host(stall.from().address)
                : Sentence.of(template).host(stall.from().address).host(stall.to().address);
    }

    private Claim claim(Rule rule, Severity severity, Sentence words) {
        return new Claim(rule, severity, words).variant(stall.sender() + words.template());
    }
}
