package org.rdmascope.analysis.flows;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.transport.event.Review;

/** One priority of one pausing port. Its pauses are judged in spells, each with the flows that were tied to it. */
final class PausedPriority {
    /** Fewer packets during pauses may be a timestamp's error. */
    static final int FEWEST_OVERRUNS = 3;

    /** A port that never stops pausing has spells of this length, unless a storm is under way. */
    private static final long LONGEST_SPELL = 60_000_000_000L;

    private static final class Members {
        private final Set<HostRoute> routes = new LinkedHashSet<>();
        private long flows;
        private boolean byVlanTag;

        void add(Collection<HostRoute> more, long count, boolean tagged) {
            byVlanTag = flows == 0 ? tagged : byVlanTag;
            flows += count;
            more.stream().limit(PauseSummary.Group.MAX_ROUTES - routes.size()).forEach(routes::add);
        }

        PauseSummary.Group group() {
            return new PauseSummary.Group(flows, List.copyOf(routes), byVlanTag);
        }
    }

    /** What became of some flows in a spell. */
    static final class Tally {
        private final Members held = new Members();
        private final Members overrunning = new Members();
        private FrameCount overruns = FrameCount.NONE;
        private long certainOverruns;
        private boolean senderKnown = true;
        private @Nullable TimeSpan active;

        void active(TimeSpan flow) {
            active = active == null ? flow : active.with(flow);
        }

        void held(HostRoute flow, boolean byVlanTag) {
            held.add(List.of(flow), 1, byVlanTag);
        }

        /** {@code certain} of the packets fell into a pause at any speed of the link. */
        void overrun(HostRoute flow, boolean byVlanTag, FrameCount packets, long certain, boolean directionKnown) {
            overrunning.add(List.of(flow), 1, byVlanTag);
            overruns = overruns.plus(packets);
            certainOverruns += certain;
            senderKnown &= directionKnown;
        }

        Tally copy() {
            Tally copy = new Tally();
            copy.held.add(held.routes, held.flows, held.byVlanTag);
            copy.overrunning.add(overrunning.routes, overrunning.flows, overrunning.byVlanTag);
            copy.overruns = overruns;
            copy.certainOverruns = certainOverruns;
            copy.senderKnown = senderKnown;
            copy.active = active;
            return copy;
        }
    }

    final PausingPorts.Port port;
    final int priority;
    final PauseTimer timer;
    final Review review;

    /** Of the flows that ended during the present spell, or shortly before it. */
    Tally closedFlows = new Tally();

    private long nanosBeforeInterval;

    PausedPriority(PausingPorts.Port port, int priority, long firstTime) {
        this.port = port;
        this.priority = priority;
        timer = new PauseTimer(port.speed);
        review = new Review(firstTime);
    }

    void beginInterval(long time) {
        nanosBeforeInterval = timer.nanosUntil(time);
    }

    long nanosBeforeInterval() {
        return nanosBeforeInterval;
    }

    boolean isInSpell() {
        return timer.frames().any();
    }

    boolean isSpellOver(long now) {
        return now - timer.latestFrameTime() >= Review.QUIET_NANOS
                || (now - timer.frames().firstTime() >= LONGEST_SPELL && !timer.isStorming(now));
    }

    void endSpell(long now) {
        timer.endSpell(now);
        closedFlows = new Tally();
    }

    /** Only in a spell. */
    PauseSummary summary(long now, Tally flows) {
        PauseSummary.Time time = timer.spellUntil(now);
        // Where some flows obey a switch's port and others do not, those others are on another cable.
        boolean overrun = flows.overruns.count() >= FEWEST_OVERRUNS && (flows.senderKnown || flows.held.flows == 0);
        boolean atAnySpeed = flows.certainOverruns >= FEWEST_OVERRUNS || timer.wasLiftedAfterPackets();
        TimeSpan around = flows.active == null ? time.span() : time.span().with(flows.active);
        return new PauseSummary(
                port.mac,
                priority,
                port.speed,
                time,
                Math.min(around.to(), time.span().to() + Review.QUIET_NANOS)
                        - Math.max(around.from(), time.span().from() - Review.QUIET_NANOS),
                flows.held.group(),
                overrun
                        ? new PauseSummary.Overrun(
                                flows.overrunning.group(), flows.overruns, atAnySpeed, flows.senderKnown)
                        : null);
    }
}
