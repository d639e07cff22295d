package org.rdmascope.diagnosis.delivery;

import org.rdmascope.analysis.Standing;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Ending;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;

/** Connections that were reset with work open, or whose disconnect had to be repeated. */
public final class EndingCheck implements Check {
    private final Ledger ledger;

    public EndingCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(Standing.class, standing -> {
            Ending ending = standing.connection().ending;
            if (ending == null) {
                return;
            }
            disconnects(standing.connection(), Side.ACTIVE);
            disconnects(standing.connection(), Side.PASSIVE);
            Endpoint peer = standing.connection().end(ending.by().peer());
            if (ending.abortedWork()) {
                reset(standing, ending);
            } else if (ending.reset()
                    && peer.holes()
                            .maySendDuring(new TimeSpan(
                                    peer.lastMessageTime + 1, ending.at().time()))
                    && peer.holes().anySince(ending.at().frame())) {
                ledger.settle(
                        Observation.at(ending.at()).on(standing.connection()),
                        new Settlement.Undecided(
                                "a connection was reset right after a message that the capture lacks", null));
            }
        });
    }

    private void disconnects(Connection connection, Side side) {
        FrameCount disconnects = connection.end(side).disconnects;
        if (disconnects.count() <= 1) {
            return;
        }
        Address sender = connection.end(side).address;
        Address receiver = connection.end(side.peer()).address;
        Sentence words = Sentence.of("{sender} had to send its disconnect request to {receiver} {times}")
                .host(sender)
                .host(receiver)
                .count(disconnects.count(), "time");
        ledger.settle(
                Observation.of(disconnects).on(connection),
                new Claim(
                                DeliveryRule.DISCONNECT_UNANSWERED,
                                disconnects.count() > 2 ? Severity.WARNING : Severity.INFO,
                                words)
                        .alsoOnOthers()
                        .variant(sender + " " + receiver));
    }

    private void reset(Standing standing, Ending ending) {
        Connection connection = standing.connection();
        ReadUsage reads = standing.result().reads().of(ending.by().peer());
        Sentence words = Sentence.of("{sender} reset the connection with operations unanswered and no Terminate")
                .host(connection.end(ending.by()).address);
        if (reads.count() > 0) {
            words = words.and("; its peer had up to {reads} in flight, {limit}")
                    .count(reads.peak(), "READ")
                    .text(reads.limit().inWords());
        }
        Claim claim = new Claim(DeliveryRule.CONNECTION_RESET, Severity.WARNING, words).seenAs("IBV_WC_WR_FLUSH_ERR");
        ledger.settle(
                Observation.at(ending.at()).on(connection),
                connection.failure != null ? claim : claim.unless("their answers may lie in a gap of the capture"));
    }
}
