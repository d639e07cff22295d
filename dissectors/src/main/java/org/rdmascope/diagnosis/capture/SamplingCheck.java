package org.rdmascope.diagnosis.capture;

import org.rdmascope.analysis.Closed;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.transport.event.Connection;

/** A feed that holds one packet in many, whether it says so or not. */
public final class SamplingCheck implements Check {
    private final Findings findings;

    public SamplingCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        events.on(Closed.class, closed -> connection(closed.connection()));
    }

    private void connection(Connection connection) {
        long rate = connection.sampling();
        if (rate == 1) {
            return;
        }
        boolean stated = connection.samplingRate > 1;
        Claim claim = new Claim(
                        CaptureRule.CAPTURE_SAMPLED,
                        Severity.INFO,
                        Sentence.of(
                                        stated
                                                ? "sFlow sampled 1 packet in {rate}, so the flows' counts and rates are scaled estimates"
                                                : "the capture seems sampled, with about 1 packet in {rate}; the flows' counts and rates are those of the samples")
                                .number(rate))
                .on(connection)
                .alsoOnOthers()
                .variant(String.valueOf(stated))
                .frames(connection.start.frame());
        findings.raise(stated ? claim : claim.likely());
    }
}
