package org.rdmascope.diagnosis.pace;

import java.util.function.ToLongFunction;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.ChangeRule;
import org.rdmascope.model.rule.Symptom;

/** What a step in a level amounts to: how much slower, since when, and where the time was added. */
record Slowdown(Pace pace, Pace.Series series, Level.Step step) {
    /** A warning takes a step of this height and length. */
    private static final double WARNING_FACTOR = 4;

    private static final long WARNING_NANOS = 1_000_000_000;

    /** It must also add this much to each sample, or else rest on this many. */
    private static final long NOTICEABLE_NANOS = 10_000_000;

    private static final int MANY_SAMPLES = 1000;

    boolean isWorthTelling() {
        return step.span().nanos() >= WARNING_NANOS
                && (step.isFromTheStart()
                        ? step.factor() >= WARNING_FACTOR * WARNING_FACTOR
                        : series.work().measure() != Work.Measure.RATE || step.factor() >= WARNING_FACTOR);
    }

    Observation observed() {
        return pace.observed(step.span())
                .frames(
                        step.isFromTheStart() ? 0 : step.fast().sum().lastFrame,
                        step.slow().sum().start.frame(),
                        step.slow().sum().lastFrame);
    }

    private double added(ToLongFunction<Level.Point> part) {
        return (step.slow().mean(part) - step.fast().mean(part))
                / Math.max(
                        1, step.slow().mean(point -> point.nanos) - step.fast().mean(point -> point.nanos));
    }

    /** More work at once takes longer by itself. */
    private boolean isByLoad() {
        Load.Reading fast = step.fast().load();
        Load.Reading slow = step.slow().load();
        // Work also piles up behind something that has become slower, but then less of it gets done.
        return slow.depth() > 1.5
                && slow.depth() > 2 * fast.depth()
                && 2 * slow.bytesWhileBusy() >= fast.bytesWhileBusy();
    }

