package org.rdmascope.diagnosis.recording;

import java.util.stream.LongStream;
import org.rdmascope.analysis.Closed;
import org.rdmascope.analysis.Standing;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.DuplicationRule;
import org.rdmascope.transport.copies.CopyWitness;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.FirstCopy;
import org.rdmascope.transport.event.Passage;

/** Packets that the capture holds twice: a mirror's copies, unless their receiver shows that it got them. */
public final class CopyCheck implements Check {
    private final Ledger ledger;
    private final CopyWitness witness = new CopyWitness();

    public CopyCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(
                        FirstCopy.class,
                        first -> events.on(Passage.class, witness::accept)
                                .on(Closed.class, closed -> witness.forget(closed.connection())))
                .on(Standing.class, standing -> {
                    copies(standing.connection(), Side.ACTIVE);
                    copies(standing.connection(), Side.PASSIVE);
                });
    }

    private void copies(Connection connection, Side side) {
        Endpoint sender = connection.end(side);
        FrameCount copies = sender.duplicates;
        if (!copies.any()) {
            return;
        }
        Observation observed = Observation.of(copies).on(connection);
        CopyWitness.Proof proof = witness.proof(connection, side);
        Claim claim;
        if (proof == null) {
            claim = new Claim(
                    CaptureRule.CAPTURE_DUPLICATES,
                    Severity.INFO,
                    Sentence.of("packets appear twice, as copies and not as retransmissions"));
        } else {
            Address receiver = connection.end(side.peer()).address;
            Sentence words = Sentence.of("the network delivers packets from {sender} to {receiver} twice: ")
                    .host(sender.address)
                    .host(receiver)
                    .and("the capture holds {copies}, and the receiver ")
                    .count(copies.count(), "duplicate")
                    .and(proof.isBySack() ? "sent {reactions} for them" : "answered {reactions} a second time")
                    .count(proof.reactions(), proof.isBySack() ? "D-SACK" : "request");
            claim = new Claim(DuplicationRule.NETWORK_DUPLICATES, Severity.WARNING, words)
                    .variant(sender.address + " " + receiver);
            observed = observed.frames(LongStream.of(copies.first(), proof.frame(), copies.last())
                    .sorted()
                    .distinct()
                    .toArray());
        }
        ledger.settle(observed, claim.alsoOnOthers().times(copies.count()));
    }
}
