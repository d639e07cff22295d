package org.rdmascope.taps.clock;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.path.ClockLine;
import org.rdmascope.model.path.PathHop;

/** Two taps that saw the same packets, and what those say about their clocks. Which is called the first is arbitrary. */
public final class Link {
    /** A jump of the clocks' difference by more than this, alike in both directions, is a clock being set. */
    private static final long LEAST_STEP = 5_000_000;

    /** A jump must also be more than this share of the time since the last packet, or drift could have made it. */
    private static final double LEAST_STEP_RATE = 200e-6;

    /** How many packets wait for the other direction to confirm a step. */
    private static final int MOST_HELD = 1024;

    private record Hosts(Address from, Address to) {}

    private record Held(Crossing crossing, long time, long difference) {}

    private final Map<Hosts, Crossing> crossings = new LinkedHashMap<>();
    private final Budget budget;
    private final List<Held> held = new ArrayList<>();
    private long jump;
    private long recorded;
    private long startTime;
    private long startDifference;
    private long stepped;
    private int steps;

    /** How many more delays all links together may keep for their percentiles. */
    public static final class Budget {
        private long left = 2_000_000;
    }

    public Link(Budget budget) {
        this.budget = budget;
    }

    boolean mayKeep(int delays) {
        budget.left -= delays;
        return budget.left >= 0;
    }

    public Crossing crossing(Address from, Address to) {
        return crossings.computeIfAbsent(new Hosts(from, to), hosts -> {
            Crossing added = new Crossing(this);
            Crossing reverse = crossings.get(new Hosts(to, from));
            if (reverse != null) {
                added.reverse = reverse;
                reverse.reverse = added;
            }
            return added;
        });
    }

    void record(Crossing crossing, long firstTime, long secondTime) {
        if (recorded++ == 0) {
            startTime = firstTime;
            startDifference = secondTime - firstTime;
        }
        long time = firstTime - startTime;
        long difference = secondTime - firstTime - startDifference - stepped;
        long change = crossing.recorded == 0 ? 0 : difference - crossing.lastDifference;
        boolean jumped = Math.abs(change) > LEAST_STEP + (long) (LEAST_STEP_RATE * (double) (time - crossing.lastTime));
        if (!held.isEmpty()) {
            Crossing suspect = held.get(0).crossing();
            boolean alike = jumped && Math.abs(change - jump) < Math.abs(jump) / 4;
            if (alike && crossing == suspect.reverse) {
                // A queue would have moved the two directions apart.
                long step = crossing.seemsForward() ? Math.min(change, jump) : Math.max(change, jump);
                release(step);
                stepped += step;
                steps++;
                crossing.keep(time, difference - step);
                return;
            }
            if (alike && held.size() < MOST_HELD) {
                held.add(new Held(crossing, time, difference));
                return;
            }
            if (crossing == suspect || jumped) {
                release(0);
            }
        }
        if (jumped && crossing.reverse != null) {
            jump = change;
            held.add(new Held(crossing, time, difference));
        } else {
            crossing.keep(time, difference);
        }
    }

    private void release(long step) {
        held.forEach(packet -> packet.crossing().keep(packet.time(), packet.difference() - step));
        held.clear();
    }

    /** With one direction and no router: the fastest packets make a smoother edge than the slowest. */
    boolean guessForward(Crossing crossing) {
        Fit others = fit();
        if (others.fastest() != null && crossing.recorded > 0) {
            return new Point(crossing.lastTime, crossing.lastDifference).above(others.drift())
                    >= (double) others.offset();
        }
        double asForward = Fit.of(crossing.envelope.edge(true), List.of()).roughness();
        double asBackward = Fit.of(List.of(), crossing.envelope.edge(false)).roughness();
        boolean clear = Math.max(asForward, asBackward) > 2 * Math.min(asForward, asBackward) + 1;
        return clear ? asForward < asBackward : crossing.expectedDifference() >= 0;
    }

    private Fit fit() {
        List<Point> forward = new ArrayList<>();
        List<Point> backward = new ArrayList<>();
        for (Crossing crossing : crossings.values()) {
            if (crossing.recorded > 0 && crossing.isDecided()) {
                (crossing.seemsForward() ? forward : backward).addAll(crossing.envelope.edge(crossing.seemsForward()));
            }
        }
        return Fit.of(forward, backward);
    }

    public long recorded() {
        return recorded;
    }

    public int steps() {
        return steps;
    }

    /** The second clock minus the first, as it was at the first packet. At least one must have been recorded. */
    public ClockLine lineAtStart() {
        Fit fit = fit();
        return new ClockLine(startTime, startDifference + fit.offset(), fit.drift());
    }

    /** The same, after the steps so far. */
    public ClockLine lineNow() {
        ClockLine start = lineAtStart();
        return new ClockLine(start.at(), start.offset() + stepped, start.drift());
    }

    /** Whether the direction of some of the recorded packets is known, without which there is no line. */
    public boolean hasLine() {
        return crossings.values().stream().anyMatch(crossing -> crossing.recorded > 0 && crossing.isDecided());
    }

    /** The least delay, which is negative if the times contradict each other; null if only one direction is shared. */
    public @Nullable Long fastest() {
        return fit().fastest();
    }

    /** {@code forward} says whether the link's first tap is the upstream one. */
    public PathHop.Timing timing(@Nullable Crossing crossing, boolean forward) {
        if (recorded == 0) {
            return PathHop.Timing.UNKNOWN;
        }
        Fit fit = fit();
        int sign = forward ? 1 : -1;
        return new PathHop.Timing(
                crossing == null ? null : crossing.delay(fit),
                sign * (startDifference + fit.offset()),
                fit.driftKnown() ? (double) Math.round(sign * fit.drift() * 1e8) / 100 : null,
                steps);
    }

    /** No more packets will come to confirm a step, or to show a direction. */
    public void finish() {
        release(0);
        for (Crossing crossing : crossings.values()) {
            boolean unused = crossing.hasMatches() && crossing.isForward();
        }
    }
}
