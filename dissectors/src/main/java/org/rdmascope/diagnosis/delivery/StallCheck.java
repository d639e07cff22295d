package org.rdmascope.diagnosis.delivery;

import java.util.List;
import java.util.stream.Collectors;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Explanation;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.OtherTraffic;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.diagnosis.Surroundings;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.packet.decode.IcmpError;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.Stall;

/** Gives each stall the strongest explanation that fits it. */
public final class StallCheck implements Check {

    private final Ledger ledger;
    private final Surroundings around;

    public StallCheck(Ledger ledger, Surroundings around) {
        this.ledger = ledger;
        this.around = around;
    }

    @Override
    public void watch(Bus events) {
        events.on(Stall.class, this::stall);
    }

    private void stall(Stall stall) {
        Address from = stall.from().address;
        Address to = stall.to().address;
        IcmpError.Kind report = around.reportedSince(from, to, stall.began() - TrackedConnection.SECOND);
        Resending resending = new Resending(stall, report);
        boolean isBlocked = stall.outcome() == Stall.Outcome.FAILED
                && stall.trigger() != Stall.Trigger.RECEIVER_NOT_READY
                && stall.trigger() != Stall.Trigger.DC_RECONNECT;
        ledger.settle(
                Observation.during(stall.span()).on(stall.connection()).frames(stall.frames()),
                isBlocked
                        ? explain(new Blockage(stall, around, around.between(from, to), report))
                        : Explanation.best(ResendCause.ALL, resending, () -> ResendCause.ifNoneFits(resending)));
    }

    private static Settlement explain(Blockage blockage) {
        Stall stall = blockage.stall();
        List<Explanation.Fit> left =
                blockage.hasStatedCause() ? List.of() : Explanation.strongest(BlockageCause.ALL, blockage);
        Sentence words = tries(stall);
        if (left.size() == 1) {
            Claim cause = ofStall((Claim) left.get(0).settlement(), stall);
            return stall.isSilence()
                    ? new Settlement.CauseAndEffect(cause, symptom(stall, words))
                    : cause.cost(stall.cost());
        }
        Suspect.Facts facts = Suspect.Facts.of(blockage);
        if (left.isEmpty() && !blockage.hasStatedCause()) {
            words = words.and(surroundings(facts));
        }
        for (int i = 0; i < left.size(); i++) {
            words = words.and(i == 0 ? "; either " : "; or ")
                    .and(((Claim) left.get(i).settlement()).sentence());
        }
        Claim symptom = symptom(stall, words).of(blockage.trial());
        if (!left.isEmpty()) {
            return symptom.advice(left.stream().map(Explanation.Fit::test).collect(Collectors.joining(" ")));
        }
        return stall.isSilence() ? symptom.advice(Suspect.advice(facts)) : symptom;
    }

    private static Claim symptom(Stall stall, Sentence words) {
        return ofStall(
                        new Claim(
                                stall.isSilence() ? DeliveryRule.NO_RESPONSE : DeliveryRule.NEVER_DELIVERED,
                                Severity.ERROR,
                                words),
                        stall)
                .variant(stall.sender().name())
                .cost(stall.cost());
    }

    private static Claim ofStall(Claim claim, Stall stall) {
        return claim.afterTries(stall.tries().rounds())
                .seenAs(stall.connection().transport.errorOnSilence());
    }

    private static Sentence tries(Stall stall) {
        Transport transport = stall.connection().transport;
        if (stall.tries().rounds() == 0) {
            return Sentence.of("{receiver} kept asking {sender} for {missing}, which never came")
                    .host(stall.to().address)
                    .host(stall.from().address)
                    .count(stall.answers().missingBytes(), "byte");
        }
        return Sentence.of("{sender} sent the same " + (transport.isByteStream() ? "TCP segment" : "request")
                        + " again {resends} in {duration}, and {receiver} "
                        + (stall.isSilence()
                                ? "never answered it"
                                : stall.tries().ignored() > 0 ? "answered in vain" : "never got it"))
                .host(stall.from().address)
                .count(
                        stall.isSilence()
                                ? stall.tries().silent()
                                : stall.tries().rounds(),
                        "time")
                .nanos(stall.cost().nanos())
                .host(stall.to().address);
    }

    /** What the peer still answered, and how the silence began. */
    private static Sentence surroundings(Suspect.Facts facts) {
        Blockage blockage = facts.blockage();
        OtherTraffic.Answer other = blockage.otherAnswer(blockage.to(), blockage.from());
        Sentence words = Sentence.EMPTY;
        if (facts.pairWorks()) {
            words = words.and(", though it went on answering on {others}")
                    .count(blockage.othersAnswered(), "other connection");
        } else if (other != null) {
            words = words.and(", though it answered {protocol} (frame {answer_frame})")
                    .text(other.what())
                    .frame(other.at().frame());
        } else if (facts.peerServesOthers()) {
            words = words.and(", though it answered {other_hosts}")
                    .count(blockage.othersServedBy(blockage.to()), "other host");
        }
        if (facts.beganWithLoss()) {
            return words.and("; it began with a lost packet, which the peer had asked for again");
        }
        return facts.isSetUpByHand() ? words.and("; nothing was answered on that QP from its first packet on") : words;
    }
}
