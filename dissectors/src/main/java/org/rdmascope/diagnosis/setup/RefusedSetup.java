package org.rdmascope.diagnosis.setup;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Surroundings;
import org.rdmascope.model.Address;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Rejection;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.model.rule.Symptom;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.wire.gen.Codes.CmRejectReason;

/**
 * A set-up that was refused, with what came of it.
 *
 * @param claim what it amounts to if nothing made up for it
 * @param attempt null if TCP itself was refused
 * @param offered the private data of its request, if that was captured
 * @param isFirst whether the client had not been refused by that listener before
 * @param accepted the connections between the two hosts that were accepted at about that time
 */
public record RefusedSetup(
        Claim claim,
        Address client,
        Listener listener,
        Moment at,
        @Nullable Connection attempt,
        @Nullable String offered,
        boolean isFirst,
        List<Accepted> accepted,
        Surroundings around) {
    /** A program that tries again by itself does so within this. */
    static final long PROMPT_NANOS = 1_000_000_000;

    /** {@code offered} is the private data of its request. */
    record Accepted(Connection connection, @Nullable String offered) {}

    boolean hasReason(int code) {
        Rejection rejection = attempt == null ? null : attempt.rejection;
        return rejection != null && rejection.stage() == Rejection.Stage.CM && rejection.code() == code;
    }

    boolean foundNoListener() {
        return attempt == null || hasReason(CmRejectReason.INVALID_SERVICE_ID_NO_LISTENER);
    }

    /** Those that the client began right after the refusal. */
    Stream<Accepted> nextTries() {
        return accepted.stream()
                .filter(next -> next.connection.active.address.equals(client)
                        && next.connection.start.frame() > at.frame()
                        && next.connection.start.time() - at.time() <= PROMPT_NANOS);
    }

    /** The refusal as a note, with what made up for it. */
    Claim excused(Sentence sequel) {
        return new Claim(
                        SetupRule.CONNECT_REJECTED,
                        Severity.INFO,
                        claim.sentence().and("; ").and(sequel))
                .alsoOnOthers()
                .is(Symptom.HOST_BEHAVIOUR)
                .variant(client + " " + listener + sequel.template())
                .advice("Nothing, if the connection that was made is the one that the program wanted.");
    }
}
