package org.rdmascope.diagnosis.fabric;

import org.rdmascope.analysis.flows.FlowWindow;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.flow.FlowCounts;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.StrayNotification;

/** ECN marks, CNPs and trimmed packets. */
final class CongestionCheck implements Check {
    /** With fewer marks, the one CNP that they drew may have been missed. */
    private static final int UNANSWERED_MARKS = 10;

    private final Ledger ledger;
    private FrameCount strays = FrameCount.NONE;

    CongestionCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(FlowWindow.class, this::flow)
                .on(
                        StrayNotification.class,
                        stray -> strays = strays.and(stray.cnp().moment()))
                .on(FlowWindow.Ended.class, ended -> tellStrays());
    }

    private void flow(FlowWindow flow) {
        FrameCount marks = flow.congestion().marks();
        FrameCount cnps = flow.congestion().cnps();
        if (marks.any() || cnps.any()) {
            ledger.settle(
                    Observation.of(marks.plus(cnps))
                            .on(flow.connection())
                            .frames(marks.first(), cnps.first(), marks.last(), cnps.last()),
                    (marks.any() ? marked(flow) : notified(flow))
                            .variant(flow.sender().name())
                            .times(Math.max(marks.count(), cnps.count())));
        }
        FrameCount trimmed = flow.congestion().trimmed();
        if (trimmed.any()) {
            Sentence words = Sentence.of(
                            "a congested switch trimmed {trimmed} of {packets} from {sender} to {receiver}")
                    .number(flow.result().counts().trimmedPackets())
                    .count(flow.result().counts().dataPackets(), "packet")
                    .host(flow.from())
                    .host(flow.to());
            ledger.settle(
                    Observation.of(trimmed).on(flow.connection()),
                    new Claim(FabricRule.PACKETS_TRIMMED, Severity.WARNING, about(flow, words))
                            .variant(flow.sender().name())
                            .times(trimmed.count())
                            .likely());
        }
    }

    private static Sentence about(FlowWindow flow, Sentence words) {
        return flow.result().counts().estimated() ? words.and(" (estimated from samples)") : words;
    }

    private static Claim marked(FlowWindow flow) {
        Connection connection = flow.connection();
        FlowCounts counts = flow.result().counts();
        Sentence words = about(
                flow,
                Sentence.of("{marks} of {packets} from {sender} were marked as congested")
                        .number(counts.marks())
                        .count(counts.packets(), "packet")
                        .host(flow.from()));
        if (counts.cnps() > 0) {
            return new Claim(
                    FabricRule.CONGESTION,
                    Severity.INFO,
                    words.and(", and {receiver} sent {cnps}").host(flow.to()).count(counts.cnps(), "CNP"));
        }
        // Adapters pace their CNPs for each port or address, and not for each queue pair.
        if (flow.congestion().receiverSentCnps()) {
            return new Claim(
                    FabricRule.CONGESTION,
                    Severity.INFO,
                    words.and(", and {receiver} sent CNPs only for other queue pairs")
                            .host(flow.to()));
        }
        if (!connection.transport.hasCnps() || !connection.bothDirectionsSeen() || counts.estimated()) {
            return new Claim(FabricRule.CONGESTION, Severity.INFO, words);
        }
        boolean sure = connection.transport.requiresCnps()
                && counts.marks() >= UNANSWERED_MARKS
                && connection.isWholeDuring(flow.congestion().marks().span());
        return new Claim(
                FabricRule.CE_WITHOUT_CNP,
                sure ? Severity.WARNING : Severity.INFO,
                words.and(", and {receiver} sent no CNP").host(flow.to()));
    }

    private static Claim notified(FlowWindow flow) {
        FlowWindow.Congestion seen = flow.congestion();
        Sentence words = about(
                flow,
                Sentence.of("{receiver} sent {cnps} to {sender}")
                        .host(flow.to())
                        .count(flow.result().counts().cnps(), "CNP")
                        .host(flow.from()));
        if (seen.cnpsWithNaks() == seen.cnps().count()) {
            return new Claim(FabricRule.CNP_WITH_NAK, Severity.INFO, words.and(", each together with a NAK"));
        }
        if (seen.cnpsWithNaks() > 0) {
            words = words.and(", {with_naks} of them together with a NAK").number(seen.cnpsWithNaks());
        }
        return seen.receiverGotMarks()
                ? new Claim(
                        FabricRule.CONGESTION,
                        Severity.INFO,
                        words.and(", and got marked packets only on other queue pairs"))
                : new Claim(
                        FabricRule.CNP_WITHOUT_CE,
                        Severity.INFO,
                        words.and(", and no packet in the capture is marked on its way there"));
    }

    private void tellStrays() {
        if (strays.any()) {
            Sentence words = Sentence.of("{cnps} for queue pairs with no other traffic in the capture")
                    .count(strays.count(), "CNP");
            ledger.settle(
                    Observation.of(strays),
                    new Claim(FabricRule.CNP_WITHOUT_CE, Severity.INFO, words).times(strays.count()));
            strays = FrameCount.NONE;
        }
    }
}
