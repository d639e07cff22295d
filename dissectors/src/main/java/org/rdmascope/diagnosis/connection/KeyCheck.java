package org.rdmascope.diagnosis.connection;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Noticed;
import org.rdmascope.analysis.Refused;
import org.rdmascope.analysis.keys.Chain;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.model.Bus;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.KeyRule;
import org.rdmascope.model.rule.Need;
import org.rdmascope.model.rule.PathRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.KeyUse;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;

/** Refused requests, and misuses of memory keys that the wire shows. */
public final class KeyCheck implements Check {
    private final Findings findings;

    public KeyCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        events.on(Refused.class, event -> refusal(event.refusal(), event.readsInFlight(), event.limit()))
                .on(Operation.class, this::operation)
                .on(Chain.class, this::chain)
                .on(Noticed.class, event -> {
                    switch (event.anomaly().kind()) {
                        case WRONG_KEY_INVALIDATED -> wrongKeyInvalidated(event.connection(), event.anomaly());
                        case INVALIDATION_NOT_AGREED -> invalidationNotAgreed(event.connection(), event.anomaly());
                        default -> {}
                    }
                });
    }

    private void refusal(Refusal refusal, int readsInFlight, ReadLimit limit) {
        Connection connection = refusal.connection();
        Operation request = refusal.request();
        boolean isAccess = refusal.kind() == Refusal.Kind.ACCESS;
        StringBuilder summary = new StringBuilder(Phrases.host(connection, refusal.by()));
        summary.append(request == null ? " ended the connection" : " refused " + Phrases.request(request));
        summary.append(": ").append(refusal.signal()).append(", ").append(refusal.reason());
        if (isAccess && request != null && request.key != Operation.NONE) {
            summary.append("; ").append(history(request));
        }
        if (request != null ? request.kind.takesReadSlot() : readsInFlight > 0) {
            summary.append("; ")
                    .append(Words.count(readsInFlight, "READ"))
                    .append(" in flight, ")
                    .append(limit.inWords());
        }
        findings.raise(new Claim(
                        isAccess ? KeyRule.REMOTE_ACCESS_ERROR : PathRule.REQUEST_REFUSED,
                        Severity.ERROR,
                        summary::toString)
                .on(connection)
                .frames(
                        request == null || !isAccess ? 0 : request.keyUse.frame(),
                        request == null ? 0 : request.firstFrame,
                        refusal.at().frame())
                .seenAs(refusal.applicationError()));
        Rule misuse = isAccess && request != null ? misuse(request.keyUse) : null;
        if (misuse != null && request != null) {
            findings.raise(claim(misuse, Severity.ERROR, request, "; confirmed by " + refusal.signal())
                    .frames(
                            request.keyUse.frame(),
                            request.firstFrame,
                            refusal.at().frame())
                    .seenAs(refusal.applicationError()));
        }
    }

    private static String history(Operation request) {
        KeyUse use = request.keyUse;
        String frame = "frame " + use.frame();
        String window =
                Words.count(use.length(), "byte") + " at " + Hex.address(use.address()) + " advertised in " + frame;
        return switch (use.verdict()) {
            case NO_HISTORY ->
                "the capture shows neither an advertisement of this key nor a request that worked with it";
            case WORKED_BEFORE, WORKED_OTHERWISE ->
                "the key worked in " + frame + ", and is valid as far as the wire shows; " + difference(request);
            case HIDDEN -> "the capture lacks part of this key's history";
            case VALID -> "it lies within the " + window + ", and is valid as far as the wire shows";
            case AFTER_INVALIDATE -> "the key had been invalidated in " + frame;
            case AFTER_COMPLETION -> "the key's command had completed in " + frame;
            case STALE_TAG -> "the key's index had been advertised with a new tag in " + frame;
            case OUT_OF_BOUNDS -> "it lies outside the " + window;
            case WRONG_DIRECTION -> "it goes against the direction of the " + window;
        };
    }

    /** What sets a refused request apart from those that worked. */
    private static String difference(Operation request) {
        KeyUse use = request.keyUse;
        long offset = request.address - use.address();
        boolean inside =
                Long.compareUnsigned(offset, use.length()) <= 0 && Math.max(1, request.length) <= use.length() - offset;
        if (!inside) {
            return "it reaches outside the " + Words.count(use.length(), "byte") + " at " + Hex.address(use.address())
                    + " that had been accessed";
        }
        return use.verdict() == KeyUse.Verdict.WORKED_OTHERWISE
                ? "no " + request.kind.word().toUpperCase(Locale.ROOT)
                        + " had worked with it, so the region may lack that right"
                : "this range and kind had worked, so its owner may have deregistered or invalidated it";
    }

    private static @Nullable Rule misuse(KeyUse use) {
        return switch (use.verdict()) {
            case AFTER_INVALIDATE -> KeyRule.KEY_USED_AFTER_INVALIDATE;
            case AFTER_COMPLETION -> KeyRule.KEY_USED_AFTER_COMPLETION;
            case STALE_TAG -> KeyRule.KEY_STALE_TAG;
            case OUT_OF_BOUNDS -> KeyRule.KEY_OUT_OF_BOUNDS;
            case WRONG_DIRECTION -> KeyRule.KEY_WRONG_DIRECTION;
            case NO_HISTORY, WORKED_BEFORE, WORKED_OTHERWISE, HIDDEN, VALID -> null;
        };
    }

    private static Claim claim(Rule rule, Severity severity, Operation request, String outcome) {
        return new Claim(
                        rule,
                        severity,
                        () -> Phrases.host(request.connection, request.from) + " sent " + Phrases.request(request)
                                + ", but " + history(request) + outcome)
                .on(request.connection);
    }

    /** A misuse that no refusal confirmed stands only if the capture cannot have missed an advertisement. */
    private void operation(Operation operation) {
        Rule misuse =
                operation.keyUse.conclusive() && operation.status != Status.FAILED ? misuse(operation.keyUse) : null;
        if (misuse == null) {
            return;
        }
        boolean carriedOut = operation.status == Status.OK;
        // A dead key cannot work, so if it did, it was registered again in a way that the wire does not show.
        boolean refuted =
                carriedOut && (misuse == KeyRule.KEY_USED_AFTER_INVALIDATE || misuse == KeyRule.KEY_STALE_TAG);
        findings.raise(claim(
                        misuse,
                        refuted ? Severity.INFO : Severity.WARNING,
                        operation,
                        carriedOut
                                ? "; suspected only, as the responder did not object"
                                : "; suspected, as no answer was seen")
                .frames(operation.keyUse.frame(), operation.firstFrame)
                .ifChecked(Need.SETUP));
    }

    private void chain(Chain chain) {
        if (chain.commands > 1) {
            findings.raise(new Claim(
                            KeyRule.KEY_SHARED,
                            Severity.INFO,
                            () -> Phrases.host(chain.connection, chain.owner) + " advertised key " + Hex.key(chain.key)
                                    + " in " + chain.commands + " commands")
                    .on(chain.connection)
                    .frames(chain.steps.get(0).first().frame()));
        }
    }

    private void wrongKeyInvalidated(Connection connection, Anomaly anomaly) {
        findings.raise(new Claim(
                        KeyRule.WRONG_KEY_INVALIDATED,
                        Severity.ERROR,
                        () -> "from " + Phrases.host(connection, anomaly.by()) + ", " + anomaly.detail())
                .on(connection)
                .frames(anomaly.frames())
                .ifChecked());
    }

    private void invalidationNotAgreed(Connection connection, Anomaly anomaly) {
        findings.raise(new Claim(
                        KeyRule.INVALIDATION_NOT_AGREED,
                        Severity.ERROR,
                        () -> Phrases.host(connection, anomaly.by()) + " sent a Send with Invalidate for "
                                + anomaly.detail() + ", which the private data had ruled out")
                .on(connection)
                .frames(anomaly.frames()));
    }
}
