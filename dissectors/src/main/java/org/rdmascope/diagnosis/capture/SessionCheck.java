package org.rdmascope.diagnosis.capture;

import org.rdmascope.analysis.sessions.Trouble;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Ending;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.model.rule.PathRule;
import org.rdmascope.model.rule.SessionRule;

/** Storage sessions that were interrupted, or that could do no I/O. One target's like troubles fold into one finding. */
public final class SessionCheck implements Check {
    private final Findings findings;

    public SessionCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        events.on(
                Trouble.class,
                trouble -> findings.raise(claim(trouble)
                        .on(trouble.connection())
                        .alsoOnOthers()
                        .variant(trouble.target() + " " + trouble.variant())
                        .frames(trouble.frames())
                        .cost(new Cost(trouble.nanos(), 0, 0))));
    }

    private static Claim claim(Trouble trouble) {
        Sentence words = trouble.sentence();
        return switch (trouble.kind()) {
            case TARGET_HUNG_UP -> {
                Claim claim = new Claim(SessionRule.TARGET_DISCONNECTED, Severity.WARNING, words);
                Ending ending = trouble.connection().ending;
                yield ending != null && ending.abortedWork() ? claim.causedBy(PathRule.CONNECTION_RESET) : claim;
            }
            case MAYBE_ORDERLY -> new Claim(SessionRule.TARGET_DISCONNECTED, Severity.INFO, words).likely();
            case TARGET_GONE ->
                new Claim(SessionRule.TARGET_DISCONNECTED, Severity.ERROR, words)
                        .seenAs("I/O that hangs, and fails once the initiator stops reconnecting");
            case TARGET_RESTARTED -> new Claim(SessionRule.TARGET_RESTARTED, Severity.WARNING, words).likely();
            case KEEP_ALIVE_EXPIRED -> new Claim(SessionRule.KEEP_ALIVE_EXPIRED, Severity.WARNING, words).likely();
            case TIMED_OUT ->
                new Claim(SessionRule.SESSION_INTERRUPTED, Severity.WARNING, words)
                        .causedBy(CommandRule.COMMAND_INCOMPLETE);
            case TRANSPORT_FAILED -> new Claim(SessionRule.SESSION_INTERRUPTED, Severity.WARNING, words);
            case RESET -> new Claim(SessionRule.SESSION_INTERRUPTED, Severity.INFO, words);
            case PATH_INACCESSIBLE -> new Claim(SessionRule.PATH_INACCESSIBLE, Severity.WARNING, words);
            case BUSY -> new Claim(SessionRule.TARGET_BUSY, Severity.WARNING, words);
            case ALERT -> new Claim(SessionRule.TARGET_ALERT, Severity.WARNING, words);
        };
    }
}
