package org.rdmascope.diagnosis.delivery;

import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.WindowClosed;
import org.rdmascope.transport.event.WindowLimited;

/** A TCP receive window that holds its sender up. */
public final class WindowCheck implements Check {
    /** A window that limits its sender is at fault if it is smaller than any system's default. */
    private static final int SMALL_WINDOW = 16 * 1024;

    private final Ledger ledger;

    public WindowCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(WindowClosed.class, this::closed).on(WindowLimited.class, this::filled);
    }

    private void closed(WindowClosed window) {
        Connection connection = window.connection();
        long nanos = window.to().time() - window.from().time();
        Sentence words = Sentence.of("{receiver} kept its TCP window closed to {sender} for {duration}"
                        + (window.reopened() ? "" : ", and was not seen to open it"))
                .host(connection.end(window.receiver()).address)
                .host(connection.end(window.receiver().peer()).address)
                .nanos(nanos);
        ledger.settle(
                Observation.during(window.from().time(), window.to().time())
                        .on(connection)
                        .frames(window.from().frame(), window.to().frame()),
                new Claim(DeliveryRule.RECEIVE_WINDOW_CLOSED, Severity.WARNING, words)
                        .by(connection.end(window.receiver()).address)
                        .variant(window.receiver().name())
                        .cost(new Cost(nanos, 0, 0)));
    }

    private void filled(WindowLimited window) {
        Connection connection = window.connection();
        long fills = window.filled().count();
        Sentence words = Sentence.of(
                        "{sender} used up the TCP window of {receiver} with {fills} of {segments}; the window was never above {window}")
                .host(connection.end(window.sender()).address)
                .host(connection.end(window.sender().peer()).address)
                .number(fills)
                .count(window.segments(), "segment")
                .size(window.largest());
        ledger.settle(
                Observation.of(window.filled()).on(connection),
                !window.isOften()
                        ? new Settlement.Benign("TCP windows that were full only now and then")
                        : new Claim(
                                        DeliveryRule.RECEIVE_WINDOW_LIMITED,
                                        window.largest() < SMALL_WINDOW ? Severity.WARNING : Severity.INFO,
                                        words)
                                .variant(window.sender().name())
                                .times(fills)
                                .cost(new Cost(window.waitedNanos(), 0, 0))
                                .by(connection.end(window.sender().peer()).address)
                                .inHeadline(window.waitedNanos()));
    }
}
