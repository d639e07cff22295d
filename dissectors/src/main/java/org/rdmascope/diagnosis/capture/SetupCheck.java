package org.rdmascope.diagnosis.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.rdmascope.analysis.Closed;
import org.rdmascope.analysis.Noticed;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Ending;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Negotiation;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.Rejection;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Offered;
import org.rdmascope.transport.event.Tick;
import org.rdmascope.wire.gen.Codes.CmRejectReason;

/** Connections that were refused, went unanswered or were slow to come up. */
public final class SetupCheck implements Check {
    /** Repeats closer together than any CM time-out are copies. */
    private static final long RETRY_NANOS = 50_000_000;

    /** A lone request is called unanswered only if the capture went on for this long. */
    private static final long PATIENCE_NANOS = 2_000_000_000L;

    private static final int MAX_SERVICES = 4096;

    private final Findings findings;
    private final CaptureFacts capture;

    /** How many connections each listener has accepted so far. */
    private final Map<Listener, Long> accepted = new HashMap<>();

    /** That number as it was when each request still waiting for its reply was sent, by connection id. */
    private final Map<Integer, Long> acceptedBefore = new HashMap<>();

    /** Connections whose enhanced MPA request was turned down, which is no fault if a plain one follows. */
    private final Map<Integer, Closed> awaitingFallback = new LinkedHashMap<>();

    public SetupCheck(Findings findings, CaptureFacts capture) {
        this.findings = findings;
        this.capture = capture;
    }

    @Override
    public void watch(Bus events) {
        events.on(Offered.class, event -> offered(event.connection(), event.side(), event.offer()))
                .on(Closed.class, this::connection)
                .on(Tick.class, tick -> giveUpOnFallbacks(tick.now() - PATIENCE_NANOS))
                .on(CaptureEnded.class, ended -> giveUpOnFallbacks(Long.MAX_VALUE))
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
        Closed refused = awaitingFallback.remove(connection.fallbackFrom);
        if (refused != null) {
            findings.raise(claim(
                            SetupRule.MPA_FALLBACK,
                            Severity.INFO,
                            Sentence.of(
                                            "{passive} closed TCP on the MPA revision 2 request of {active}, which then tried revision 1")
                                    .service(connection.passive.address, connection.passive.port)
                                    .host(connection.active.address),
                            connection,
                            "")
                    .frames(refused.connection().requests.first(), offer.at().frame()));
        }
        Listener service = new Listener(connection.passive.address, connection.passive.port);
        if (side == Side.ACTIVE) {
            acceptedBefore.put(connection.id, accepted.getOrDefault(service, 0L));
        } else if (accepted.size() < MAX_SERVICES || accepted.containsKey(service)) {
            accepted.merge(service, 1L, Long::sum);
        }
    }

    private void connection(Closed report) {
        Connection connection = report.connection();
        Offer reply = connection.passive.offer;
        Long before = acceptedBefore.remove(connection.id);
        if (connection.mayFallBack() && awaitingFallback.size() < MAX_SERVICES) {
            awaitingFallback.put(connection.id, report);
        } else if (connection.state == ConnectionState.REJECTED && connection.rejection != null) {
            rejected(report, connection.rejection);
        } else if (connection.state == ConnectionState.UNANSWERED) {
            unanswered(connection, before == null ? 0 : before);
        } else if (connection.isUnconfirmed()) {
            unconfirmed(connection);
        } else if (connection.setup == Setup.CM && reply != null) {
            retried(connection, reply);
        }
    }

    private void giveUpOnFallbacks(long endedBefore) {
        for (Iterator<Closed> held = awaitingFallback.values().iterator(); held.hasNext(); ) {
            Closed report = held.next();
            if (report.connection().lastTime < endedBefore) {
                held.remove();
                rejected(report, Objects.requireNonNull(report.connection().rejection));
            }
        }
    }

    private static Claim claim(Rule rule, Severity severity, Sentence words, Connection connection, String variant) {
        return new Claim(rule, severity, words)
                .on(connection)
                .alsoOnOthers()
                .variant(connection.active.address + " " + connection.passive + variant);
    }

    private static Sentence parties(String template, Connection connection) {
        return Sentence.of(template)
                .host(connection.active.address)
                .service(connection.passive.address, connection.passive.port);
    }

    private void retried(Connection connection, Offer reply) {
        long waited = reply.at().time() - connection.start.time();
        if (connection.requests.count() > 1 && waited > RETRY_NANOS) {
            Sentence words = parties(
                            "{active} sent its connect request to {passive} {requests} before the reply came",
                            connection)
                    .count(connection.requests.count(), "time");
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
            findings.raise((slow
                            ? claim.uncaused()
                                    .advice(
                                            "The network is not at fault. Find out what keeps the listener from accepting.")
                            : claim)
                    .frames(
                            connection.requests.first(),
                            connection.requests.last(),
                            reply.at().frame())
                    .cost(new Cost(waited, 0, 0)));
        } else if (connection.replies.count() > 1 && connection.established) {
            findings.raise(claim(
                            SetupRule.CONNECT_RETRIED,
                            Severity.WARNING,
                            parties(
                                            "for {active}, {passive} had to send its reply {replies} before it was confirmed",
                                            connection)
                                    .count(connection.replies.count(), "time"),
                            connection,
                            "reply")
                    .frames(connection.replies.first(), connection.replies.last()));
        }
    }

