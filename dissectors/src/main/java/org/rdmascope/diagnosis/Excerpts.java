package org.rdmascope.diagnosis;

import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.model.rule.Symptom;

/** Keeps an excerpt, and the hosts in it, from being blamed for what it leaves out. */
final class Excerpts {
    static final String UNCHECKED = "the file is an excerpt, and what it leaves out was not checked";

    private Excerpts() {}

    static Settlement excuse(CaptureFacts capture, Observation observed, Settlement settlement) {
        Settlement told = settlement instanceof Settlement.Undecided open ? open.note() : settlement;
        if (!capture.isExcerpt() || !(told instanceof Claim claim)) {
            return settlement;
        }
        if ((claim.symptom == Symptom.MISSING_PACKETS || claim.rule == CaptureRule.CAPTURE_SAMPLED)
                && observed.connection() != null
                && capture.leavesOut(observed.span().from())) {
            return new Settlement.Benign("gaps where an excerpt leaves packets out");
        }
        boolean restsOnSilence = claim.symptom == Symptom.SILENCE
                || claim.symptom == Symptom.BLOCKED
                || (claim.symptom == Symptom.NO_CONNECTION && claim.rule != SetupRule.CONNECT_REJECTED);
        return restsOnSilence
                        && told == settlement
                        && observed.connection() != null
                        && capture.cutShort.get(observed.connection())
                ? claim.unless("the excerpt leaves out what followed")
                : settlement;
    }
}
