package org.rdmascope.diagnosis.capture;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.rdmascope.analysis.Closed;
import org.rdmascope.analysis.Noticed;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Negotiation;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.Rejection;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Offered;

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
    private final Map<String, Long> accepted = new HashMap<>();

    /** That number as it was when each request still waiting for its reply was sent, by connection id. */
    private final Map<Integer, Long> acceptedBefore = new HashMap<>();

    public SetupCheck(Findings findings, CaptureFacts capture) {
        this.findings = findings;
        this.capture = capture;
    }

    @Override
    public void watch(Bus events) {
        events.on(Offered.class, event -> offered(event.connection(), event.side(), event.offer()))
                .on(Closed.class, this::connection)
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
        String service = connection.passive.toString();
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
        if (connection.state == ConnectionState.REJECTED && connection.rejection != null) {
            rejected(report, connection.rejection);
        } else if (connection.state == ConnectionState.UNANSWERED) {
            unanswered(connection, before == null ? 0 : before);
        } else if (connection.setup == Setup.CM && connection.requests.count() > 1 && reply != null) {
            long waited = reply.at().time() - connection.start.time();
            if (waited > RETRY_NANOS) {
                findings.raise(new Claim(
                                SetupRule.CONNECT_RETRIED,
                                Severity.WARNING,
                                () -> connection.active.address + " sent its connect request to " + connection.passive
                                        + " " + connection.requests.count() + " times before the reply came")
                        .on(connection)
                        .alsoOnOthers()
                        .variant(parties(connection))
                        .frames(
                                connection.requests.first(),
                                connection.requests.last(),
                                reply.at().frame())
                        .cost(new Cost(waited, 0, 0)));
            }
        }
    }

    private static String parties(Connection connection) {
        return connection.active.address + " " + connection.passive;
    }

    private void rejected(Closed report, Rejection rejection) {
        Connection connection = report.connection();
        String said = privateData(report);
        Negotiation.Outcome outcome = report.result().negotiation().outcome();
        ReadLimit limit = report.result().negotiation().byReader().passive();
        String numbers = limit.ord() == ReadLimit.UNKNOWN
                ? ""
                : " (reply ORD " + limit.ord() + ", request IRD " + limit.ird() + ")";
        String depth = outcome == Negotiation.Outcome.REFUSED ? "" : "; " + outcome.words() + numbers;
        String error = switch (rejection.stage()) {
            case CM -> "RDMA_CM_EVENT_REJECTED, status " + rejection.code();
            case MPA ->
                rejection.code() < 0 && connection.passive.offer != null
                        ? "RDMA_CM_EVENT_REJECTED (ECONNREFUSED)"
                        : null;
            case READY_TO_RECEIVE, DC -> null;
        };
        // A refused DC initiator retries, so a capture that ends on a CNAK does not show a failure.
        Severity severity = rejection.stage() == Rejection.Stage.DC ? Severity.WARNING : Severity.ERROR;
        findings.raise(new Claim(
                        SetupRule.CONNECT_REJECTED,
                        severity,
                        () -> Phrases.host(connection, rejection.by()) + " refused the connection from "
                                + connection.active.address + " to " + connection.passive + " in "
                                + rejection.stage().words() + ": " + rejection.reason() + said + depth)
                .on(connection)
                .alsoOnOthers()
                .variant(parties(connection) + rejection.reason() + said)
                .frames(connection.requests.first(), rejection.at().frame())
                .seenAs(error));
    }

    private static String privateData(Closed report) {
        StringJoiner decoded = new StringJoiner(", ", "; private data: ", "").setEmptyValue("");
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
        boolean persisted = tried > RETRY_NANOS && (connection.requests.count() > 1 || connection.ending != null);
        if (!persisted && capture.now - connection.start.time() < PATIENCE_NANOS) {
            return;
        }

        String history = before == 0
                ? ""
                : "; it is the first unanswered one after " + Words.count(before, "accepted connection");
        String error =
                connection.setup == Setup.CM && persisted ? "RDMA_CM_EVENT_UNREACHABLE once its retries ran out" : null;
        // The CM repeats a request that gets no answer, so after a lone one the capture may just have missed the rest.
        Severity severity = persisted
                ? Severity.ERROR
                : connection.setup == Setup.MPA && !connection.hasGaps ? Severity.WARNING : Severity.INFO;
        findings.raise(new Claim(
                        SetupRule.CONNECT_UNANSWERED,
                        severity,
                        () -> connection.passive + " did not answer the " + connection.setup + " connect request from "
                                + connection.active.address + ", sent "
                                + Words.count(connection.requests.count(), "time") + history)
                .on(connection)
                .alsoOnOthers()
                .variant(parties(connection))
                .frames(connection.requests.first(), connection.requests.last())
                .cost(new Cost(tried, 0, 0))
                .seenAs(error));
    }

    private void loginFailed(Connection connection, Anomaly anomaly) {
        findings.raise(new Claim(
                        SetupRule.LOGIN_FAILED,
                        Severity.ERROR,
                        () -> Phrases.host(connection, anomaly.by()) + " refused the login of "
                                + Phrases.host(connection, anomaly.by().peer()) + ": " + anomaly.detail())
                .on(connection)
                .alsoOnOthers()
                .variant(parties(connection) + anomaly.detail())
                .frames(anomaly.frames()));
    }
}
