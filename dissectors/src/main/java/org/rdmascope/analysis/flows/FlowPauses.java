package org.rdmascope.analysis.flows;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.event.Tally;

/** Ties one flow to the pauses on its link: how long they held it, and what it sent in spite of them. */
final class FlowPauses {
    /** Fewer packets during pauses may be a timestamp's error. */
    private static final int IGNORED_PACKETS = 3;

    /** A pause that begins this soon after a flow's last packet is taken to be what stopped it. */
    private static final long STOPPED_WITHIN = 10_000_000;

    private final PausedLink link;
    private final long destinationMac;
    private int priority;
    private boolean byVlanTag;
    private long lastTime;

    /** The lane that was in force at the last packet, and its paused time then. */
    private PausedLink.@Nullable Lane lane;

    private long laneNanos;
    private long pausedNanos;
    private long surelyPaused;
    private @Nullable Tally duringPauses;

    FlowPauses(PausedLink link, Packet first) {
        this.link = link;
        destinationMac = first.destinationMac;
        link.addFlow(first.sourceMac, destinationMac);
        choosePriority(first);
        enterLane(first.time);
    }

    private void choosePriority(Packet packet) {
        priority = TrafficClass.priority(packet);
        byVlanTag = packet.vlanPriority > 0;
    }

    private PausedLink.@Nullable Lane currentLane() {
        PausedLink.Port port = link.hasPauses() ? link.toward(destinationMac) : null;
        return port == null ? null : port.lane(priority);
    }

    private boolean goesToPausingPort() {
        PausedLink.Port port = link.toward(destinationMac);
        return port != null && port.mac == destinationMac;
    }

    private void enterLane(long time) {
        lane = currentLane();
        laneNanos = lane == null ? 0 : lane.timer.nanosUntil(time);
    }

    private void settle(long time) {
        PausedLink.Lane now = currentLane();
        if (now != null) {
            long total = now.timer.nanosUntil(time);
            pausedNanos += now == lane || lane == null ? Math.max(0, total - laneNanos) : 0;
            laneNanos = total;
        }
        lane = now;
    }

    /** @param reverse the other direction of the connection */
    void packet(Packet packet, boolean isData, @Nullable FlowPauses reverse) {
        lastTime = packet.time;
        if (link.hasPauses()) {
            settle(packet.time);
        }
        if (TrafficClass.priority(packet) != priority) {
            if (!isData) {
                return;
            }
            choosePriority(packet);
            enterLane(packet.time);
        }
        if (lane != null) {
            boolean bothWays = reverse != null && reverse.lastTime > lane.timer.latestFrameTime();
            PauseTimer.Phase phase = lane.timer.packet(packet.time, bothWays || goesToPausingPort());
            if (phase != PauseTimer.Phase.FREE) {
                duringPauses = duringPauses != null ? duringPauses : new Tally();
                duringPauses.add(packet.frame);
                surelyPaused += phase == PauseTimer.Phase.PAUSED ? 1 : 0;
            }
        }
    }

    private boolean sentDuringPauses() {
        return lane != null
                && duringPauses != null
                && (lane.timer.wasOverrun() ? duringPauses.count() : surelyPaused) >= IGNORED_PACKETS;
    }

    /** Null where the wire does not say whether the pauses were meant for this direction. */
    private @Nullable Long ifConcerned(long nanos, boolean hasData) {
        if (!link.hasPauses()) {
            return null;
        }
        if (goesToPausingPort()) {
            return nanos;
        }
        if (link.toward(destinationMac) == null) {
            return link.hasSwitchPorts() ? null : Long.valueOf(0);
        }
        return nanos == 0 || (hasData && !sentDuringPauses()) ? Long.valueOf(nanos) : null;
    }

    @Nullable
    Long nanosInInterval(long until, boolean hasData) {
        PausedLink.Lane now = currentLane();
        return ifConcerned(now == null ? 0 : now.timer.nanosInInterval(until), hasData);
    }

    /** Tells the lane what became of the flow, and returns its paused time. */
    @Nullable
    Long finish(long now, HostRoute hosts, boolean hasData, @Nullable FlowPauses reverse) {
        PausedLink.Lane last = currentLane();
        if (last == null) {
            return ifConcerned(pausedNanos, hasData);
        }
        if (hasData && last.timer.latestStart() - lastTime <= STOPPED_WITHIN) {
            settle(now);
        }
        Long paused = ifConcerned(pausedNanos, hasData);
        // A switch's port pauses one direction of its cable, so if both go on, one of them ignores it.
        boolean meant =
                goesToPausingPort() || (hasData && link.isOneCable() && reverse != null && reverse.sentDuringPauses());
        if (meant && duringPauses != null && sentDuringPauses()) {
            last.ignoring = last.ignoring.and(hosts);
            last.ignoringPackets.add(duringPauses.first(), duringPauses.count());
            last.ignoringPackets.add(duringPauses.last(), 0);
            last.byVlanTag = byVlanTag;
        } else if (hasData && paused != null && paused > 0) {
            last.held = last.held.and(hosts);
            last.byVlanTag = byVlanTag;
        }
        return paused;
    }
}
