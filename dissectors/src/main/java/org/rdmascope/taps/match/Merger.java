package org.rdmascope.taps.match;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Bus;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.model.path.PathsKnown;
import org.rdmascope.model.path.TapsResult;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.source.Frame;
import org.rdmascope.source.TapNote;

/** Holds frames until the other taps have shown their copies, and passes each packet on to be analysed once. */
public final class Merger {
    /** Every frame waits this long, for taps that have not seen its flow before. */
    private static final int LEAST_FRAMES = 1024;

    private static final long LEAST_NANOS = 250_000_000;

    /** A frame waits this long for a tap that should have its packet, unless the window fills first. */
    private static final long MOST_NANOS = 5_000_000_000L;

    /** How long a frame waits while nothing arrives. */
    private static final long IDLE_NANOS = 1_000_000_000;

    private final Window window = new Window();
    private final Routes routes = new Routes(window);
    private final PacketMatcher packets = new PacketMatcher();
    private final ArrayDeque<Journey> due = new ArrayDeque<>();
    private final TapList taps;
    private final Intake intake;
    private final Accounts accounts;
    private final StandIns standIns;
    private final LateCopies lateCopies;
    private final Consumer<Frame> engine;
    private final Bus results;
    private final boolean lists;
    private boolean onlyPaths;
    private long shared;
    private long analysedUntil = Long.MIN_VALUE;
    private long idleSince;
    private long idleAt;

    /** @param lists whether the frames that are not analysed are wanted too */
    public Merger(
            Set<Integer> rocePorts, TapList taps, Passed passed, Bus results, boolean lists, Consumer<Frame> engine) {
        this.taps = taps;
        this.results = results;
        this.lists = lists;
        this.engine = engine;
        intake = new Intake(rocePorts, taps, routes, packets);
        accounts = new Accounts(results);
        standIns = new StandIns(this::borrowed);
        lateCopies = new LateCopies(passed, taps);
    }

    /** From now on the engine gets only the TCP that it may find to be iWARP. */
    public void onlyPaths() {
        onlyPaths = true;
    }

    public void accept(Frame frame) {
        if (frame.analysed || lists) {
            intake.take(window.add(frame));
        }
        for (Sighting oldest = window.oldest(); oldest != null && mayLeave(oldest); oldest = window.oldest()) {
            release(oldest);
        }
    }

    private boolean mayLeave(Sighting oldest) {
        if (!oldest.followed || window.isFull()) {
            return true;
        }
        long age = oldest.tap.lastTime - oldest.recordedTime;
        if (age < LEAST_NANOS && window.size() < LEAST_FRAMES) {
            return false;
        }
        return age >= MOST_NANOS || (isComplete(oldest) && neighboursAreComplete(oldest));
    }

    private static boolean isComplete(Sighting sighting) {
        Flow flow = sighting.flow;
        Route route = flow.way.route;
        if (sighting.open.isEmpty()) {
            return true;
        }
        if (route.shared == 0) {
            return route.explored;
        }
        if (flow.opening || (flow.back != null && flow.back.opening) || !flow.way.isOrderDecided()) {
            return false;
        }
        for (int i = 0; i < sighting.open.size(); i++) {
            long slots = sighting.open.get(i).slots;
            if ((flow.expected(slots) & ~slots) != 0) {
                return false;
            }
        }
        return true;
    }

    private boolean neighboursAreComplete(Sighting sighting) {
        for (int i = 0; i < sighting.open.size(); i++) {
            Journey before = missedBefore(sighting.open.get(i), sighting.slot);
            if (before != null && !isComplete(before.any())) {
                return false;
            }
        }
        return true;
    }

