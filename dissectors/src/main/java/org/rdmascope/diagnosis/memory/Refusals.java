package org.rdmascope.diagnosis.memory;

import org.rdmascope.analysis.Refused;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.diagnosis.contrast.Trial;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;

/** What every refused request is told with, whatever its cause. */
final class Refusals {
    private Refusals() {}

    static Observation observed(Refusal refusal) {
        Operation request = refusal.request();
        return Observation.during(
                        request == null ? refusal.at().time() : request.firstTime,
                        refusal.at().time())
                .on(refusal.connection())
                .frames(
                        request == null || refusal.kind() != Refusal.Kind.ACCESS ? 0 : request.keyUse.frame(),
                        request == null ? 0 : request.firstFrame,
                        refusal.at().frame());
    }

    /** Who refused what, and how. {@code peculiar} says what sets the request apart, and starts with its punctuation. */
    static Claim claim(Rule rule, Refused event, Sentence peculiar) {
        Refusal refusal = event.refusal();
        Operation request = refusal.request();
        Sentence words = Sentence.of("{responder} {}: {signal}, {reason}")
                .host(refusal.connection().end(refusal.by()).address)
                .clause(
                        request == null
                                ? Sentence.of("ended the connection")
                                : Sentence.of("refused ").and(Phrases.request(request)))
                .text(refusal.signal())
                .text(refusal.reason())
                .and(peculiar);
        if (request != null ? request.kind.takesReadSlot() && !request.readyToReceive : event.readsInFlight() > 0) {
            words = words.and("; {reads} in flight, {limit}")
                    .count(event.readsInFlight(), "READ")
                    .text(event.limit().inWords());
        }
        Claim claim = new Claim(rule, Severity.ERROR, words).seenAs(refusal.applicationError());
        return request == null ? claim : claim.of(Trial.of(request));
    }
}
