package org.rdmascope.diagnosis.taps;

import java.util.List;
import java.util.function.Supplier;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.path.HopWords;
import org.rdmascope.model.path.Numbering;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.model.path.PathsKnown;
import org.rdmascope.model.path.TapsResult;
import org.rdmascope.model.rule.TapRule;
import org.rdmascope.transport.event.Tick;

/** Where packets were lost or changed, if several taps saw them. */
public final class TapCheck implements Check {
    private final Ledger ledger;
    private final CaptureFacts capture;
    private final Ledger.Tally tally;

    public TapCheck(Ledger ledger, CaptureFacts capture, Supplier<List<PathHop>> troubledHops) {
        this.capture = capture;
        tally = ledger.follow(() -> troubledHops.get().forEach(this::hop));
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(Tick.class, tick -> tally.changed()).on(PathsKnown.class, paths -> {
            paths.hops().forEach(this::hop);
            unmatched(paths.taps());
        });
    }

    private void hop(PathHop hop) {
        Observation observed = Observation.during(hop.span()).between(hop.from(), hop.to());
        PathHop.Missing missing = hop.missing();
        if (missing.lost().any()) {
            Claim claim = claim(
                    TapRule.LOST_BETWEEN_TAPS,
                    Severity.WARNING,
                    hop,
                    HopWords.lost(hop, Numbering.CAPTURE),
                    missing.lost().count());
            ledger.settle(
                    observed.frames(missing.lost().framesInCapture()),
                    missing.afterLastFrame() || !hop.orderKnown() ? claim.likely() : claim);
        }
        // These rest on the endpoints' behaviour alone.
        if (hop.outside().before() > 0) {
            ledger.settle(
                    observed,
                    claim(
                                    TapRule.LOST_BEFORE_TAPS,
                                    Severity.WARNING,
                                    hop,
                                    HopWords.lostBefore(hop),
                                    hop.outside().before())
                            .likely());
        }
        if (hop.outside().after().any()) {
            ledger.settle(
                    observed.frames(hop.outside().after().framesInCapture()),
                    claim(
                                    TapRule.LOST_AFTER_TAPS,
                                    Severity.WARNING,
                                    hop,
                                    HopWords.lostAfter(hop, Numbering.CAPTURE),
                                    hop.outside().after().count())
                            .likely());
        }
        PathHop.Changes changes = hop.changes();
        if (changes.corrupted().any()) {
            ledger.settle(
                    observed.frames(changes.corrupted().framesInCapture()),
                    claim(
                            TapRule.CORRUPTED_BETWEEN_TAPS,
                            changes.isCorrupting() ? Severity.WARNING : Severity.INFO,
                            hop,
                            HopWords.corrupted(hop, Numbering.CAPTURE),
                            changes.corrupted().count()));
        }
        if (changes.reordered().any()) {
            ledger.settle(
                    observed.frames(changes.reordered().framesInCapture()),
                    claim(
                            TapRule.REORDERED_BETWEEN_TAPS,
                            changes.takenForLost() > 0 ? Severity.WARNING : Severity.INFO,
                            hop,
                            HopWords.reordered(hop, Numbering.CAPTURE),
                            changes.reordered().count()));
        }
        if (changes.dscp() != null) {
            ledger.settle(
                    observed,
                    claim(
                            TapRule.REMARKED_BETWEEN_TAPS,
                            Severity.INFO,
                            hop,
                            HopWords.remarked(hop, changes.dscp()),
                            changes.dscpChanged()));
        }
    }

    private static Claim claim(TapRule rule, Severity severity, PathHop hop, Sentence words, long packets) {
        return new Claim(rule, severity, words)
                .variant(hop.from() + " " + hop.to() + " " + hop.upstream())
                .times(packets);
    }

    private void unmatched(TapsResult taps) {
        TapsResult.Late late = taps.late();
        if (late != null) {
            ledger.settle(
                    Observation.during(capture.span()).frames(late.frame()),
                    new Claim(
                                    TapRule.TAPS_NOT_MATCHED,
                                    Severity.INFO,
                                    Sentence.of(
                                                    "copies came too late to be matched, the first at {tap} after {lag}; each packet is still analysed once")
                                            .text(late.tap())
                                            .nanos(Math.abs(late.nanos())))
                            .variant("late")
                            .times(late.count()));
        }
        if (taps.unfollowed() > 0) {
            ledger.settle(
                    Observation.during(capture.span()),
                    new Claim(
                                    TapRule.TAPS_NOT_MATCHED,
                                    Severity.INFO,
                                    Sentence.of(
                                            "a table of hosts or taps was full, so some packets were analysed without looking for their copies"))
                            .times(taps.unfollowed())
                            .undecided("some packets were analysed without looking for their copies at other taps"));
        }
    }
}
