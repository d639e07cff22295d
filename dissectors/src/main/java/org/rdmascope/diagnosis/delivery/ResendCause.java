package org.rdmascope.diagnosis.delivery;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Explanation;
import org.rdmascope.diagnosis.Explanation.Fit;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.model.rule.Symptom;
import org.rdmascope.packet.decode.IcmpError;
import org.rdmascope.transport.event.Stall;
import org.rdmascope.wire.gen.Names;

/** Why a sender sent packets again. Loss is one of the causes, and needs evidence of its own. */
public final class ResendCause {
    public static final List<Explanation<Resending>> ALL = List.of(
            ResendCause::repeatedConnect,
            ResendCause::notReady,
            ResendCause::resized,
            ResendCause::reordered,
            ResendCause::tooEarly,
            ResendCause::afterItsAnswer,
            ResendCause::askedFor,
            ResendCause::detour,
            ResendCause::outage,
            ResendCause::answeredOnlyThen);

    private static final int RETRY_FOREVER = 7;

    /** The RNR timer code of 0.08 ms. */
    private static final int LAST_SHORT_TIMER = 6;

    /** With so many tries in a row unanswered, and for so long, the path was down and not just lossy. */
    private static final int OUTAGE_ROUNDS = 3;

    private static final long OUTAGE_NANOS = 100_000_000;

    /** A needless resend that held its sender up for this long is worth a warning. */
    private static final long COSTLY_NANOS = 10_000_000;

    private ResendCause() {}

    static Settlement ifNoneFits(Resending facts) {
        String lack = facts.stall().recovered()
                ? "the capture lacks the answers that would show why"
                : "the capture or the connection ended before anything showed why";
        return facts.claim(DeliveryRule.UNEXPLAINED, Severity.INFO, facts.sentAgain(", and " + lack))
                .advice(
                        "Loss, a slow answer and a dead peer all begin like this. Capture both directions, and for longer.")
                .undecided("packets were sent again, and " + lack);
    }

    private static @Nullable Fit repeatedConnect(Resending facts) {
        return facts.stall().trigger() == Stall.Trigger.DC_RECONNECT
                ? Fit.proven(new Settlement.Benign("data that was sent again with its DC connect"))
                : null;
    }

    private static @Nullable Fit notReady(Resending facts) {
        Stall stall = facts.stall();
        if (stall.trigger() != Stall.Trigger.RECEIVER_NOT_READY) {
            return null;
        }
        int allowed = stall.connection().rnrRetriesOf(stall.sender());
        int naks = stall.answers().naks();
        boolean fellSilent = stall.outcome() == Stall.Outcome.FELL_SILENT;
        boolean exhausted = !stall.recovered()
                && !fellSilent
                && (allowed < 0 ? stall.connection().ending != null : allowed != RETRY_FOREVER && naks > allowed);
        int timer = stall.answers().rnrTimer();
        OperationKind paging = stall.answers().pagingFor();
        Sentence cause = paging == null
                ? Sentence.of("{receiver} had no receive posted").host(stall.to().address)
                : Sentence.of(
                                "{receiver} most likely had a page fault, since the {operation} that it held back takes no receive")
                        .host(stall.to().address)
                        .text(paging.name());
        Sentence words = cause.and(", and made {sender} wait {timer} (timer code {code}) with each RNR NAK")
                .host(stall.from().address)
                .text(Names.RNR_TIMER.of(timer))
                .number(timer);
        if (fellSilent) {
            words = words.and("; after {duration} it stopped answering")
                    .nanos(stall.cost().nanos());
        } else if (exhausted) {
            words = words.and(paging == null ? "; the Send never got through" : "; it never got through");
        } else if (!stall.recovered()) {
            words = words.and("; it had not got through when the capture or the connection ended");
        }
        Claim claim = new Claim(
                        paging == null ? DeliveryRule.RECEIVER_NOT_READY : DeliveryRule.PAGE_FAULT,
                        exhausted ? Severity.ERROR : Severity.WARNING,
                        words)
                .variant(stall.sender().name())
                .times(naks)
                .cost(stall.cost())
                .seenAs(exhausted ? "IBV_WC_RNR_RETRY_EXC_ERR" : null);
        claim.by(stall.to().address);
        if (paging != null) {
            return Fit.proven(claim.likely());
        }
        // Code 0 is the longest wait, and the others rise from 1.
        return Fit.proven(
                timer == 0 || timer > LAST_SHORT_TIMER
                        ? claim
                        : claim.advice(
                                "Post receives earlier or more of them, or use credits. The timer is so short that the sender floods the link with its tries."));
    }

    private static @Nullable Fit resized(Resending facts) {
        return facts.report() == IcmpError.Kind.TOO_BIG
                        && facts.isStream()
                        && facts.stall().recovered()
                ? Fit.proven(facts.claim(
                                DeliveryRule.PACKET_LOSS,
                                Severity.INFO,
                                facts.sentAgain(" in smaller pieces, as a router had asked"))
                        .is(Symptom.RESIZING)
                        .advice("Nothing: this is how TCP finds the path's MTU."))
                : null;
    }

    private static @Nullable Fit reordered(Resending facts) {
        return facts.stall().answers().toLatePacket()
                ? Fit.proven(
                        facts.claim(
                                DeliveryRule.PACKET_REORDERING,
                                facts.stall().tries().rounds() > 0 && !facts.isStream()
                                        ? Severity.WARNING
                                        : Severity.INFO,
                                facts.receiverFirst(
                                        "{receiver} asked {sender} again for packets that were not lost, but had come out of order")))
                : null;
    }

