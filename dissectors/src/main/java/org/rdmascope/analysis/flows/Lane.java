package org.rdmascope.analysis.flows;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Moment;
import org.rdmascope.model.flow.HostRoute;

/** One priority of one pausing port, and the flows that were tied to it as they ended. */
final class Lane {
    /** Fewer packets during pauses may be a timestamp's error. */
    static final int FEWEST_OVERRUNS = 3;

    private static final class Members {
        private final Set<HostRoute> routes = new LinkedHashSet<>();
        private long flows;
        private boolean byVlanTag;

        void add(HostRoute route, boolean tagged) {
            byVlanTag = flows++ == 0 ? tagged : byVlanTag;
            if (routes.size() < PauseSummary.Group.MAX_ROUTES) {
                routes.add(route);
            }
        }

        PauseSummary.Group group() {
            return new PauseSummary.Group(flows, List.copyOf(routes), byVlanTag);
        }
    }

    final PausingPorts.Port port;
    final int priority;
    final PauseTimer timer;
    private final Members held = new Members();
    private final Members overrunning = new Members();
    private FrameCount overruns = FrameCount.NONE;
    private long certainOverruns;
    private boolean senderKnown = true;
    private long nanosBeforeInterval;
    private boolean stormed;

    Lane(PausingPorts.Port port, int priority) {
        this.port = port;
        this.priority = priority;
        timer = new PauseTimer(port.speed);
    }

    void set(Moment at, int quanta, Bus events) {
        timer.set(at, quanta);
        PauseSummary.Stretch stretch = stormed ? null : timer.stretchUntil(at.time());
        if (stretch != null && stretch.nanos() >= PauseSummary.STORM_NANOS) {
            stormed = true;
            events.publish(new PauseSummary.StormBegan(port.mac, priority, stretch));
        }
    }

    void held(HostRoute flow, boolean byVlanTag) {
        held.add(flow, byVlanTag);
    }

    /** {@code certain} of the packets fell into a pause at any speed of the link. */
    void overrun(HostRoute flow, boolean byVlanTag, FrameCount packets, long certain, boolean directionKnown) {
        overrunning.add(flow, byVlanTag);
        overruns = new FrameCount(
                overruns.count() + packets.count(),
                overruns.any() ? Math.min(overruns.first(), packets.first()) : packets.first(),
                Math.max(overruns.last(), packets.last()));
        certainOverruns += certain;
        senderKnown &= directionKnown;
    }

    void beginInterval(long time) {
        nanosBeforeInterval = timer.nanosUntil(time);
    }

    long nanosBeforeInterval() {
        return nanosBeforeInterval;
    }

    /** Null if every frame only lifted a pause. */
    @Nullable
    PauseSummary finish(long captureEnd) {
        PauseSummary.Time time = timer.finish(captureEnd);
        // Where some flows obey a switch's port and others do not, those others are on another cable.
        boolean overrun = overruns.count() >= FEWEST_OVERRUNS && (senderKnown || held.flows == 0);
        boolean atAnySpeed = certainOverruns >= FEWEST_OVERRUNS || timer.wasLiftedAfterPackets();
        return time == null
                ? null
                : new PauseSummary(
                        port.mac,
                        priority,
                        port.speed,
                        time,
                        held.group(),
                        overrun
                                ? new PauseSummary.Overrun(overrunning.group(), overruns, atAnySpeed, senderKnown)
                                : null);
    }
}
