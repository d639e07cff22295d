package org.rdmascope.diagnosis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.rdmascope.model.Verdict;
import org.rdmascope.model.rule.Area;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Review;
import org.rdmascope.transport.event.Reviews;

/**
 * The running account of a capture. Each observation is settled once, on the packets' clock: explained, benign or undecided.
 * What still lasts is judged as it stands at each review, which announces it and enters nothing.
 */
public final class Ledger {
    /** Past this many, the one that is due first is settled on what is known. */
    private static final int MOST_WAITING = 16_384;

    private record Waiting(long due, long place, Observation observation, Supplier<Settlement> judge) {}

    /** See {@link #follow}. */
    public final class Tally {
        private final Review review = new Review(0);
        private final Runnable telling;
        private long lastChange = -Review.QUIET_NANOS;

        private Tally(Runnable telling) {
            this.telling = telling;
        }

        public void changed() {
            lastChange = capture.now;
        }
    }

    private final List<Tally> tallies = new ArrayList<>();
    private final Reviews reviews;
    private final CaptureFacts capture;
    private final Findings findings;
    private final PriorityQueue<Waiting> waiting = new PriorityQueue<>((one, other) ->
            one.due != other.due ? Long.compare(one.due, other.due) : Long.compare(one.place, other.place));
    private final Map<String, Long> benign = new TreeMap<>();

    /** What went unchecked behind the things that were taken as benign. */
    private final Set<String> hidden = new LinkedHashSet<>();

    /** What the capture as a whole lacks comes before the doubts about single events. */
    private final Set<String> lacks = new LinkedHashSet<>();

    private final Set<String> doubts = new LinkedHashSet<>();

    /** Whether an excerpt leaves these packets out on purpose. */
    public boolean isLeftOut(Gap gap) {
        return capture.leavesOut(gap.place().since());
    }

    Ledger(Reviews reviews, CaptureFacts capture, Findings findings) {
        this.reviews = reviews;
        this.capture = capture;
        this.findings = findings;
        reviews.soFar.on(Review.class, findings::withdraw);
    }

    /** The time that the analysis has reached. */
    public long now() {
        return capture.now;
    }

    /** How far into the capture that time is. */
    public long sinceStart(long time) {
        return Math.max(0, time - capture.firstTime);
    }

    /** Whether the facts in hand are of something that still lasts, and will be told again. */
    public boolean isReviewing() {
        return reviews.current() != null;
    }

    /** For a check that keeps its own tally. Whenever that has changed, {@code telling} is soon run as a review. */
    public Tally follow(Runnable telling) {
        Tally tally = new Tally(telling);
        tallies.add(tally);
        return tally;
    }

    public void settle(Observation observation, Settlement settlement) {
        Review review = reviews.current();
        if (review == null) {
            capture.observations++;
            enter(observation, settlement);
        } else if (capture.now - observation.span().from() >= Review.INTERVAL_NANOS) {
            // Anything younger may well be over before the next review.
            claimsOf(Excerpts.excuse(capture, observation, settlement))
                    .forEach(claim -> findings.foresee(review, observation, claim));
        }
    }

    /** For an observation that is judged by what follows it. The wait must be under 10 s. */
    public void settleAfter(long nanos, Observation observation, Supplier<Settlement> judge) {
        if (isReviewing()) {
            settle(observation, judge.get());
            return;
        }
        waiting.add(new Waiting(observation.span().to() + nanos, capture.observations++, observation, judge));
        if (waiting.size() > MOST_WAITING) {
            settleNext();
        }
    }

    private void settleNext() {
        Waiting next = waiting.remove();
        enter(next.observation, next.judge.get());
    }

    private void enter(Observation observation, Settlement told) {
        Settlement settlement = Excerpts.excuse(capture, observation, told);
        if (settlement instanceof Settlement.Benign harmless) {
            benign.merge(harmless.reason(), 1L, Long::sum);
            if (harmless.unchecked() != null) {
                hidden.add(harmless.unchecked());
            }
        } else if (settlement instanceof Settlement.Undecided open) {
            (open.note() == null || open.note().rule.area() == Area.CAPTURE ? lacks : doubts).add(open.reason());
        }
        claimsOf(settlement).forEach(claim -> findings.add(observation, claim));
        capture.settlements++;
    }

    private static List<Claim> claimsOf(Settlement settlement) {
        if (settlement instanceof Settlement.CauseAndEffect both) {
            return List.of(both.cause(), both.effect());
        }
        Settlement told = settlement instanceof Settlement.Undecided open ? open.note() : settlement;
        return told instanceof Claim claim ? List.of(claim) : List.of();
    }

    void advanceTo(long now) {
        while (!waiting.isEmpty() && waiting.element().due <= now) {
            settleNext();
        }
        for (Tally tally : tallies) {
            if (tally.review.isDue(now, tally.lastChange)) {
                reviews.run(tally.review, tally.telling);
            }
        }
        findings.advanceTo(now);
    }

    Verdict close(List<String> unchecked) {
        while (!waiting.isEmpty()) {
            settleNext();
        }
        return findings.close(
                Stream.concat(lacks.stream(), doubts.stream()).toList(),
                Stream.concat(hidden.stream(), unchecked.stream()).toList(),
                Collections.unmodifiableMap(benign));
    }
}
