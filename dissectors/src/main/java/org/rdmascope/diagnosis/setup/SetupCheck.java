package org.rdmascope.diagnosis.setup;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.rdmascope.analysis.Closed;
import org.rdmascope.analysis.Noticed;
import org.rdmascope.analysis.Standing;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.diagnosis.contrast.Trial;
import org.rdmascope.diagnosis.delivery.BlockageCause;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Ending;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.model.rule.Symptom;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Offered;
import org.rdmascope.transport.event.PerConnection;

/** Connections that went unanswered or were slow to come up, and logins that failed. */
public final class SetupCheck implements Check {
    /** Repeats closer together than any CM time-out are copies. */
    private static final long RETRY_NANOS = 50_000_000;

    /** A lone request is called unanswered only if the capture went on for this long. */
    private static final long PATIENCE_NANOS = 2_000_000_000L;

    private static final int MAX_SERVICES = 4096;

    private final Ledger ledger;

    /** How many connections each listener has accepted so far. */
    private final Map<Listener, Long> accepted = new HashMap<>();

    /** That number as it was when each request still waiting for its reply was sent. */
    private final PerConnection<Long> acceptedBefore = new PerConnection<>();

    public SetupCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(Offered.class, event -> offered(event.connection(), event.side(), event.offer()))
                .on(Standing.class, standing -> connection(standing.connection()))
                .on(Closed.class, closed -> acceptedBefore.remove(closed.connection()))
                .on(Noticed.class, event -> {
                    if (event.anomaly().kind() == Anomaly.Kind.LOGIN_FAILED) {
                        loginFailed(event.connection(), event.anomaly());
                    }
                });
    }

    /** Connections end in any order, so those accepted are counted as their reply is seen. */
    private void offered(Connection connection, Side side, Offer offer) {
        if (offer.isRejection()) {
            return;
        }
        Listener service = new Listener(connection.passive.address, connection.passive.port);
        if (side == Side.ACTIVE) {
            acceptedBefore.put(connection, accepted.getOrDefault(service, 0L));
            return;
        }
        acceptedBefore.remove(connection);
        if (accepted.size() < MAX_SERVICES || accepted.containsKey(service)) {
            accepted.merge(service, 1L, Long::sum);
        }
    }

    private void connection(Connection connection) {
        Offer reply = connection.passive.offer;
        if (connection.rejection != null) {
            return;
        }
        if (connection.isUnanswered()) {
            unanswered(connection, Objects.requireNonNullElse(acceptedBefore.get(connection), 0L));
        } else if (connection.isUnconfirmed()) {
            unconfirmed(connection);
        } else if (connection.setup == Setup.CM && reply != null) {
            retried(connection, reply);
        }
        Transport active = connection.active.transport;
        Transport passive = connection.passive.transport;
        if (active != null && passive != null && active != passive && connection.failure == null) {
            mixedVersions(connection, active, passive);
        }
    }

    private void mixedVersions(Connection connection, Transport active, Transport passive) {
        Sentence words = Sentence.of(
                        "{active} speaks {version} and {passive} speaks {peer_version}, and each accepts the other's")
                .host(connection.active.address)
                .text(active.title())
                .host(connection.passive.address)
                .text(passive.title());
        ledger.settle(
                Observation.at(connection.start).on(connection),
                new Claim(BlockageCause.ROCE_VERSION_MISMATCH, Severity.INFO, words)
                        .alsoOnOthers()
                        .is(Symptom.HOST_BEHAVIOUR)
                        .variant(connection.active.address + " " + connection.passive.address));
    }

    static Claim claim(Rule rule, Severity severity, Sentence words, Connection connection, String variant) {
        return new Claim(rule, severity, words)
                .of(Trial.setUp(connection))
                .alsoOnOthers()
                .variant(connection.active.address + " " + connection.passive + variant);
    }

    static Sentence parties(String template, Connection connection) {
        return Sentence.of(template)
                .host(connection.active.address)
                .service(connection.passive.address, connection.passive.port);
    }

    private void retried(Connection connection, Offer reply) {
        long waited = reply.at().time() - connection.start.time();
        if (connection.requests().count() > 1 && waited > RETRY_NANOS) {
            Sentence words = parties(
                            "{active} sent its connect request to {passive} {requests} before the reply came",
                            connection)
                    .count(connection.requests().count(), "time");
            boolean slow = connection.receipts.any();
            Claim claim = claim(
                    SetupRule.CONNECT_RETRIED,
                    Severity.WARNING,
                    slow
                            ? words.and(
                                            "; an MRA shows that the request had arrived, and the application took {wait} to accept")
                                    .nanos(waited)
                            : words,
                    connection,
                    "" + slow);
            if (slow) {
                claim.is(Symptom.HOST_BEHAVIOUR)
                        .advice("The network is not at fault. Find out what keeps the listener from accepting.");
            }
            ledger.settle(
                    Observation.during(connection.start.time(), reply.at().time())
                            .on(connection)
                            .frames(
                                    connection.requests().first(),
                                    connection.requests().last(),
                                    reply.at().frame()),
                    claim.cost(new Cost(waited, 0, 0)));

        } else if (connection.replies().count() > 1 && connection.established) {
            ledger.settle(
                    Observation.of(connection.replies()).on(connection),
                    claim(
                            SetupRule.CONNECT_RETRIED,
                            Severity.WARNING,
                            parties(
                                            "for {active}, {passive} had to send its reply {replies} before it was confirmed",
                                            connection)
                                    .count(connection.replies().count(), "time"),
                            connection,
                            "reply"));
        }
    }

    private void unconfirmed(Connection connection) {
        boolean unheard = connection.requests().last() > connection.replies().first();
        Sentence words = parties(
                        "{active} never confirmed the reply from {passive}, which passed the capture point {replies}",
                        connection)
                .count(connection.replies().count(), "time");
        if (unheard) {
            words = words.and("; it went on repeating its request, so the replies do not reach it");
        }
        Endpoint active = connection.active;
        Endpoint passive = connection.passive;
        if (passive.destinationMac != active.sourceMac && active.sourceMac != 0) {
            words = words.and("; they go to MAC address {used}, and its requests come from {own}")
                    .mac(passive.destinationMac)
                    .mac(active.sourceMac);
        }
        Claim claim = claim(
                SetupRule.REPLY_UNCONFIRMED, Severity.ERROR, words.and(gaveUp(connection)), connection, "" + unheard);
        ledger.settle(
                Observation.during(connection.start.time(), connection.lastTime)
                        .on(connection)
                        .frames(
                                connection.requests().first(),
                                connection.replies().first(),
                                connection.replies().last(),
                                connection.abandoned == null
                                        ? 0
                                        : connection.abandoned.at().frame()),
                (unheard
                                ? claim
                                : claim.advice(
                                        "The active side stopped repeating its request, so it got the reply or is gone. Check that its program handles the reply, and that its packets still reach the passive side."))
                        .afterTries(connection.replies().count())
                        .cost(new Cost(connection.lastTime - connection.start.time(), 0, 0))
                        .seenAs("RDMA_CM_EVENT_UNREACHABLE, or a time-out of the program's own"));
    }

    private static Sentence gaveUp(Connection connection) {
        Ending withdrawal = connection.abandoned;
        return withdrawal == null
                ? Sentence.EMPTY
                : Sentence.of("; {quitter} gave up after {patience}")
                        .host(connection.end(withdrawal.by()).address)
                        .nanos(withdrawal.at().time() - connection.start.time());
    }

    private void unanswered(Connection connection, long before) {
        long tried = connection.lastTime - connection.start.time();
        boolean persisted = tried > RETRY_NANOS
                && (connection.requests().count() > 1 || connection.ending != null || connection.abandoned != null);
        Observation observed = Observation.during(connection.start.time(), connection.lastTime)
                .on(connection)
                .frames(
                        connection.requests().first(),
                        connection.receipts.first(),
                        connection.requests().last());
        if (!persisted && ledger.now() - connection.start.time() < PATIENCE_NANOS) {
            ledger.settle(
                    observed, new Settlement.Benign("connect requests too close to the capture's end to be answered"));
            return;
        }
        boolean arrived = connection.receipts.any();
        Sentence words = Sentence.of(
                        "{passive} did not answer the {setup} connect request from {active}, sent {requests}")
                .service(connection.passive.address, connection.passive.port)
                .text(connection.setup.name())
                .host(connection.active.address)
                .count(connection.requests().count(), "time");
        if (arrived) {
            words = words.and("; its CM sent {receipts}, so the request arrived and the application never accepted")
                    .count(connection.receipts.count(), "MRA");
        }
        if (before > 0) {
            words = words.and("; it is the first unanswered one after {accepted}")
                    .count(before, "accepted connection");
        }
        Claim claim = claim(
                        SetupRule.CONNECT_UNANSWERED,
                        persisted ? Severity.ERROR : Severity.WARNING,
                        words.and(gaveUp(connection)),
                        connection,
                        "" + arrived)
                .afterTries(connection.requests().count())
                .cost(new Cost(tried, 0, 0))
                .seenAs(
                        connection.setup == Setup.CM && persisted
                                ? "RDMA_CM_EVENT_UNREACHABLE once its retries ran out"
                                : null);

        if (arrived || (connection.setup == Setup.MPA && connection.active.lastAnsweredTime != Long.MIN_VALUE)) {
            claim.is(Symptom.HOST_BEHAVIOUR)
                    .advice(
                            "The request reached the host, so the network is not at fault. Check that the program on that port speaks RDMA, and what keeps it from accepting.");
        }
        // The CM repeats a request that gets no answer, so after a lone one the capture may just have missed the rest.
        ledger.settle(
                observed,
                persisted || connection.setup == Setup.MPA
                        ? claim
                        : claim.undecided("a connect request has no answer in the capture"));
    }

    private void loginFailed(Connection connection, Anomaly anomaly) {
        Sentence words = Sentence.of("{target} refused the login of {initiator}: {reason}")
                .host(connection.end(anomaly.by()).address)
                .host(connection.end(anomaly.by().peer()).address)
                .text(anomaly.detail());
        ledger.settle(
                Observation.during(TimeSpan.at(connection.lastTime))
                        .on(connection)
                        .frames(anomaly.frames()),
                new Claim(SetupRule.LOGIN_FAILED, Severity.ERROR, words)
                        .alsoOnOthers()
                        .variant(connection.active.address + " " + connection.passive + anomaly.detail()));
    }
}
