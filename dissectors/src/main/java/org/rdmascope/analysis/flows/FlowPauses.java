package org.rdmascope.analysis.flows;

import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.packet.decode.Packet;

/** Ties one flow to the pauses on its link: how long they held it, and what it sent in spite of them. */
final class FlowPauses {
    /** A pause that begins this soon after a flow's last packet is taken to be what stopped it. */
    private static final long STOPPED_WITHIN = 10_000_000;

    private final FlowLink link;
    private final PausingPorts ports;
    private int version;
    private PausingPorts.@Nullable Port port;
    private @Nullable PausedPriority lane;
    /** The lane's paused time at the flow's last packet, and the run of pauses that came next. */
    private long laneNanos;

    private PauseTimer.@Nullable Run nextRun;
    private long pausedNanos;
    private FrameCount duringPauses = FrameCount.NONE;
    private long certainlyDuring;

    /** The same three, for the present spell of pauses. */
    private long pausedBeforeSpell;

    private FrameCount duringSpell = FrameCount.NONE;
    private long certainlyDuringSpell;

    private long pausedBeforeWindow;

    FlowPauses(FlowLink link) {
        this.link = link;
        ports = link.ports;
    }

    void changeLane(long time) {
        findLane();
        mark(time);
    }

    private void findLane() {
        version = ports.version();
        port = ports.toward(link.destinationMac, link.origin);
        lane = port == null ? null : port.lane(link.priority);
    }

    private void mark(long time) {
        laneNanos = lane == null ? 0 : lane.timer.nanosUntil(time);
        nextRun = lane == null ? null : lane.timer.run();
    }

    /** Catches up with the ports that have shown themselves since the last packet. */
    private void refresh() {
        if (version == ports.version()) {
            return;
        }
        PausedPriority before = lane;
        findLane();
        if (lane != null && before == null && lane.timer.firstFrameTime() >= link.lastTime) {
            laneNanos = 0;
            nextRun = lane.timer.firstRun;
        } else if (lane != before) {
            mark(Math.max(link.lastTime, lane == null ? 0 : lane.timer.latestFrameTime()));
            duringPauses = FrameCount.NONE;
            certainlyDuring = 0;
            duringSpell = FrameCount.NONE;
            certainlyDuringSpell = 0;
        }
    }

    private boolean goesToThePort() {
        return port != null && port.mac == link.destinationMac;
    }

    void packet(Packet packet, boolean isData, @Nullable FlowLink reverse) {
        refresh();
        link.lastTime = packet.time;
        if (lane != null) {
            pausedNanos += Math.max(0, lane.timer.nanosUntil(packet.time) - laneNanos);
        }
        boolean samePriority = TrafficClass.priority(packet) == link.priority;
        if (!samePriority && isData) {
            link.takePriorityOf(packet);
            changeLane(packet.time);
        }
        if (lane != null && (samePriority || isData)) {
            notePhase(packet, lane.timer, reverse);
        }
        mark(packet.time);
    }

    private void notePhase(Packet packet, PauseTimer timer, @Nullable FlowLink reverse) {
        boolean towardPort = goesToThePort() || reverse == null || reverse.lastTime > timer.latestFrameTime();
        PauseTimer.Phase phase = timer.packet(packet.time, towardPort);
        if (phase != PauseTimer.Phase.FREE) {
            duringPauses = duringPauses.and(packet.moment());
            certainlyDuring += phase == PauseTimer.Phase.PAUSED ? 1 : 0;
            duringSpell = duringSpell.and(packet.moment());
            certainlyDuringSpell += phase == PauseTimer.Phase.PAUSED ? 1 : 0;
        }
    }

    private boolean sentDuringPauses() {
        return lane != null
                && duringPauses.any()
                && (lane.timer.wasLiftedAfterPackets() ? duringPauses.count() : certainlyDuring)
                        >= PausedPriority.FEWEST_OVERRUNS;
    }

    /** Null where the wire does not say whether the pauses were meant for this direction. */
    private @Nullable Long ifConcerned(long nanos, boolean hasData) {
        if (port == null && ports.hasSwitchPorts()) {
            return null;
        }
        return nanos == 0 || goesToThePort() || (hasData && !sentDuringPauses()) ? Long.valueOf(nanos) : null;
    }

    /** The lane's paused time up to which the flow was held: its last packet, or the end of the pause that stopped it. */
    private long heldUntil(long now, boolean hasData) {
        boolean stopped = hasData && nextRun != null && nextRun.startedBy(link.lastTime + STOPPED_WITHIN);
        return stopped && lane != null && nextRun != null
                ? Math.max(laneNanos, lane.timer.nanosUntil(now, nextRun))
                : laneNanos;
    }

    @Nullable
    Long nanosInInterval(long until, boolean hasData) {
        refresh();
        long held = lane == null ? 0 : heldUntil(until, hasData) - lane.nanosBeforeInterval();
        return ifConcerned(Math.max(0, Math.min(held, nanosSoFar(until, hasData))), hasData);
    }

    private long nanosSoFar(long now, boolean hasData) {
        return pausedNanos + heldUntil(now, hasData) - laneNanos;
    }

    /** Its paused time so far. */
    @Nullable
    Long nanos(long now, boolean hasData) {
        refresh();
        return ifConcerned(nanosSoFar(now, hasData), hasData);
    }

    @Nullable
    Long nanosInWindow(long now, boolean hasData) {
        Long paused = nanos(now, hasData);
        return paused == null ? null : Math.max(0, paused - pausedBeforeWindow);
    }

    void beginWindow(long now, boolean hasData) {
        pausedBeforeWindow = Objects.requireNonNullElse(nanos(now, hasData), 0L);
    }

    /** Adds what became of the flow in the present spell to its priority's tally, if there is one. */
    void tell(
            long now,
            HostRoute hosts,
            boolean hasData,
            @Nullable FlowPauses reverse,
            Function<PausedPriority, PausedPriority.@Nullable Tally> tallies) {
        Long paused = nanos(now, hasData);
        PausedPriority.Tally tally = lane == null ? null : tallies.apply(lane);
        if (lane == null || tally == null) {
            return;
        }
        tally.active(TimeSpan.between(link.firstTime, link.lastTime));
        // A switch's port pauses one direction of its cable, so if both go on, one of them ignores it.
        boolean bothGoOn =
                hasData && ports.isOneCable() && sentDuringPauses() && reverse != null && reverse.sentDuringPauses();
        // Upstream of the pausing port, which is where another file may be from, packets go on until the buffers fill.
        if (duringSpell.any()
                && (goesToThePort() || bothGoOn)
                && lane.port.origin.file().equals(link.origin.file())) {
            tally.overrun(hosts, link.byVlanTag, duringSpell, certainlyDuringSpell, goesToThePort());
        }
        if (hasData && paused != null && paused > pausedBeforeSpell && !sentDuringPauses()) {
            tally.held(hosts, link.byVlanTag);
        }
    }

    void beginSpell(Set<PausedPriority> ended, long now, boolean hasData) {
        if (lane != null && ended.contains(lane)) {
            pausedBeforeSpell = nanosSoFar(now, hasData);
            duringSpell = FrameCount.NONE;
            certainlyDuringSpell = 0;
        }
    }
}