    private void unconfirmed(Connection connection) {
        boolean unheard = connection.requests.last() > connection.replies.first();
        Sentence words = parties(
                        "{active} never confirmed the reply from {passive}, which passed the tap {replies}", connection)
                .count(connection.replies.count(), "time");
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
        findings.raise((unheard
                        ? claim
                        : claim.advice(
                                "The active side stopped repeating its request, so it got the reply or is gone. Check that its program handles the reply, and that its packets still reach the passive side."))
                .frames(
                        connection.requests.first(),
                        connection.replies.first(),
                        connection.replies.last(),
                        connection.abandoned == null
                                ? 0
                                : connection.abandoned.at().frame())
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

    private void rejected(Closed report, Rejection rejection) {
        Connection connection = report.connection();
        String said = privateData(report);
        Negotiation.Outcome outcome = report.result().negotiation().outcome();
        ReadLimit limit = report.result().negotiation().byReader().passive();
        String numbers = limit.ord() == ReadLimit.UNKNOWN
                ? ""
                : " (reply ORD " + limit.ord() + ", request IRD " + limit.ird() + ")";
        String depth = outcome == Negotiation.Outcome.REFUSED ? "" : outcome.words() + numbers;
        String error = switch (rejection.stage()) {
            case CM -> "RDMA_CM_EVENT_REJECTED" + (rejection.code() < 0 ? "" : ", status " + rejection.code());
            case MPA ->
                rejection.code() < 0 && connection.passive.offer != null
                        ? "RDMA_CM_EVENT_REJECTED (ECONNREFUSED)"
                        : null;
            case READY_TO_RECEIVE, DC -> null;
        };
        // A refused DC initiator retries, so a capture that ends on a CNAK does not show a failure.
        Severity severity = rejection.stage() == Rejection.Stage.DC ? Severity.WARNING : Severity.ERROR;
        Sentence words = Sentence.of("{refuser} refused the connection from ")
                .host(connection.end(rejection.by()).address)
                .and(parties("{active} to {passive}", connection))
                .and(" in {stage}: {reason}")
                .text(rejection.stage().words())
                .text(rejection.reason());
        words = said.isEmpty()
                ? words
                : words.and("; private data: {private_data}").text(said);
        words = depth.isEmpty() ? words : words.and("; {depths}").text(depth);
        Claim claim = claim(
                SetupRule.CONNECT_REJECTED,
                severity,
                connection.displaced == 0
                        ? words
                        : words.and(
                                        "; the request names the queue pair of connection {earlier}, which was never closed")
                                .number(connection.displaced),
                connection,
                rejection.reason() + said);
        boolean noListener = rejection.stage() == Rejection.Stage.CM
                && rejection.code() == CmRejectReason.INVALID_SERVICE_ID_NO_LISTENER;
        findings.raise((noListener ? claim : claim.uncaused())
                .advice(RejectionAdvice.of(rejection))
                .frames(connection.requests.first(), rejection.at().frame())
                .seenAs(error));
    }

    private static String privateData(Closed report) {
        StringJoiner decoded = new StringJoiner(", ");
        report.result().facts().stream()
                .filter(fact -> fact.topic() == Fact.Topic.REJECTION)
                .forEach(fact -> decoded.add(fact.name() + " " + fact.value()));
        String hex = Objects.requireNonNullElse(report.result().rejectionData(), "");
        if (decoded.length() == 0 && !hex.isEmpty()) {
            String text = new String(HexFormat.of().parseHex(hex), US_ASCII);
            decoded.add(text.length() > 2 && text.chars().allMatch(c -> c >= ' ' && c <= '~') ? '"' + text + '"' : hex);
        }
        return decoded.toString();
    }

    private void unanswered(Connection connection, long before) {
        long tried = connection.lastTime - connection.start.time();
        boolean persisted = tried > RETRY_NANOS
                && (connection.requests.count() > 1 || connection.ending != null || connection.abandoned != null);
        if (!persisted && capture.now - connection.start.time() < PATIENCE_NANOS) {
            return;
        }
        boolean arrived = connection.receipts.any();
        Sentence words = Sentence.of(
                        "{passive} did not answer the {setup} connect request from {active}, sent {requests}")
                .service(connection.passive.address, connection.passive.port)
                .text(connection.setup.name())
                .host(connection.active.address)
                .count(connection.requests.count(), "time");
        if (arrived) {
            words = words.and("; its CM sent {receipts}, so the request arrived and the application never accepted")
                    .count(connection.receipts.count(), "MRA");
        }
        if (before > 0) {
            words = words.and("; it is the first unanswered one after {accepted}")
                    .count(before, "accepted connection");
        }
        // The CM repeats a request that gets no answer, so after a lone one the capture may just have missed the rest.
        Severity severity = persisted
                ? Severity.ERROR
                : connection.setup == Setup.MPA && !connection.hasGaps ? Severity.WARNING : Severity.INFO;
        Claim claim =
                claim(SetupRule.CONNECT_UNANSWERED, severity, words.and(gaveUp(connection)), connection, "" + arrived);
        if (arrived || (connection.setup == Setup.MPA && connection.active.lastAnsweredTime != Long.MIN_VALUE)) {
            claim.uncaused()
                    .advice(
                            "The request reached the host, so the network is not at fault. Check that the program on that port speaks RDMA, and what keeps it from accepting.");
        }
        findings.raise(
                claim.frames(connection.requests.first(), connection.receipts.first(), connection.requests.last())
                        .cost(new Cost(tried, 0, 0))
                        .seenAs(
                                connection.setup == Setup.CM && persisted
                                        ? "RDMA_CM_EVENT_UNREACHABLE once its retries ran out"
                                        : null));
    }

    private void loginFailed(Connection connection, Anomaly anomaly) {
        Sentence words = Sentence.of("{target} refused the login of {initiator}: {reason}")
                .host(connection.end(anomaly.by()).address)
                .host(connection.end(anomaly.by().peer()).address)
                .text(anomaly.detail());
        findings.raise(claim(SetupRule.LOGIN_FAILED, Severity.ERROR, words, connection, anomaly.detail())
                .frames(anomaly.frames()));
    }
}