    /** A packet that another tap saw just before this one, and that the tap in this slot lacks. It is due first. */
    private @Nullable Journey missedBefore(Journey journey, int slot) {
        for (long rest = journey.slots & ~(1L << slot); rest != 0; rest &= rest - 1) {
            Sighting other = journey.first(rest);
            Journey found = lacking(window.at(other.opposite), slot, null);
            found = found != null ? found : lacking(window.at(other.previous), slot, null);
            found = found != null ? found : lacking(other, slot, journey);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    @SuppressWarnings("ReferenceEquality")
    private static @Nullable Journey lacking(@Nullable Sighting sighting, int slot, @Nullable Journey before) {
        for (int i = 0; sighting != null && i < sighting.open.size() && sighting.open.get(i) != before; i++) {
            Journey part = sighting.open.get(i);
            if (!part.has(slot) && !part.due) {
                return part;
            }
        }
        return null;
    }

    private void release(Sighting oldest) {
        if (oldest.followed) {
            while (!oldest.open.isEmpty()) {
                settleWithThoseBefore(oldest.open.get(0), oldest.slot);
            }
            Accounts.arrived(oldest);
        }
        Frame frame = oldest.frame;
        boolean inPlace = frame.analysed && (oldest.copyOf == 0 || oldest.substitutes != null);
        if (inPlace) {
            standIns.releaseUntil(frame.time);
            if (oldest.followed) {
                standIns.releaseBefore(oldest);
            }
        }
        if (oldest.substitutes != null) {
            oldest.substitutes.forEach(this::borrowed);
        }
        frame.analysed &= oldest.copyOf == 0;
        boolean wanted = !onlyPaths || (oldest.followed && !oldest.flow.isRdma);
        if (wanted && (frame.analysed || lists)) {
            pass(oldest);
        }
        window.removeOldest(oldest);
    }

    private void pass(Sighting sighting) {
        Frame frame = sighting.frame;
        if (sighting.followed && (lists || sighting.markedClass >= 0)) {
            long copyOf = sighting.copyOf == frame.number ? 0 : Math.max(0, sighting.copyOf);
            frame.tap = new TapNote(sighting.tap.name, copyOf, false, sighting.loans, sighting.markedClass, 0, -1);
        }
        if (frame.analysed) {
            // Realigning a clock is no step back in the capture.
            boolean realigned = frame.lane != null && frame.lane.shares();
            frame.time = realigned ? Math.max(frame.time, analysedUntil) : frame.time;
            analysedUntil = frame.time;
        }
        engine.accept(frame);
    }

    private void borrowed(Frame frame) {
        frame.time = Math.max(frame.time, analysedUntil);
        analysedUntil = frame.time;
        if (!onlyPaths) {
            engine.accept(frame);
        }
    }

    private void settleWithThoseBefore(Journey journey, int slot) {
        for (Journey next = journey; next != null; ) {
            next.due = true;
            Journey before = missedBefore(next, slot);
            if (before != null) {
                due.push(next);
                next = before;
            } else {
                settle(next);
                next = due.poll();
            }
        }
    }

    private void settle(Journey journey) {
        journey.flow.way.route.explored = true;
        if (!lateCopies.dropIfLate(journey)) {
            shared += Long.bitCount(journey.slots) > 1 && journey.flow.isRdma ? 1 : 0;
            standIns.choose(journey);
            accounts.enter(journey);
        }
        journey.settled = true;
        for (long rest = journey.slots; rest != 0; rest &= rest - 1) {
            journey.first(rest).open.remove(journey);
        }
        if (!journey.isBytes()) {
            packets.remove(journey);
        } else if (journey.flow.segments != null) {
            journey.flow.segments.dropSettled();
        }
    }

    /** The engine found iWARP in this segment, whose connection began before the capture. */
    public void carriesRdma(TcpSegment segment) {
        Flow flow = routes.find(Identity.ofFlow(segment.source, segment.destination, Identity.channel(segment)));
        if (flow != null) {
            flow.carriesRdma();
        }
    }

    /** Returns whether nothing waits any more. */
    public boolean idle(long now) {
        if (now - idleSince >= IDLE_NANOS) {
            releaseUpTo(idleAt);
            idleSince = now;
            idleAt = window.tail();
        }
        return window.size() == 0;
    }

    public void drain() {
        releaseUpTo(window.tail());
    }

    private void releaseUpTo(long end) {
        for (Sighting oldest = window.oldest(); oldest != null && oldest.serial < end; oldest = window.oldest()) {
            release(oldest);
        }
        if (window.size() == 0) {
            standIns.releaseUntil(Long.MAX_VALUE);
        }
    }

    /** Whether a frame has had to leave, or would have had the time to meet its copies. */
    public boolean hasWaitedInVain() {
        return taps.size() <= 1 && (window.tail() >= Window.MOST_FRAMES / 4 || lateCopies.hasSeenAny());
    }

    public List<PathHop> troubledHops() {
        return routes.troubledHops();
    }

    /** Publishes the results, and returns them too. */
    public PathsKnown finish() {
        drain();
        List<PathHop> hops = routes.finish();
        hops.forEach(results::publish);
        TapsResult all = new TapsResult(taps.results(), shared, lateCopies.result(), intake.unfollowed());
        results.publish(all);
        return new PathsKnown(all, hops);
    }
}
