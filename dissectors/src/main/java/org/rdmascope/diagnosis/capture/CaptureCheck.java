package org.rdmascope.diagnosis.capture;

import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.diagnosis.hosts.EmptyCapture;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.packet.decode.Discard;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.UltraEthernetPacket;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.budget.Budgets;
import org.rdmascope.transport.event.RefusedConnect;

/** Defects of the capture as a whole, kept apart from faults of the network. */
public final class CaptureCheck implements Check {
    private final Findings findings;
    private final Budgets budgets;
    private final EmptyCapture empty = new EmptyCapture();
    private FrameCount refused = FrameCount.NONE;

    /** Whether another finding tells of traffic that is no RDMA frame, so that the capture is not empty. */
    private boolean hasOtherEvidence;

    public CaptureCheck(Findings findings, Budgets budgets) {
        this.findings = findings;
        this.budgets = budgets;
    }

    @Override
    public void watch(Bus events) {
        empty.watch(events);
        events.on(RefusedConnect.class, event -> refused = refused.and(event.reset().frame))
                .on(UltraEthernetPacket.class, packet -> hasOtherEvidence = true)
                .on(Discard.class, drop -> hasOtherEvidence |= drop.tcpSource == Packet.ABSENT)
                .on(CaptureEnded.class, ended -> finish(ended.capture()));
    }

    private void finish(CaptureFacts capture) {
        if (capture.damage != null) {
            findings.raise(new Claim(
                    CaptureRule.CAPTURE_DAMAGED,
                    Severity.INFO,
                    Sentence.of("{damage}").text(capture.damage)));
        }
        if (capture.rdmaFrames == 0 && !hasOtherEvidence && (capture.frames > 0 || capture.damage == null)) {
            Sentence words =
                    Sentence.of("no InfiniBand, RoCE or iWARP in {frames}").count(capture.frames, "frame");
            if (refused.any()) {
                words = words.and("; {connects} drew a reset, which is also how iWARP fails when nothing listens")
                        .count(refused.count(), "TCP connect");
            }
            findings.raise(new Claim(CaptureRule.NO_RDMA, Severity.INFO, words)
                    .frames(refused.first())
                    .advice(empty.advice(capture)));
        }
        long drops = capture.drops.orElse(0);
        if (drops > 0) {
            findings.raise(new Claim(
                            CaptureRule.CAPTURE_LOSS,
                            Severity.INFO,
                            Sentence.of("the capturing program counted {drops}").count(drops, "dropped packet"))
                    .times(drops));
        }
        whole(
                CaptureRule.CAPTURE_TRUNCATED,
                Severity.INFO,
                capture.cut,
                Sentence.of("RDMA packets are cut to at most {longest}").count(capture.longestCut, "byte"));
        whole(
                CaptureRule.CAPTURE_TIME_BACKWARDS,
                Severity.INFO,
                capture.backwards,
                Sentence.of("frames are stamped earlier than the frame before"));
        whole(
                CaptureRule.MALFORMED_PACKET,
                Severity.INFO,
                capture.malformed,
                Sentence.of("packets contradict their own length fields"));
        whole(
                CaptureRule.INTERNAL_ERROR,
                Severity.WARNING,
                capture.bugs,
                Sentence.of("a bug in rdmascope: {failure}").text(capture.firstBug));
        for (Budget budget : budgets.all()) {
            if (budget.reached().any()) {
                findings.raise(new Claim(CaptureRule.ANALYSIS_LIMIT, Severity.INFO, budget.reason())
                        .variant(budget.what())
                        .tally(budget.reached()));
            }
        }
    }

    private void whole(Rule rule, Severity severity, FrameCount tally, Sentence summary) {
        if (tally.any()) {
            findings.raise(new Claim(rule, severity, summary)
                    .variant(summary.template())
                    .tally(tally));
        }
    }
}
