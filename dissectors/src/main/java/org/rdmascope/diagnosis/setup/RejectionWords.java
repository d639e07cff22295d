package org.rdmascope.diagnosis.setup;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Standing;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.model.Address;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Negotiation;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.Rejection;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.DcRule;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.model.rule.Symptom;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.wire.gen.Codes.CmRejectReason;

/** What to say of a refused set-up, and what to do about it. */
final class RejectionWords {
    private RejectionWords() {}

    static Claim claim(Standing standing, Rejection rejection) {
        Connection connection = standing.connection();
        String said = privateData(standing.result());
        Sentence words = Sentence.of("{refuser} refused the connection from ")
                .host(connection.end(rejection.by()).address)
                .and(SetupCheck.parties("{active} to {passive}", connection))
                .and(" in {stage}: {reason}")
                .text(rejection.stage().words())
                .text(rejection.reason());
        if (!said.isEmpty()) {
            words = words.and("; private data: {private_data}").text(said);
        }
        Negotiation negotiation = standing.result().negotiation();
        if (negotiation.outcome() != Negotiation.Outcome.REFUSED) {
            ReadLimit limit = negotiation.byReader().passive();
            words = words.and("; {depths}")
                    .text(negotiation.outcome().words()
                            + (limit.ord() == ReadLimit.UNKNOWN
                                    ? ""
                                    : " (reply ORD " + limit.ord() + ", request IRD " + limit.ird() + ")"));
        }
        if (connection.displaced != 0) {
            words = words.and("; the request names the queue pair of connection {earlier}, which was never closed")
                    .number(connection.displaced);
        }
        boolean noListener = rejection.stage() == Rejection.Stage.CM
                && rejection.code() == CmRejectReason.INVALID_SERVICE_ID_NO_LISTENER;
        // A refused DC initiator retries, so a capture that ends on a CNAK does not show a failure.
        Severity severity = rejection.stage() == Rejection.Stage.DC ? Severity.WARNING : Severity.ERROR;
        return SetupCheck.claim(SetupRule.CONNECT_REJECTED, severity, words, connection, rejection.reason() + said)
                .is(noListener ? Symptom.NO_CONNECTION : Symptom.HOST_BEHAVIOUR)
                .advice(advice(rejection))
                .seenAs(applicationError(connection, rejection));
    }

    /** For connects that drew a reset, or else no answer. */
    static Claim ofTcp(Address client, Listener listener, boolean refused, Severity severity) {
        Sentence words = Sentence.of(
                        refused
                                ? "{passive} refused TCP connects from {active} with a reset: nothing listened on that iWARP port"
                                : "{passive} did not answer TCP connects to its iWARP port, and {active} had to repeat them")
                .service(listener.address(), listener.port())
                .host(client);
        return new Claim(refused ? SetupRule.CONNECT_REJECTED : SetupRule.CONNECT_UNANSWERED, severity, words)
                .variant(client + " " + listener)
                .seenAs(refused ? "RDMA_CM_EVENT_REJECTED (ECONNREFUSED)" : null)
                .advice(
                        refused
                                ? "Check that the service is running and listens on that address, and that no firewall rejects the port."
                                : "Check that the host is up, that no firewall drops the port, and that the listener's backlog is not full.");
    }

    private static @Nullable String applicationError(Connection connection, Rejection rejection) {
        return switch (rejection.stage()) {
            case CM -> "RDMA_CM_EVENT_REJECTED" + (rejection.code() < 0 ? "" : ", status " + rejection.code());
            case MPA ->
                rejection.code() < 0 && connection.passive.offer != null
                        ? "RDMA_CM_EVENT_REJECTED (ECONNREFUSED)"
                        : null;
            case READY_TO_RECEIVE, DC -> null;
        };
    }

    private static String privateData(ConnectionResult connection) {
        StringJoiner decoded = new StringJoiner(", ");
        connection.facts().stream()
                .filter(fact -> fact.topic() == Fact.Topic.REJECTION)
                .forEach(fact -> decoded.add(fact.name() + " " + fact.value()));
        String hex = Objects.requireNonNullElse(connection.rejectionData(), "");
        if (decoded.length() == 0 && !hex.isEmpty()) {
            String text = new String(HexFormat.of().parseHex(hex), StandardCharsets.US_ASCII);
            decoded.add(text.length() > 2 && text.chars().allMatch(c -> c >= ' ' && c <= '~') ? '"' + text + '"' : hex);
        }
        return decoded.toString();
    }

    private static String advice(Rejection rejection) {
        return switch (rejection.stage()) {
            case CM ->
                switch (rejection.code()) {
                    case CmRejectReason.INVALID_SERVICE_ID_NO_LISTENER ->
                        "Nothing listens on that port. Check that the service runs, and that it listens for RDMA on that port.";
                    case CmRejectReason.STALE_CONNECTION ->
                        "The peer still holds a connection with that queue pair number, as after a reboot with no disconnect. It drops the old one now, so a new attempt should work.";
                    case CmRejectReason.CONSUMER_REJECT ->
                        "The application refused, or its listener is bound to another address. Read the private data, and the log of the side that refused.";
                    default ->
                        "Compare the parameter that the reason names with the limits of the side that refused, and read its log.";
                };
            case MPA ->
                rejection.code() < 0
                        ? "Read the log of the side that refused. If it only closed TCP, check that the program on that port speaks iWARP and this MPA revision."
                        : "Compare the ORD and IRD of the request and the reply with what each adapter allows.";
            case READY_TO_RECEIVE ->
                "The two stacks share no kind of ready-to-receive message. Change the kinds that one offers, or turn peer-to-peer mode off.";
            case DC -> DcRule.DC_CONNECT_RETRIED.advice();
        };
    }
}
