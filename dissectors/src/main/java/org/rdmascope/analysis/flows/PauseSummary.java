package org.rdmascope.analysis.flows;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Moment;
import org.rdmascope.model.flow.HostRoute;

/**
 * What one port's pause frames did to one priority, over the whole capture.
 *
 * @param link numbers the capture's interfaces
 * @param priority {@link PauseFrame#ALL_PRIORITIES} for a global pause
 * @param speed in bits per second, or 0 where {@link #ASSUMED_SPEED} stood in
 * @param held the flows that waited
 * @param ignoring the flows that went on sending
 * @param byVlanTag whether a VLAN tag gave those flows their priority, as against their DSCP
 */
public record PauseSummary(
        int link,
        long mac,
        int priority,
        long speed,
        Time time,
        Group held,
        Group ignoring,
        FrameCount ignoringPackets,
        boolean byVlanTag) {
    public static final long ASSUMED_SPEED = 100_000_000_000L;

    /**
     * How long it paused.
     *
     * @param pauses how many there were, each with its renewals
     * @param nanos their union, up to the capture's end
     */
    public record Time(FrameCount frames, long pauses, long nanos, long longestNanos, Stretch longestStretch) {}

    /**
     * Pause frames with nothing between them to show that the neighbour was free.
     *
     * @param unbrokenUpTo the highest link speed at which each came before its predecessor ran out
     */
    public record Stretch(Moment start, long lastFrame, long nanos, long unbrokenUpTo) {}

    /** A number of flows, and the first of them. */
    public record Group(long flows, @Nullable HostRoute first) {
        static final Group NONE = new Group(0, null);

        Group and(HostRoute flow) {
            return new Group(flows + 1, first != null ? first : flow);
        }
    }
}
