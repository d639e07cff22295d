package org.rdmascope.diagnosis.pace;

import java.util.ArrayList;
import java.util.List;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.rule.ChangeRule;
import org.rdmascope.model.rule.Symptom;

/** Single pieces of work that take far longer than their like, again and again. One that waits a second has its own finding. */
final class Spikes {
    private static final int FACTOR = 20;
    static final long LEAST_NANOS = 100_000_000;

    /** Fewer may be the host's noise. Spikes that overlap count once. */
    private static final int FEWEST = 3;

    /** They matter if they take this part of the time. Any disk has a tail. */
    private static final int ONE_PART_IN = 10;

    private static final int MOST_HELD = 16;

    private static final long FORGOTTEN_NANOS = 90_000_000_000L;

    private final List<Note> held = new ArrayList<>(0);
    private final List<Note> ready = new ArrayList<>(0);
    private long lastEnd = Long.MIN_VALUE / 2;
    private int count;
    private long firstStart;
    private long lost;

    static boolean isOne(long nanos, long usualNanos) {
        return usualNanos > 0 && nanos >= FACTOR * usualNanos;
    }

    void add(Pace pace, Pace.Series series, Moment start, long end, long usualNanos, long firstPart, long secondPart) {
        boolean isNew = start.time() > lastEnd + LEAST_NANOS;
        if (start.time() - lastEnd > FORGOTTEN_NANOS) {
            held.clear();
            count = 0;
            lost = 0;
        }
        lastEnd = Math.max(lastEnd, end);
        if (!isNew) {
            return;
        }
        long nanos = end - start.time();
        Work.Measure measure = series.work().measure();
        boolean inTarget = measure == Work.Measure.COMMAND && 2 * firstPart > nanos;
        Sentence words = Sentence.of(
                        "now and then a {work} from {sender} to {receiver} takes far longer than the others: {latency} in place of {usual}")
                .text(series.work().name())
                .host(pace.from)
                .host(pace.to)
                .nanos(nanos)
                .nanos(usualNanos)
                .and(
                        inTarget
                                ? ", spent in the target"
                                : measure == Work.Measure.COMMAND && 2 * secondPart > nanos
                                        ? ", spent on the network"
                                        : "");
        Claim claim = new Claim(ChangeRule.LATENCY_SPIKES, Severity.WARNING, words)
                .alsoOnOthers()
                .variant(pace.from + " " + pace.to + inTarget)
                .cost(new Cost(nanos, 0, 0));
        if (inTarget) {
            claim.is(Symptom.HOST_BEHAVIOUR)
                    .by(pace.to)
                    .advice(
                            "Look for what holds the target's storage up at those times, such as a snapshot, a flush of its cache or garbage collection.");
        }
        held.add(new Note(pace.observed(TimeSpan.between(start.time(), end)).frames(start.frame()), claim, nanos));
        firstStart = count++ == 0 ? start.time() : firstStart;
        lost += nanos;
        if (count >= FEWEST && ONE_PART_IN * lost >= end - firstStart) {
            ready.addAll(held);
            held.clear();
        } else if (held.size() == MOST_HELD) {
            held.clear();
            count = 0;
            lost = 0;
        }
    }

    void tell(Ledger ledger) {
        ready.forEach(note -> ledger.settle(note.observed(), note.claim()));
        ready.clear();
    }
}
