package org.rdmascope.analysis.flows;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Moment;
import org.rdmascope.transport.event.Tally;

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

    private final long speed;
    private final Tally frames = new Tally();
    private long pauses;
    private long earlierNanos;
    private long longestNanos;
    private long start;
    private long end;
    private long surelyUntil;
    private long nanosBeforeInterval;
    private boolean packetSinceFrame;
    private boolean overrun;

    /** The frames since the last sign that the neighbour was free. */
    private @Nullable Moment chainStart;

    private Moment latest = new Moment(0, 0);
    private int latestQuanta;
    private double chainSpeed;
    private PauseSummary.@Nullable Stretch longestStretch;

    /** @param speed in bits per second, or 0 if it is not known */
    PauseTimer(long speed) {
        this.speed = speed;
    }

    private long nanos(long quanta, long unlessKnown) {
        return Math.round(1e9 * (double) (quanta * BITS_PER_QUANTUM) / (double) (speed > 0 ? speed : unlessKnown));
    }

    void set(Moment at, int quanta) {
        long now = Math.max(at.time(), latest.time());
        followChain(new Moment(at.frame(), now), quanta);
        // A port renews a pause before it runs out, so one that it lifts was still running.
        overrun |= quanta == 0 && packetSinceFrame && now < end;
        packetSinceFrame = false;
        if (quanta == 0) {
            end = Math.min(end, now);
            surelyUntil = end;
            return;
        }
        frames.add(at.frame());
        if (now > end || pauses == 0) {
            earlierNanos += end - start;
            longestNanos = Math.max(longestNanos, end - start);
            start = now;
            pauses++;
        }
        end = now + nanos(quanta, PauseSummary.ASSUMED_SPEED);
        surelyUntil = now + nanos(quanta, FASTEST_SPEED);
    }

    private void followChain(Moment at, int quanta) {
        long gap = at.time() - latest.time();
        if (chainStart != null && gap > nanos(latestQuanta, SLOWEST_SPEED)) {
            endChain(latest.time() + nanos(latestQuanta, PauseSummary.ASSUMED_SPEED));
        }
        if (chainStart != null) {
            chainSpeed = Math.min(chainSpeed, 1e9 * latestQuanta * BITS_PER_QUANTUM / (double) Math.max(1, gap));
        } else if (quanta > 0) {
            chainStart = at;
            chainSpeed = FASTEST_SPEED;
        }
        latest = at;
        latestQuanta = quanta;
        if (quanta == 0) {
            endChain(at.time());
        }
    }

    private void endChain(long time) {
        Moment first = chainStart;
        if (first != null && (longestStretch == null || time - first.time() > longestStretch.nanos())) {
            longestStretch =
                    new PauseSummary.Stretch(first, latest.frame(), time - first.time(), Math.round(chainSpeed));
        }
        chainStart = null;
    }

    /** @param towardPort false if the packet may have gone the other way, and so been free to pass */
    Phase packet(long time, boolean towardPort) {
        long reaction = REACTION_NANOS + nanos(REACTION_QUANTA, PauseSummary.ASSUMED_SPEED);
        // With no speed to go by, traffic is the only sign that a timer had run out before it was renewed.
        if (towardPort && speed == 0 && time > surelyUntil && time - latest.time() > reaction) {
            endChain(Math.min(time, end));
        }
        if (time < start + reaction || time >= end) {
            return Phase.FREE;
        }
        packetSinceFrame = true;
        return time < surelyUntil ? Phase.PAUSED : Phase.PERHAPS_PAUSED;
    }

    /** Whether the frames show that packets in {@link Phase#PERHAPS_PAUSED} were sent during a pause. */
    boolean wasOverrun() {
        return overrun;
    }

    long latestFrameTime() {
        return latest.time();
    }

    /** The time paused up to a moment that is not before the latest pause began. */
    long nanosUntil(long time) {
        return earlierNanos + Math.max(0, Math.min(end, time) - start);
    }

    void beginInterval(long time) {
        nanosBeforeInterval = nanosUntil(time);
    }

    long nanosInInterval(long until) {
        return Math.max(0, nanosUntil(until) - nanosBeforeInterval);
    }

    long latestStart() {
        return chainStart != null ? Math.min(start, chainStart.time()) : start;
    }

    /** Null if every frame only lifted a pause. */
    PauseSummary.@Nullable Time finish(long captureEnd) {
        endChain(Math.min(captureEnd, end));
        long total = nanosUntil(captureEnd);
        return longestStretch == null
                ? null
                : new PauseSummary.Time(
                        new FrameCount(frames.count(), frames.first(), frames.last()),
                        pauses,
                        total,
                        Math.max(longestNanos, total - earlierNanos),
                        longestStretch);
    }
}