    Claim claim(Ledger ledger) {
        Work.Measure measure = series.work().measure();
        boolean isFirstPart = added(point -> point.firstPart) > 0.6;
        boolean isSecondPart = added(point -> point.secondPart) > 0.6;
        boolean inHost = measure == Work.Measure.COMMAND
                ? isFirstPart
                : measure == Work.Measure.TURN && isSecondPart && step.slow().sum().firstPart > 0;
        Sentence words = step.isFromTheStart()
                ? Sentence.of("until {ended} into the capture, ")
                        .nanos(ledger.sinceStart(step.span().to()))
                : Sentence.of("from {began} into the capture, ")
                        .nanos(ledger.sinceStart(step.span().from()));
        words = words.and(slower());
        if (step.isOver() && !step.isFromTheStart()) {
            words = words.and(", for {duration}").nanos(step.span().nanos());
        }
        String place = switch (measure) {
            case COMMAND -> isFirstPart ? "in the target" : isSecondPart ? "on the network" : "";
            case MESSAGE ->
                isFirstPart
                        ? "to the transfer, whose packets come further apart"
                        : isSecondPart ? "to the wait for the answer, on the path or at the peer's adapter" : "";
            case TURN -> inHost ? "in its program" : isFirstPart ? "on the network" : "";
            case RATE -> "";
        };
        if (!place.isEmpty()) {
            words = words.and("; the time was added " + place);
        }
        double toSender = added(point -> point.toSender);
        double toPeer = added(point -> point.toPeer);
        if (measure == Work.Measure.COMMAND
                && isSecondPart
                && Math.max(toSender, toPeer) > Math.max(0.2, 10 * Math.min(toSender, toPeer))) {
            words = words.and(", between the capture point and {far_host} or in that host's adapter")
                    .host(toSender > toPeer ? pace.from : pace.to);
        }
        boolean isByLoad = measure != Work.Measure.TURN && isByLoad();
        Load.Reading now = step.slow().load();
        Load.Reading before = step.fast().load();
        if (isByLoad || (measure == Work.Measure.RATE && 2 * now.depth() < before.depth())) {
            words = words.and("; the sender kept {depth} outstanding at a time, against {usual_depth}")
                    .number(Math.round(now.depth()))
                    .number(Math.round(before.depth()));
        } else if (measure == Work.Measure.RATE && now.idleShare() > 0.5 && now.idleShare() > before.idleShare()) {
            words = words.and("; the sender was idle for {idle} of that time").share(now.idleShare());
        } else if (measure != Work.Measure.TURN
                && measure != Work.Measure.RATE
                && now.depth() > 1.5
                && 2 * now.perSecond() < before.perSecond()) {
            words = words.and(", and only {per_second} a second got done, against {usual_per_second}")
                    .number(Math.round(now.perSecond()))
                    .number(Math.round(before.perSecond()));
        }
        long added = step.slow().usualNanos() - step.fast().usualNanos();
        // Commands of one name that move no data may still ask for very different work.
        boolean isLikeWork = measure != Work.Measure.COMMAND || series.size() > 0 || isSecondPart;
        boolean isPassing =
                step.isOver() && step.span().nanos() < 3 * WARNING_NANOS && step.factor() < 2 * WARNING_FACTOR;
        boolean isFault = isLikeWork
                && !isPassing
                && !step.isFromTheStart()
                && !isByLoad
                && step.factor() >= WARNING_FACTOR
                && measure != Work.Measure.RATE
                && (measure != Work.Measure.TURN || pace.answers || isFirstPart)
                && (added >= NOTICEABLE_NANOS
                        || Math.min(step.slow().sum().count, step.fast().sum().count) >= MANY_SAMPLES);
        long lost = Math.min(step.span().nanos(), added * step.slow().sum().count);
        Claim claim = new Claim(ChangeRule.SLOWED_DOWN, isFault ? Severity.WARNING : Severity.INFO, words)
                .alsoOnOthers()
                .variant(pace.from + " " + pace.to + " " + measure + place + isByLoad + step.isFromTheStart());
        if (inHost) {
            claim.is(Symptom.HOST_BEHAVIOUR)
                    .by(measure == Work.Measure.COMMAND ? pace.to : pace.from)
                    .advice(
                            measure == Work.Measure.COMMAND
                                    ? "Look at what the target's disk or back end began to do at that time, such as a rebuild or another client's load."
                                    : "Look at what that program or its host began to do at that time.");
        } else if (measure == Work.Measure.RATE) {
            claim.advice(
                    "Each message takes as long as before, so look at what the sending program began to do differently.");
        } else if (!place.isEmpty()) {
            claim.advice(
                    "Look for a change of route, a link that fell to a lower speed, a shaper, or other traffic that began at that time.");
        }
        return isFault
                ? claim.cost(new Cost(lost, 0, 0))
                : isByLoad || step.isFromTheStart()
                        ? claim
                        : claim.inHeadline(step.span().nanos());
    }

    private Sentence slower() {
        long slow = step.slow().usualNanos();
        long fast = step.fast().usualNanos();
        Sentence work = series.size() > 0
                ? Sentence.of("each {work} of about {size}")
                        .text(series.work().name())
                        .size(series.size())
                : Sentence.of("each {work}").text(series.work().name());
        return switch (series.work().measure()) {
            case COMMAND, MESSAGE ->
                work.and(" from {sender} to {receiver} took {latency} in place of {usual}")
                        .host(pace.from)
                        .host(pace.to)
                        .nanos(slow)
                        .nanos(fast);
            case TURN ->
                Sentence.of(
                                "{sender} took {latency} in place of {usual} to follow a message from {receiver} with its own")
                        .host(pace.from)
                        .nanos(slow)
                        .nanos(fast)
                        .host(pace.to);
            case RATE ->
                Sentence.of("the requests from {sender} to {receiver} moved {rate} in place of {usual_rate}")
                        .host(pace.from)
                        .host(pace.to)
                        .rate(8e9 * Pace.MEBIBYTE / (double) Math.max(1, slow))
                        .rate(8e9 * Pace.MEBIBYTE / (double) Math.max(1, fast));
        };
    }
}
