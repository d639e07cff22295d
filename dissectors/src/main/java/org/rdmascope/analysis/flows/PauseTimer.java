package org.rdmascope.analysis.flows;

import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Moment;
import org.rdmascope.model.TimeSpan;

/** The timer that one port's pause frames set for one priority of its neighbour. Each frame replaces it, and 0 lifts it. */
final class PauseTimer {
    /** Where the link's speed is not known, a timer is taken to run out no sooner and no later than at these. */
    private static final long FASTEST_SPEED = 800_000_000_000L;

    private static final long SLOWEST_SPEED = 10_000_000_000L;
    private static final int BITS_PER_QUANTUM = 512;
    /** A sender has this long to react, and may finish two jumbo frames. */
    private static final long REACTION_NANOS = 10_000;

    private static final long REACTION_QUANTA = 2 * 9216 * 8 / BITS_PER_QUANTUM;

    /** Where a packet falls. */
    enum Phase {
        FREE,
        /** Within the timer at the assumed speed. */
        PERHAPS_PAUSED,
        PAUSED
    }

    /** Pause frames with no sign between them that the neighbour was free. One exists before it starts, so that flows can wait for it. */
    static final class Run {
        private @Nullable Moment start;
        private double unbrokenUpTo = FASTEST_SPEED;
        private boolean ignored;
        /** The timer's paused time when it ended. */
        private long nanosAtEnd = Long.MAX_VALUE;

        boolean startedBy(long time) {
            return start != null && start.time() <= time;
        }
    }

    private final long speed;
    private final long reactionNanos;
    private FrameCount frames = FrameCount.NONE;
    final Run firstRun = new Run();
    private Run run = firstRun;
    private long pauses;
    private long lifted;
    private long earlierNanos;
    private long nanosBeforeSpell;
    private long longestNanos;
    private long start;
    private long end;
    private long surelyUntil;
    private Moment latest = Moment.NONE;
    private int latestQuanta;
    private boolean packetSinceFrame;
    private boolean liftedAfterPackets;
    private PauseSummary.@Nullable Stretch longestStretch;

    /** {@code speed} is in bits per second, or 0 if it is not known. */
    PauseTimer(long speed) {
        this.speed = speed;
        reactionNanos = REACTION_NANOS + nanos(REACTION_QUANTA, PauseSummary.ASSUMED_SPEED);
    }

    private long nanos(long quanta, long unlessKnown) {
        return Math.round(1e9 * (double) (quanta * BITS_PER_QUANTUM) / (double) (speed > 0 ? speed : unlessKnown));
    }

    void set(Moment at, int quanta) {
        long now = Math.max(at.time(), latest.time());
        followRun(new Moment(at.frame(), now), quanta);
        // A port renews a pause before it runs out, so one that it lifts was still running.
        liftedAfterPackets |= quanta == 0 && packetSinceFrame && now < end;
        packetSinceFrame = false;
        if (quanta == 0) {
            lifted += now < end ? 1 : 0;
            end = Math.min(end, now);
            surelyUntil = end;
            endRun(now);
            return;
        }
        frames = frames.and(at);
        if (now > end || end == 0) {
            earlierNanos += end - start;
            longestNanos = pauses == 0 ? 0 : Math.max(longestNanos, end - start);
            start = now;
            pauses++;
        }
        end = now + nanos(quanta, PauseSummary.ASSUMED_SPEED);
        surelyUntil = now + nanos(quanta, FASTEST_SPEED);
    }

    private void followRun(Moment at, int quanta) {
        long gap = at.time() - latest.time();
        if (gap > nanos(latestQuanta, SLOWEST_SPEED)) {
            endRun(end);
        }
        if (run.start != null) {
            run.unbrokenUpTo =
                    Math.min(run.unbrokenUpTo, 1e9 * latestQuanta * BITS_PER_QUANTUM / (double) Math.max(1, gap));
        } else if (quanta > 0) {
            run.start = at;
        }
        latest = at;
        latestQuanta = quanta;
    }

    private void endRun(long time) {
        PauseSummary.Stretch ended = stretchUntil(time);
        if (ended != null) {
            longestStretch = longestStretch == null || ended.nanos() > longestStretch.nanos() ? ended : longestStretch;
            run.nanosAtEnd = nanosUntil(time);
            run = new Run();
        }
    }

    /** Null if no run is under way. */
    private PauseSummary.@Nullable Stretch stretchUntil(long time) {
        Moment first = run.start;
        return first == null
                ? null
                : new PauseSummary.Stretch(
                        first, latest.frame(), Math.max(0, time - first.time()), Math.round(run.unbrokenUpTo));
    }

    /** {@code towardPort} is false if the packet may have gone the other way, and so been free to pass. */
    Phase packet(long time, boolean towardPort) {
        boolean paused = time >= start + reactionNanos && time < end;
        run.ignored |= paused && time < surelyUntil;
        // With no speed to go by, traffic is the only sign that a timer had run out before it was renewed.
        boolean showsExpiry = towardPort && !run.ignored && time > surelyUntil && time - latest.time() > reactionNanos;
        if (showsExpiry || (time > end && speed > 0)) {
            endRun(Math.min(time, end));
        }
        packetSinceFrame |= paused;
        return !paused ? Phase.FREE : time < surelyUntil ? Phase.PAUSED : Phase.PERHAPS_PAUSED;
    }

    /** Whether the frames show that packets in {@link Phase#PERHAPS_PAUSED} were sent during a pause. */
    boolean wasLiftedAfterPackets() {
        return liftedAfterPackets;
    }

    long firstFrameTime() {
        return firstRun.start == null ? Long.MAX_VALUE : firstRun.start.time();
    }

    long latestFrameTime() {
        return latest.time();
    }

    /** The one under way, or else the next. */
    Run run() {
        return run;
    }

    boolean runsPast(long time) {
        return end > time;
    }

    /** The time paused up to a moment that is not before the latest pause began. */
    long nanosUntil(long time) {
        return earlierNanos + Math.max(0, Math.min(end, time) - start);
    }

    /** The same, up to the end of a run at the latest. */
    long nanosUntil(long time, Run last) {
        return Math.min(nanosUntil(time), last.nanosAtEnd);
    }

    /** Those of the present spell that paused. */
    FrameCount frames() {
        return frames;
    }

    boolean isStorming(long now) {
        PauseSummary.Stretch present = stretchUntil(Math.min(now, end));
        return present != null && present.nanos() >= PauseSummary.STORM_NANOS && now - end < PauseSummary.STORM_NANOS;
    }

    PauseSummary.Time spellUntil(long now) {
        long until = Math.min(now, end);
        PauseSummary.Stretch longest = Stream.of(longestStretch, stretchUntil(until))
                .filter(Objects::nonNull)
                .max(Comparator.comparingLong(PauseSummary.Stretch::nanos))
                .orElseThrow();
        return new PauseSummary.Time(
                frames,
                TimeSpan.between(frames.firstTime(), until),
                Math.max(1, pauses),
                nanosUntil(now) - nanosBeforeSpell,
                Math.max(longestNanos, until - start),
                lifted >= pauses,
                longest);
    }

    void endSpell(long now) {
        if (now > end) {
            endRun(end);
        }
        frames = FrameCount.NONE;
        pauses = 0;
        lifted = 0;
        longestNanos = 0;
        longestStretch = null;
        nanosBeforeSpell = nanosUntil(now);
    }
}
