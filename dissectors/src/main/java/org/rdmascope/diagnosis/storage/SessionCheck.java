package org.rdmascope.diagnosis.storage;

import org.rdmascope.analysis.sessions.Trouble;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.ChangeRule;
import org.rdmascope.model.rule.SessionRule;
import org.rdmascope.model.rule.Symptom;

/** Storage sessions that were interrupted, or that could do no I/O. One target's like troubles fold into one finding. */
public final class SessionCheck implements Check {
    private final Ledger ledger;

    public SessionCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(Trouble.class, this::trouble);
    }

    private void trouble(Trouble trouble) {
        Claim claim = claim(trouble)
                .alsoOnOthers()
                .variant(trouble.target() + " " + trouble.variant())
                .cost(new Cost(trouble.nanos(), 0, 0));
        ledger.settle(
                Observation.during(trouble.span()).on(trouble.connection()).frames(trouble.frames()),
                trouble.kind() == Trouble.Kind.MAYBE_ORDERLY
                        ? claim.undecided("a target hung up, and the capture may lack the logout before it")
                        : claim);
    }

    private static Claim claim(Trouble trouble) {
        Sentence words = trouble.sentence();
        return switch (trouble.kind()) {
            case TARGET_HUNG_UP -> new Claim(SessionRule.TARGET_DISCONNECTED, Severity.WARNING, words);

            case MAYBE_ORDERLY -> new Claim(SessionRule.TARGET_DISCONNECTED, Severity.INFO, words).likely();
            case TARGET_GONE ->
                new Claim(SessionRule.TARGET_DISCONNECTED, Severity.ERROR, words)
                        .seenAs("I/O that hangs, and fails once the initiator stops reconnecting");
            case TARGET_RESTARTED -> new Claim(SessionRule.TARGET_RESTARTED, Severity.WARNING, words).likely();
            case STATE_DROPPED -> new Claim(ChangeRule.STATE_DROPPED, Severity.WARNING, words);
            case KEEP_ALIVE_EXPIRED -> new Claim(SessionRule.KEEP_ALIVE_EXPIRED, Severity.WARNING, words).likely();
            case TIMED_OUT -> new Claim(SessionRule.SESSION_INTERRUPTED, Severity.WARNING, words).is(Symptom.TIME_OUT);
            case LOOPING ->
                new Claim(SessionRule.SESSION_INTERRUPTED, Severity.WARNING, words)
                        .is(Symptom.HOST_BEHAVIOUR)
                        .advice(
                                "The initiator answers that status by reconnecting, which does not mend it. Look up the status, and read the target's log.");
            case TRANSPORT_FAILED -> new Claim(SessionRule.SESSION_INTERRUPTED, Severity.WARNING, words);
            case RESET -> new Claim(SessionRule.SESSION_INTERRUPTED, Severity.INFO, words);
            case PATH_INACCESSIBLE -> new Claim(SessionRule.PATH_INACCESSIBLE, Severity.WARNING, words);
            case BUSY -> new Claim(SessionRule.TARGET_BUSY, Severity.WARNING, words);
            case ALERT -> new Claim(SessionRule.TARGET_ALERT, Severity.WARNING, words);
        };
    }
}
