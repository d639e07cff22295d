package org.rdmascope.diagnosis.capture;

import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.path.HopWords;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.model.path.PathsKnown;
import org.rdmascope.model.path.TapsResult;
import org.rdmascope.model.rule.TapRule;

/** Where packets were lost or changed, if several taps saw them. */
public final class TapCheck implements Check {
    private final Findings findings;

    public TapCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        events.on(PathsKnown.class, paths -> {
            paths.hops().forEach(this::hop);
            unmatched(paths.taps());
        });
    }

    private void hop(PathHop hop) {
        PathHop.Missing missing = hop.missing();
        if (missing.lost().any()) {
            Claim claim = claim(
                            TapRule.LOST_BETWEEN_TAPS,
                            Severity.WARNING,
                            hop,
                            HopWords.lost(hop),
                            missing.lost().count())
                    .frames(missing.lost().framesInCapture());
            findings.raise(missing.afterLastFrame() || !hop.orderKnown() ? claim.likely() : claim);
        }
        // These rest on the endpoints' behaviour alone.
        if (hop.outside().before() > 0) {
            findings.raise(claim(
                            TapRule.LOST_BEFORE_TAPS,
                            Severity.WARNING,
                            hop,
                            HopWords.lostBefore(hop),
                            hop.outside().before())
                    .likely());
        }
        if (hop.outside().after().any()) {
            findings.raise(claim(
                            TapRule.LOST_AFTER_TAPS,
                            Severity.WARNING,
                            hop,
                            HopWords.lostAfter(hop),
                            hop.outside().after().count())
                    .frames(hop.outside().after().framesInCapture())
                    .likely());
        }
        PathHop.Changes changes = hop.changes();
        if (changes.corrupted().any()) {
            findings.raise(claim(
                            TapRule.CORRUPTED_BETWEEN_TAPS,
                            changes.isCorrupting() ? Severity.WARNING : Severity.INFO,
                            hop,
                            HopWords.corrupted(hop),
                            changes.corrupted().count())
                    .frames(changes.corrupted().framesInCapture()));
        }
        if (changes.reordered().any()) {
            findings.raise(claim(
                            TapRule.REORDERED_BETWEEN_TAPS,
                            changes.takenForLost() > 0 ? Severity.WARNING : Severity.INFO,
                            hop,
                            HopWords.reordered(hop),
                            changes.reordered().count())
                    .frames(changes.reordered().framesInCapture()));
        }
        if (changes.dscp() != null) {
            findings.raise(claim(
                    TapRule.REMARKED_BETWEEN_TAPS,
                    Severity.INFO,
                    hop,
                    HopWords.remarked(hop, changes.dscp()),
                    changes.dscpChanged()));
        }
    }

    private static Claim claim(TapRule rule, Severity severity, PathHop hop, Sentence words, long packets) {
        return new Claim(rule, severity, words)
                .between(hop.from(), hop.to())
                .variant(hop.from() + " " + hop.to() + " " + hop.upstream())
                .times(packets);
    }

    private void unmatched(TapsResult taps) {
        TapsResult.Late late = taps.late();
        if (late != null) {
            findings.raise(new Claim(
                            TapRule.TAPS_NOT_MATCHED,
                            Severity.INFO,
                            Sentence.of(
                                            "copies came too late to be matched, the first at {tap} after {lag}; each packet is still analysed once")
                                    .text(late.tap())
                                    .nanos(Math.abs(late.nanos())))
                    .variant("late")
                    .times(late.count())
                    .frames(late.frame()));
        }
        if (taps.unfollowed() > 0) {
            findings.raise(new Claim(
                            TapRule.TAPS_NOT_MATCHED,
                            Severity.INFO,
                            Sentence.of(
                                    "a table of hosts or taps was full, so some packets were analysed without looking for their copies"))
                    .times(taps.unfollowed()));
        }
    }
}
