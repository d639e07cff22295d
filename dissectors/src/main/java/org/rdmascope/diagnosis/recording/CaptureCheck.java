package org.rdmascope.diagnosis.recording;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.hosts.EmptyCapture;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.packet.decode.Discard;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.UltraEthernetPacket;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.budget.Budgets;
import org.rdmascope.transport.event.RefusedConnect;
import org.rdmascope.transport.event.Tick;

/** Defects of the capture as a whole, kept apart from faults of the network. */
public final class CaptureCheck implements Check {
    private final Ledger ledger;
    private final CaptureFacts capture;
    private final Budgets budgets;
    private final Ledger.Tally tally;
    private final Function<CaptureFacts, Optional<String>> adviceOnTcp;
    private final EmptyCapture empty = new EmptyCapture();
    private FrameCount refused = FrameCount.NONE;

    /** Whether another finding tells of traffic that is no RDMA frame, so that the capture is not empty. */
    private boolean hasOtherEvidence;

    public CaptureCheck(
            Ledger ledger,
            CaptureFacts capture,
            Budgets budgets,
            Function<CaptureFacts, Optional<String>> adviceOnTcp) {
        this.adviceOnTcp = adviceOnTcp;
        this.capture = capture;
        tally = ledger.follow(this::tellDefects);
        this.ledger = ledger;
        this.budgets = budgets;
    }

    @Override
    public void watch(Bus events) {
        empty.watch(events);
        events.on(
                        RefusedConnect.class,
                        event -> refused = refused.and(event.reset().moment()))
                .on(UltraEthernetPacket.class, packet -> hasOtherEvidence = true)
                .on(Discard.class, drop -> hasOtherEvidence |= drop.tcpSource == Packet.ABSENT)
                .on(Tick.class, tick -> tally.changed())
                .on(CaptureEnded.class, ended -> finish());
    }

    private void finish() {
        Observation whole = Observation.during(capture.span());
        if (capture.damage != null) {
            ledger.settle(
                    Observation.during(TimeSpan.at(capture.lastTime)),
                    new Claim(
                                    CaptureRule.CAPTURE_DAMAGED,
                                    Severity.INFO,
                                    Sentence.of("{damage}").text(capture.damage))
                            .undecided("the file is damaged, and only what comes before the damage was read"));
        }
        if (capture.rdmaFrames == 0 && !hasOtherEvidence && (capture.frames > 0 || capture.damage == null)) {
            Sentence words =
                    Sentence.of("no InfiniBand, RoCE or iWARP in {frames}").count(capture.frames, "frame");
            if (refused.any()) {
                words = words.and("; {connects} drew a reset, which is also how iWARP fails when nothing listens")
                        .count(refused.count(), "TCP connect");
            }
            ledger.settle(
                    whole.frames(refused.first()),
                    new Claim(CaptureRule.NO_RDMA, Severity.INFO, words)
                            .advice(empty.advice(capture, adviceOnTcp.apply(capture))));
        }
        long drops = capture.drops.orElse(0);
        if (drops > 0) {
            ledger.settle(
                    whole,
                    new Claim(
                                    CaptureRule.CAPTURE_LOSS,
                                    Severity.INFO,
                                    Sentence.of("the capturing program counted {drops}")
                                            .count(drops, "dropped packet"))
                            .times(drops));
        }
        tellDefects();
    }

    private void tellDefects() {
        note(
                CaptureRule.CAPTURE_TRUNCATED,
                capture.cut,
                () -> Sentence.of("RDMA packets are cut to at most {longest}").count(capture.longestCut, "byte"),
                null);
        note(
                CaptureRule.CAPTURE_TIME_BACKWARDS,
                capture.backwards,
                () -> Sentence.of("frames are stamped earlier than the frame before"),
                null);
        note(
                CaptureRule.MALFORMED_PACKET,
                capture.malformed,
                () -> Sentence.of("packets contradict their own length fields"),
                "some packets are malformed, and could not be read");
        note(
                CaptureRule.INTERNAL_ERROR,
                capture.bugs,
                () -> Sentence.of("a bug in rdmascope: {failure}").text(capture.firstBug),
                "rdmascope failed on some packets");
        for (Budget budget : budgets.all()) {
            note(
                    CaptureRule.ANALYSIS_LIMIT,
                    budget.reached(),
                    budget::reason,
                    "a limit of rdmascope was reached, so not all was analysed");
        }
    }

    /** {@code doubt} is null if the defect leaves the verdict as it is. */
    private void note(Rule rule, FrameCount frames, Supplier<Sentence> summary, @Nullable String doubt) {
        if (frames.any()) {
            Sentence words = summary.get();
            Claim claim = new Claim(rule, Severity.INFO, words)
                    .variant(rule == CaptureRule.ANALYSIS_LIMIT ? words.words() : words.template())
                    .times(frames.count());
            ledger.settle(Observation.of(frames), doubt == null ? claim : claim.undecided(doubt));
        }
    }
}
