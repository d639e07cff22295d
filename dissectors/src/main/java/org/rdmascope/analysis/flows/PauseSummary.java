package org.rdmascope.analysis.flows;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Moment;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.flow.HostRoute;

/**
 * What one port's pause frames did to one priority, in one spell of pauses.
 *
 * @param priority {@link PauseFrame#ALL_PRIORITIES} for a global pause
 * @param speed in bits per second, or 0 where {@link #ASSUMED_SPEED} stood in
 * @param watchedNanos the spell, and the few seconds before and after it in which the flows were active
 * @param held the flows that waited
 * @param overrun the flows that went on sending, if any did
 */
public record PauseSummary(
        long mac,
        int priority,
        long speed,
        Time time,
        long watchedNanos,
        Group held,
        @Nullable Overrun overrun) {
    public static final long ASSUMED_SPEED = 100_000_000_000L;

    /** A pause that lasts this long is a storm. Switches' watchdogs act after one to a few times as long. */
    public static final long STORM_NANOS = 100_000_000;

    /**
     * How long the priority was paused.
     *
     * @param pauses how many there were, each with its renewals
     * @param nanos their union
     * @param allLifted whether a frame ended every pause, so that none ran out
     */
    public record Time(
            FrameCount frames,
            TimeSpan span,
            long pauses,
            long nanos,
            long longestNanos,
            boolean allLifted,
            Stretch longestStretch) {}

    /**
     * Pause frames with nothing between them to show that the neighbour was free.
     *
     * @param unbrokenUpTo the highest link speed at which each came before its predecessor ran out
     */
    public record Stretch(Moment start, long lastFrame, long nanos, long unbrokenUpTo) {}

    /**
     * Some flows.
     *
     * @param routes their hosts, at most {@link #MAX_ROUTES}
     * @param byVlanTag whether a VLAN tag gave the first its priority, as against its DSCP
     */
    public record Group(long flows, List<HostRoute> routes, boolean byVlanTag) {
        static final int MAX_ROUTES = 256;
    }

    /**
     * Packets that passed during pauses.
     *
     * @param atAnySpeed false if the timers would have run out by then on a link faster than the assumed one
     * @param senderKnown false if both directions went on, and the wire does not say which one was paused
     */
    public record Overrun(Group flows, FrameCount packets, boolean atAnySpeed, boolean senderKnown) {}
}
