package org.rdmascope.diagnosis.connection;

import org.rdmascope.analysis.Refused;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.rule.PathRule;
import org.rdmascope.transport.event.Refusal;

/** Fatal NAKs and Terminates other than access errors. */
public final class RefusalCheck implements Check {
    private final Findings findings;

    public RefusalCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        events.on(Refused.class, this::refused);
    }

    private void refused(Refused event) {
        if (event.refusal().kind() != Refusal.Kind.ACCESS) {
            findings.raise(Phrases.refusal(PathRule.REQUEST_REFUSED, event, Sentence.EMPTY));
        }
    }
}
