package org.rdmascope.diagnosis.fabric;

import java.util.Collection;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is usual among flows that do like work at the same time, and why one of them falls short of it. */
final class LikeFlows {
    /** A flow is slow at this share of the usual rate, or at this many times the usual time for a message. */
    private static final double SLOW_RATE = 0.5;

    private static final double SLOW_LATENCY = 3;
    private static final double SLOW_SPELL_RATE = 0.75;

    /** A reason must be this many times as strong as among the peers, and have at least this much behind it. */
    private static final double STANDS_OUT = 3;

    private static final int FEWEST_MARKS = 4;
    private static final double LEAST_MARKED_SHARE = 0.01;
    private static final double LEAST_PAUSED_SHARE = 0.1;

    /** Answers are late at this many times the usual delay and twice the peers' slow ones, if by this much or more. */
    private static final double LATE_FACTOR = 4;

    private static final long LATE_NANOS = 20_000;

    /** Paths to different hosts differ in length, so among those it takes more, and this many hosts. */
    private static final long LATE_NANOS_AMONG_HOSTS = 100_000;

    private static final int FEWEST_ANSWERERS = 4;

    /** Among flows that are all but idle themselves, none is an exception. */
    private static final double LEAST_BUSY_SHARE = 0.001;

    /** A flow that is busy for less of its time would be no faster without its resends. */
    private static final double HELD_BACK_BUSY_SHARE = 0.1;

    enum Reason {
        PAUSES,
        MARKS,
        RESENDS,
        LATE_ANSWERS,
        PACED,
        IDLE
    }

    final int count;
    final double bitsPerSecond;
    final double markedShare;
    final double notifiedShare;
    final double pausedShare;
    final double resentShare;
    final double busyShare;
    final long answerDelay;
    private final double nanosPerByte;
    private final double slowNanosPerByte;
    private final long slowAnswerDelay;
    private final int answerers;
    private final double nanos;

    LikeFlows(List<FlowProfile> group) {
        count = group.size() - 1;
        nanos = usual(group, flow -> (double) (flow.end() - flow.start()));
        bitsPerSecond = -usual(group, flow -> -flow.bitsPerSecond());
        busyShare = -usual(group, flow -> -flow.busyShare());
        markedShare = usual(group, flow -> flow.share(flow.counts().marks()));
        notifiedShare = usual(group, flow -> flow.share(flow.congestionNotices()));
        pausedShare = usual(group, FlowProfile::pausedShare);
        resentShare = usual(group, flow -> flow.share(flow.counts().resentPackets()));
        nanosPerByte = usual(group.stream().filter(flow -> flow.latency() > 0).toList(), LikeFlows::nanosPerByte);
        slowNanosPerByte = usual(group, LikeFlows::slowNanosPerByte);
        // Each host counts once: the one beside the tap answers sooner than all others, on however many flows.
        Collection<List<FlowProfile>> byAnswerer = group.stream()
                .filter(flow -> flow.answerDelay() > 0)
                .collect(Collectors.groupingBy(FlowProfile::answerer))
                .values();
        answerers = byAnswerer.size();
        answerDelay = Math.round(usual(byAnswerer, flows -> usual(flows, FlowProfile::answerDelay)));
        slowAnswerDelay = Math.round(usual(byAnswerer, flows -> usual(flows, FlowProfile::slowAnswerDelay)));
    }

    /** The median, or the lower of two, so that the healthy half of a group sets the standard; 0 of none. */
    private static <T> double usual(Collection<T> members, ToDoubleFunction<T> badness) {
        double[] values = members.stream().mapToDouble(badness).sorted().toArray();
        return values.length == 0 ? 0 : values[(values.length - 1) / 2];
    }

    private static double nanosPerByte(FlowProfile flow) {
        return (double) flow.latency() / (double) Math.max(1, flow.messageSize());
    }

    /** What a message of this flow's size takes the peers. */
    long latencyFor(FlowProfile flow) {
        return Math.round(nanosPerByte * (double) Math.max(1, flow.messageSize()));
    }

    boolean hasLowRate(FlowProfile flow) {
        return flow.bitsPerSecond() <= SLOW_RATE * bitsPerSecond;
    }

    boolean hasSlowMessages(FlowProfile flow) {
        return nanosPerByte > 0 && nanosPerByte(flow) >= SLOW_LATENCY * nanosPerByte;
    }

    /** Whether it was slow for a part of its time: long enough to show in its rate, and not in its median message. */
    boolean hasSlowSpell(FlowProfile flow) {
        return flow.bitsPerSecond() <= SLOW_SPELL_RATE * bitsPerSecond
                && slowNanosPerByte > 0
                && slowNanosPerByte(flow) >= SLOW_LATENCY * slowNanosPerByte;
    }

    private static double slowNanosPerByte(FlowProfile flow) {
        return (double) flow.slowLatency() / (double) Math.max(1, flow.messageSize());
    }

    /** Null if the flow keeps up with its peers. */
    @Nullable
    Reason whySlow(FlowProfile flow) {
        if (!hasLowRate(flow) && !hasSlowMessages(flow) && !hasSlowSpell(flow)) {
            return hasLateAnswers(flow) ? Reason.LATE_ANSWERS : null;
        }
        if (flow.pausedShare() >= Math.max(LEAST_PAUSED_SHARE, STANDS_OUT * pausedShare)) {
            return Reason.PAUSES;
        }
        if (isMarkedMore(flow) || standsOut(flow, flow.congestionNotices(), notifiedShare)) {
            return Reason.MARKS;
        }
        // Resends slow a flow only while it has work; a light flow is not slow for having lost a packet.
        boolean slowWhileBusy = hasSlowMessages(flow)
                || (flow.busyShare() >= HELD_BACK_BUSY_SHARE
                        && flow.bitsPerSecond() * busyShare <= SLOW_RATE * bitsPerSecond * flow.busyShare());
        if (slowWhileBusy && flow.share(flow.counts().resentPackets()) > STANDS_OUT * resentShare) {
            return Reason.RESENDS;
        }
        if (hasLateAnswers(flow)) {
            return Reason.LATE_ANSWERS;
        }
        // Only a flow that ran as long as its like, with nothing to send again, is seen to hold back by itself.
        if (!hasLowRate(flow)
                || flow.counts().resentPackets() > 0
                || (double) (flow.end() - flow.start()) > STANDS_OUT * nanos) {
            return null;
        }
        if (hasSlowMessages(flow) && !flow.work().byRead() && 2 * flow.answerDelay() < flow.latency()) {
            return Reason.PACED;
        }
        return busyShare >= LEAST_BUSY_SHARE && flow.busyShare() <= SLOW_RATE * busyShare ? Reason.IDLE : null;
    }

    boolean isMarkedMore(FlowProfile flow) {
        return standsOut(flow, flow.counts().marks(), markedShare);
    }

    private static boolean standsOut(FlowProfile flow, long packets, double usualShare) {
        return packets >= FEWEST_MARKS && flow.share(packets) >= Math.max(LEAST_MARKED_SHARE, STANDS_OUT * usualShare);
    }

    private boolean hasLateAnswers(FlowProfile flow) {
        return (answerers == 1 || answerers >= FEWEST_ANSWERERS)
                && (double) flow.answerDelay() >= LATE_FACTOR * (double) answerDelay
                && flow.answerDelay() >= 2 * slowAnswerDelay
                && flow.answerDelay() - answerDelay >= (answerers == 1 ? LATE_NANOS : LATE_NANOS_AMONG_HOSTS);
    }
}
