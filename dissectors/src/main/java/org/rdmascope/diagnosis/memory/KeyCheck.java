package org.rdmascope.diagnosis.memory;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Irregular;
import org.rdmascope.analysis.Noticed;
import org.rdmascope.analysis.Refused;
import org.rdmascope.analysis.ReusedSink;
import org.rdmascope.analysis.SharedKey;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.model.rule.KeyRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Holes;
import org.rdmascope.transport.event.KeyUse;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;

/** Refused accesses, and misuses of memory keys that the wire shows. */
public final class KeyCheck implements Check {
    private final Ledger ledger;

    public KeyCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(Refused.class, this::refused)
                .on(Irregular.class, event -> operation(event.operation()))
                .on(SharedKey.class, this::shared)
                .on(ReusedSink.class, this::sinkReused)
                .on(Noticed.class, event -> {
                    switch (event.anomaly().kind()) {
                        case WRONG_KEY_INVALIDATED -> wrongKeyInvalidated(event.connection(), event.anomaly());
                        case INVALIDATION_NOT_AGREED -> invalidationNotAgreed(event.connection(), event.anomaly());
                        default -> {}
                    }
                });
    }

    private void refused(Refused event) {
        if (event.refusal().kind() == Refusal.Kind.ACCESS) {
            ledger.settle(Refusals.observed(event.refusal()), explain(event));
        }
    }

    private static Settlement explain(Refused event) {
        Refusal refusal = event.refusal();
        Operation request = refusal.request();
        if (request != null && request.readyToReceive) {
            return Refusals.claim(
                            KeyRule.REMOTE_ACCESS_ERROR,
                            event,
                            Sentence.of("; an empty request touches no memory, and its key should not be checked"))
                    .advice(
                            "The two stacks disagree about the ready-to-receive message. Have them agree on another kind of it, or turn peer-to-peer mode off.");
        }
        Claim refused = Refusals.claim(
                KeyRule.REMOTE_ACCESS_ERROR,
                event,
                request == null || request.key == Operation.NONE
                        ? Sentence.EMPTY
                        : Sentence.of("; ").and(history(request)));
        Rule misuse = request == null ? null : misuse(request.keyUse);
        return misuse == null || request == null
                ? refused
                : new Settlement.CauseAndEffect(
                        claim(
                                        misuse,
                                        Severity.ERROR,
                                        request,
                                        Sentence.of("; confirmed by {signal}").text(refusal.signal()))
                                .seenAs(refusal.applicationError()),
                        refused);
    }

    private static Sentence history(Operation request) {
        KeyUse use = request.keyUse;
        Sentence window = Sentence.of("{window} at {window_address} advertised in frame {advertised_in}")
                .count(use.length(), "byte")
                .memoryAddress(use.address())
                .frame(use.frame());
        return switch (use.verdict()) {
            case NO_HISTORY ->
                Sentence.of("the capture shows neither an advertisement of this key nor a request that worked with it");
            case WORKED_BEFORE, WORKED_OTHERWISE ->
                Sentence.of("the key worked in frame {worked_in}, and is valid as far as the wire shows; ")
                        .frame(use.frame())
                        .and(difference(request));
            case KNOWN_ELSEWHERE ->
                Sentence.of(
                                "the key was in use on another connection (frame {used_in}) and never on this one, whose QP may be in another protection domain")
                        .frame(use.frame());
            case HIDDEN -> Sentence.of("the capture lacks part of this key's history");
            case VALID ->
                Sentence.of("it lies within the {}, and is valid as far as the wire shows")
                        .clause(window);
            case AFTER_INVALIDATE ->
                Sentence.of("the key had been invalidated in frame {invalidated_in}")
                        .frame(use.frame());
            case AFTER_COMPLETION ->
                Sentence.of("the key's command had completed in frame {completed_in}")
                        .frame(use.frame());
            case STALE_TAG ->
                Sentence.of("the key's index had been advertised with a new tag in frame {advertised_in}")
                        .frame(use.frame());
            case OUT_OF_BOUNDS -> Sentence.of("it lies outside the ").and(window);
            case WRONG_DIRECTION ->
                Sentence.of("it goes against the direction of the ").and(window);
        };
    }

    /** What sets a refused request apart from those that worked. */
    private static Sentence difference(Operation request) {
        KeyUse use = request.keyUse;
        long offset = request.address - use.address();
        boolean inside =
                Long.compareUnsigned(offset, use.length()) <= 0 && Math.max(1, request.length) <= use.length() - offset;
        if (!inside) {
            return Sentence.of("it reaches outside the {window} at {window_address} that had been accessed")
                    .count(use.length(), "byte")
                    .memoryAddress(use.address());
        }
        return use.verdict() == KeyUse.Verdict.WORKED_OTHERWISE
                ? Sentence.of("no {right} had worked with it, so the region may lack that right")
                        .text(request.kind.word().toUpperCase(Locale.ROOT))
                : Sentence.of("this range and kind had worked, so its owner may have deregistered or invalidated it");
    }

    private static @Nullable Rule misuse(KeyUse use) {
        return switch (use.verdict()) {
            case AFTER_INVALIDATE -> KeyRule.KEY_USED_AFTER_INVALIDATE;
            case AFTER_COMPLETION -> KeyRule.KEY_USED_AFTER_COMPLETION;
            case STALE_TAG -> KeyRule.KEY_STALE_TAG;
            case OUT_OF_BOUNDS -> KeyRule.KEY_OUT_OF_BOUNDS;
            case WRONG_DIRECTION -> KeyRule.KEY_WRONG_DIRECTION;
            case NO_HISTORY, WORKED_BEFORE, WORKED_OTHERWISE, KNOWN_ELSEWHERE, HIDDEN, VALID -> null;
        };
    }

    private static Claim claim(Rule rule, Severity severity, Operation request, Sentence outcome) {
        return new Claim(
                rule,
                severity,
                Sentence.of("{requester} sent {}, but {}{}")
                        .host(request.connection.end(request.from).address)
                        .clause(Phrases.request(request))
                        .clause(history(request))
                        .clause(outcome));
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
        Connection connection = operation.connection;
        Claim claim = claim(
                        misuse,
                        refuted ? Severity.INFO : Severity.WARNING,
                        operation,
                        Sentence.of(
                                carriedOut
                                        ? "; suspected only, as the responder did not object"
                                        : "; suspected, as no answer was seen"))
                .likely();
        ledger.settleAfter(
                Holes.SHOW_WITHIN,
                Observation.during(operation.firstTime, operation.lastTime)
                        .on(connection)
                        .frames(operation.keyUse.frame(), operation.firstFrame),
                () -> connection.setup == Setup.INFERRED
                                || connection.mayLack(operation.from.peer(), operation.keyUse.frame())
                        ? new Settlement.Benign("uses of a key whose advertisement the capture may lack")
                        : claim);
    }

    private void shared(SharedKey event) {
        ChainResult chain = event.chain();
        ledger.settle(
                Observation.during(event.connection().start.time(), event.connection().lastTime)
                        .on(event.connection())
                        .frames(chain.firstFrame()),
                new Claim(
                        KeyRule.KEY_SHARED,
                        Severity.INFO,
                        Sentence.of("{owner} advertised key {key} in {commands}")
                                .host(chain.owner())
                                .key(chain.key())
                                .count(chain.commands(), "command")));
    }

    private void sinkReused(ReusedSink reuse) {
        Operation read = reuse.read();
        Address reader = read.connection.end(read.from).address;
        ledger.settle(
                Observation.at(read.dataEnd()).on(read.connection).frames(reuse.firstUsedIn(), read.firstFrame),
                read.connection.mayLack(read.from, reuse.firstUsedIn())
                        ? new Settlement.Benign("READ sinks whose registrations the capture may hide")
                        : new Claim(
                                        KeyRule.READ_SINK_REUSED,
                                        Severity.INFO,
                                        Sentence.of(
                                                        "{reader} read into STag {key} again (frame {frame}), with no new registration since frame {first_frame}")
                                                .host(reader)
                                                .key(read.sinkKey())
                                                .frame(read.firstFrame)
                                                .frame(reuse.firstUsedIn()))
                                .alsoOnOthers()
                                .variant(reader.toString()));
    }

    private void wrongKeyInvalidated(Connection connection, Anomaly anomaly) {
        Claim claim = new Claim(
                        KeyRule.WRONG_KEY_INVALIDATED,
                        Severity.ERROR,
                        Sentence.of("from {sender}, {detail}")
                                .host(connection.end(anomaly.by()).address)
                                .text(anomaly.detail()))
                .breaks(Breach.WRONG_KEY_INVALIDATED, connection.end(anomaly.by()).address);
        long sent = anomaly.frames().get(0);
        ledger.settleAfter(
                Holes.SHOW_WITHIN,
                Observation.during(TimeSpan.at(connection.lastTime))
                        .on(connection)
                        .frames(anomaly.frames()),
                () -> connection.end(anomaly.by().peer()).holes().wasCutSince(sent)
                                || (connection.mayLack(Side.ACTIVE, sent) && connection.mayLack(Side.PASSIVE, sent))
                        ? new Settlement.Benign("invalidations of keys whose command the capture lacks, or cuts short")
                        : claim);
    }

    private void invalidationNotAgreed(Connection connection, Anomaly anomaly) {
        ledger.settle(
                Observation.during(TimeSpan.at(connection.lastTime))
                        .on(connection)
                        .frames(anomaly.frames()),
                new Claim(
                                KeyRule.INVALIDATION_NOT_AGREED,
                                Severity.ERROR,
                                Sentence.of(
                                                "{sender} sent a Send with Invalidate for {key}, which the private data had ruled out")
                                        .host(connection.end(anomaly.by()).address)
                                        .text(anomaly.detail()))
                        .breaks(Breach.INVALIDATION_NOT_AGREED, connection.end(anomaly.by()).address)
                        .marking(
                                connection.transport.isByteStream()
                                        ? "iwarp_rdma.opcode"
                                        : Breach.INVALIDATION_NOT_AGREED.field));
    }
}