    private static @Nullable Fit tooEarly(Resending facts) {
        Stall stall = facts.stall();
        if (!stall.answers().toFirstCopy()) {
            return null;
        }
        Stall.Resend stuck = stall.stuck();
        Sentence words = facts.sentAgain(", though the first copy had arrived and was answered");
        if (stuck != null && stuck.firstSent() != Stall.Resend.UNKNOWN && stall.to().packets > 0) {
            words = words.and(": it waited only {wait}, and answers take up to {round_trip}")
                    .nanos(stall.tries().firstTime() - stuck.firstSent())
                    .nanos(stall.from().roundTrip);
        }
        return Fit.proven(facts.claim(DeliveryRule.NEEDLESS_RETRANSMISSION, Severity.INFO, words)
                .is(Symptom.HOST_BEHAVIOUR));
    }

    private static @Nullable Fit afterItsAnswer(Resending facts) {
        Stall stall = facts.stall();
        if (stall.trigger() != Stall.Trigger.ANSWER_IGNORED) {
            return null;
        }
        long lag = stall.answers().nanosBeforeResend();
        boolean crossed = stall.tries().habitual() || lag <= 2 * Math.max(stall.to().roundTrip, stall.from().roundTrip);
        if (crossed || facts.isStream() || lag < COSTLY_NANOS || !facts.isWhole()) {
            return Fit.specific(facts.claim(
                    DeliveryRule.NEEDLESS_RETRANSMISSION,
                    Severity.INFO,
                    facts.sentAgain(", though the answer to the first copy had passed the capture point")));
        }
        Sentence words = facts.sentAgain(
                        " {lag} after the answer to the first copy had passed the capture point, so that answer was lost or held up on its last stretch")
                .nanos(lag);
        return Fit.specific(
                facts.claim(DeliveryRule.NEEDLESS_RETRANSMISSION, Severity.WARNING, words)
                        .likely()
                        .advice(
                                "Look between the capture point and the sender: the drop counters of that link, and the sender's own load."));
    }

    private static @Nullable Fit askedFor(Resending facts) {
        Sentence words = switch (facts.stall().trigger()) {
            case SEQUENCE_NAK ->
                facts.receiverFirst("{receiver} missed packets from {sender} and asked for them with sequence NAKs");
            case RESPONSE_MISSED ->
                facts.senderFirst("{sender} missed READ or atomic responses from {receiver} and asked for them again");
            case DUPLICATE_ACKS ->
                facts.senderFirst("{sender} retransmitted TCP segments after duplicate ACKs from {receiver}");
            default -> null;
        };
        return words == null ? null : Fit.specific(facts.loss(Severity.WARNING, words));
    }

    private static @Nullable Fit detour(Resending facts) {
        Stall stall = facts.stall();
        return facts.timedOutAndRecovered() && stall.detour() != null
                ? Fit.specific(facts.claim(
                                BlockageCause.WRONG_MAC_ADDRESS,
                                Severity.WARNING,
                                Phrases.detour(stall, stall.detour())
                                        .and(" for {outage}")
                                        .nanos(stall.cost().nanos()))
                        .likely())
                : null;
    }

    private static @Nullable Fit outage(Resending facts) {
        Stall stall = facts.stall();
        if (!facts.timedOutAndRecovered()
                || stall.tries().silent() < OUTAGE_ROUNDS
                || stall.cost().nanos() < OUTAGE_NANOS) {
            return null;
        }
        if (stall.fromStart() && stall.connection().setup == Setup.INFERRED && !facts.isStream()) {
            return Fit.specific(
                    facts.claim(
                                    DeliveryRule.PACKET_LOSS,
                                    Severity.WARNING,
                                    facts.senderFirst(
                                                    "the first packets from {sender} to {receiver} on a QP were not answered for {outage}, in {tries}; then it worked")
                                            .nanos(stall.cost().nanos())
                                            .count(stall.tries().silent(), "resend"))
                            .afterTries(stall.tries().silent())
                            .advice(
                                    "If the QP was new, the peer most likely brought its own to RTR only after the sender had begun. Have the programs wait for each other."));
        }
        Sentence words = facts.senderFirst(
                        "nothing from {sender} to {receiver} was answered for {outage}, in {tries}; then the traffic went on")
                .nanos(stall.cost().nanos())
                .count(stall.tries().silent(), "resend");
        return Fit.specific(
                facts.claim(DeliveryRule.PACKET_LOSS, Severity.WARNING, words)
                        .afterTries(stall.tries().silent())
                        .advice(
                                "The path or the peer was away for that time. Look for a link that flapped, a change of route, or a host that stood still."));
    }

    private static @Nullable Fit answeredOnlyThen(Resending facts) {
        if (!facts.timedOutAndRecovered()) {
            return null;
        }
        boolean isWhole = facts.isWhole();
        Claim claim = facts.loss(
                Severity.WARNING,
                facts.sentAgain(
                        isWhole
                                ? " after a time-out, and only then got an answer"
                                : " after a time-out, or after a request for them that the capture lacks"));
        if (facts.mayBeProbe() && !isWhole) {
            return Fit.general(claim.likely()
                    .undecided(
                            "a TCP segment was sent again, and the capture has a gap where its first answer would be"));
        }
        return Fit.general(facts.stall().answers().naks() > 0 ? claim : claim.likely());
    }
}
