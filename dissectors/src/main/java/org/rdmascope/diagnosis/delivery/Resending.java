package org.rdmascope.diagnosis.delivery;

import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.contrast.Trial;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.packet.decode.IcmpError;
import org.rdmascope.transport.event.Stall;

/**
 * A stall after which its sender went on, or that the capture does not show to its end.
 *
 * @param report what a router said of the sender's packets meanwhile
 */
public record Resending(Stall stall, IcmpError.@Nullable Kind report) {
    boolean isStream() {
        return stall.connection().transport.isByteStream();
    }

    /** Whether nothing asked for the packets, and an answer then let the sender go on. */
    boolean timedOutAndRecovered() {
        return stall.trigger() == Stall.Trigger.TIMEOUT
                && stall.recovered()
                && stall.connection().bothDirectionsSeen();
    }

    /** TCP sends its last segment again early, in case it was lost. */
    boolean mayBeProbe() {
        return isStream() && stall.tries().rounds() == 1 && stall.answers().naks() == 0;
    }

    /** Whether the capture shows all that the two sides did meanwhile. */
    boolean isWhole() {
        return stall.connection().isWholeDuring(stall.span());
    }

    Sentence sentAgain(String more) {
        return senderFirst("{sender} sent "
                + stall.connection().transport.delivery().packetName() + "s to {receiver} again" + more);
    }

    Sentence senderFirst(String template) {
        return Sentence.of(template).host(stall.from().address).host(stall.to().address);
    }

    Sentence receiverFirst(String template) {
        return Sentence.of(template).host(stall.to().address).host(stall.from().address);
    }

    Claim claim(Rule rule, Severity severity, Sentence words) {
        return new Claim(rule, severity, words)
                .variant(stall.sender() + words.template())
                .cost(stall.cost());
    }

    Claim loss(Severity severity, Sentence words) {
        boolean ofResponse = stall.trigger() == Stall.Trigger.RESPONSE_MISSED;
        Stall.Resend stuck = stall.stuck();
        Claim claim = claim(DeliveryRule.PACKET_LOSS, severity, words)
                .of(Trial.lostPacket(
                        stall.connection(),
                        ofResponse ? stall.sender().peer() : stall.sender(),
                        stall.began(),
                        stuck == null ? 0 : ofResponse ? stuck.replySize() : stuck.size()));
        return isStream()
                ? claim.advice(
                        "Read the drop counters of the switches and adapters on the path, and look for a policer or a full queue.")
                : stall.connection().transport.isOnEthernet()
                        ? claim
                        : claim.advice(
                                "InfiniBand links do not drop for lack of room. Read the ports' error and discard counters with ibqueryerrors.");
    }
}
