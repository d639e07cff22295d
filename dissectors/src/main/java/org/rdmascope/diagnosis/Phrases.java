package org.rdmascope.diagnosis;

import java.util.Locale;
import org.rdmascope.analysis.Refused;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;

/** Parts of sentences that several checks need. */
public final class Phrases {
    private Phrases() {}

    public static Sentence request(Operation operation) {
        Sentence words = Sentence.of(operation.readyToReceive ? "the ready-to-receive {operation}" : "the {operation}")
                .text(operation.kind.word().toUpperCase(Locale.ROOT));
        if (operation.length != Operation.NONE) {
            words = words.and(" of {length}").count(operation.length, "byte");
        }
        if (operation.key != Operation.NONE) {
            words = words.and(" at {address} with key {key}")
                    .memoryAddress(operation.address)
                    .key(operation.key);
        }
        return words.and(" (frame {request_frame})").frame(operation.firstFrame);
    }

    /** Who refused what, and how. {@code peculiar} says what sets the request apart, and starts with its punctuation. */
    public static Claim refusal(Rule rule, Refused event, Sentence peculiar) {
        Refusal refusal = event.refusal();
        Operation request = refusal.request();
        Sentence words = Sentence.of("{responder} {}: {signal}, {reason}")
                .host(refusal.connection().end(refusal.by()).address)
                .clause(
                        request == null
                                ? Sentence.of("ended the connection")
                                : Sentence.of("refused ").and(request(request)))
                .text(refusal.signal())
                .text(refusal.reason())
                .and(peculiar);
        if (request != null ? request.kind.takesReadSlot() && !request.readyToReceive : event.readsInFlight() > 0) {
            words = words.and("; {reads} in flight, {limit}")
                    .count(event.readsInFlight(), "READ")
                    .text(event.limit().inWords());
        }
        return new Claim(rule, Severity.ERROR, words)
                .on(refusal.connection())
                .frames(
                        request == null || refusal.kind() != Refusal.Kind.ACCESS ? 0 : request.keyUse.frame(),
                        request == null ? 0 : request.firstFrame,
                        refusal.at().frame())
                .seenAs(refusal.applicationError());
    }
}
