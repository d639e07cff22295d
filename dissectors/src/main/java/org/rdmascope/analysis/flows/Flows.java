package org.rdmascope.analysis.flows;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Change;
import org.rdmascope.analysis.Closed;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.Levels;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Side;
import org.rdmascope.model.flow.FlowOptions;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.packet.decode.PauseFrame;
import org.rdmascope.source.Frame;
import org.rdmascope.source.Origin;
import org.rdmascope.transport.Context;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Glance;
import org.rdmascope.transport.event.Opened;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.transport.event.PerConnection;
import org.rdmascope.transport.event.Review;
import org.rdmascope.transport.event.Reviews;
import org.rdmascope.transport.event.StrayNotification;
import org.rdmascope.transport.event.Tick;

/** Measures every flow of a capture, and the pauses on its links. */
public final class Flows {
    /** The connections open at one time whose flows get a timeline and fine distributions. */
    private static final int MAX_DETAILED_CONNECTIONS = 2048;

    private static final int MAX_HOSTS = 16_384;

    /** Flows are judged and compared over this much time. */
    private static final long WINDOW_NANOS = Review.QUIET_NANOS;

    private static final long NO_WINDOW = Long.MIN_VALUE;

    private static final class Directions {
        final Connection connection;
        final boolean detailed;

        @Nullable
        FlowMeter active;

        @Nullable
        FlowMeter passive;

        Directions(Connection connection, boolean detailed) {
            this.connection = connection;
            this.detailed = detailed;
        }

        @Nullable
        FlowMeter of(Side sender) {
            return sender == Side.ACTIVE ? active : passive;
        }
    }

    private final long intervalNanos;
    private final Bus events;
    private final Reviews reviews;
    private final Bus results;
    private final Bus.Channel<Levels.Congestion> signs;
    private final Bus.Channel<FlowWindow> windows;
    private final Bus.Channel<FlowResult> wholes;
    private final Bus.Channel<FlowResult.WithData> wholesWithData;
    private final PausingPorts ports;
    private final Map<Address, HostMeter> hosts = new LinkedHashMap<>();
    private final PerConnection<Directions> open = new PerConnection<>();
    private final Set<FlowMeter> inInterval = new LinkedHashSet<>();
    private int detailedConnections;
    private Origin lastOrigin = Origin.UNKNOWN;

    /** The same for all files of one tap. */
    private Origin origin = Origin.UNKNOWN;

    private FlowResult.@Nullable Period interval;
    private long now;
    private long windowStart = NO_WINDOW;

    public Flows(Context context, FlowOptions options) {
        intervalNanos = options.intervalNanos();
        events = context.events();
        results = context.results();
        reviews = context.reviews();
        signs = results.channel(Levels.Congestion.class);
        windows = events.channel(FlowWindow.class);
        wholes = results.channel(FlowResult.class);
        wholesWithData = results.channel(FlowResult.WithData.class);
        ports = new PausingPorts(options.linkSpeed());
    }

    public void watch() {
        events.on(Opened.class, opened -> open(opened.connection()))
                .on(Operation.class, this::message)
                .on(PauseFrame.class, this::pause)
                .on(StrayNotification.class, this::strayNotification)
                .on(Closed.class, this::close)
                .on(Glance.class, this::glance)
                .on(Tick.class, tick -> tick(tick.now()));
    }

    /** Intervals count from the first frame. */
    @SuppressWarnings("ReferenceEquality") // All frames of an interface share one.
    public void nextFrame(Frame frame) {
        if (frame.origin != lastOrigin) {
            lastOrigin = frame.origin;
            origin = frame.lane == null ? lastOrigin : frame.lane.firstAt(lastOrigin);
        }
        if (intervalNanos > 0 && interval == null) {
            interval = new FlowResult.Period(frame.time, 0, intervalNanos);
        }
    }

    public void advanceTo(long time) {
        now = Math.max(now, time);
        for (FlowResult.Period over = interval; over != null && time - over.start() >= intervalNanos; over = interval) {
            endInterval(over);
            // An interval with no frame in it has rows only while a pause runs.
            long step = ports.anyRunsPast(over.start() + intervalNanos)
                    ? intervalNanos
                    : (time - over.start()) / intervalNanos * intervalNanos;
            interval = new FlowResult.Period(over.start() + step, over.offset() + step, intervalNanos);
            ports.beginInterval(over.start() + step);
        }
    }

    private void endInterval(FlowResult.Period period) {
        if (ports.anyRunsPast(period.start())) {
            joinPausedFlows(period);
        }
        for (FlowMeter meter : inInterval) {
            publishInterval(meter, period);
        }
        inInterval.clear();
        results.publish(new FlowResult.IntervalEnded(period));
    }

    private void joinPausedFlows(FlowResult.Period period) {
        List<FlowMeter> waiting = new ArrayList<>();
        for (Directions directions : open.values().toList()) {
            for (Side sender : Side.values()) {
                FlowMeter meter = directions.of(sender);
                if (meter != null && meter.wasPausedInInterval(endOf(period)) && meter.joinInterval()) {
                    waiting.add(meter);
                }
            }
        }
        waiting.sort(
                Comparator.<FlowMeter>comparingInt(meter -> meter.connection.id).thenComparing(meter -> meter.sender));
        inInterval.addAll(waiting);
    }

    private long endOf(FlowResult.Period period) {
        return Math.min(now, period.start() + period.nanos());
    }

    private void publishInterval(FlowMeter meter, FlowResult.Period period) {
        FlowResult part = meter.endInterval(period, endOf(period));
        if (part != null) {
            results.publish(new FlowResult.InInterval(part));
        }
    }

    private void open(Connection connection) {
        boolean detailed = detailedConnections < MAX_DETAILED_CONNECTIONS;
        detailedConnections += detailed ? 1 : 0;
        open.put(connection, new Directions(connection, detailed));
    }

    private @Nullable Directions directionsOf(@Nullable Connection connection) {
        return connection == null ? null : open.get(connection);
    }

    /** Null past {@link #MAX_HOSTS}. */
    private @Nullable HostMeter host(Address address) {
        HostMeter host = hosts.get(address);
        if (host == null && hosts.size() < MAX_HOSTS) {
            host = new HostMeter(address, events.channel(Burst.class));
            hosts.put(address, host);
        }
        return host;
    }

    private FlowMeter meter(Directions directions, Side sender) {
        FlowMeter meter = directions.of(sender);
        if (meter == null) {
            Connection connection = directions.connection;
            FlowMeter reverse = directions.of(sender.peer());
            meter = new FlowMeter(
                    connection,
                    sender,
                    directions.detailed,
                    reverse != null ? reverse.receivingHost : host(connection.end(sender).address),
                    reverse != null ? reverse.sendingHost : host(connection.end(sender.peer()).address));
            if (sender == Side.ACTIVE) {
                directions.active = meter;
            } else {
                directions.passive = meter;
            }
        }
        if (interval != null && meter.joinInterval()) {
            inInterval.add(meter);
        }
        return meter;
    }

    /** Called for every packet, and so not through the bus. */
    public void packet(Passage passage) {
        Directions directions = passage.kind == FrameKind.SETUP || passage.arrival == Passage.Arrival.COPY
                ? null
                : directionsOf(passage.connection);
        if (directions == null) {
            return;
        }
        FlowMeter known = directions.of(passage.sender);
        if (known == null || !known.takesAsSteady(passage, origin, directions.of(passage.sender.peer()))) {
            measureInFull(passage, directions);
        }
    }

    private void measureInFull(Passage passage, Directions directions) {
        windowStart = windowStart == NO_WINDOW ? passage.packet.time : windowStart;
        Side receiver = passage.sender.peer();
        FlowMeter reverse = directions.of(receiver);
        List<Change> changes = meter(directions, passage.sender).packet(passage, ports, origin, reverse);
        if (signs.isWanted()) {
            tellSigns(passage, directions.connection.id);
        }
        for (int i = 0; i < changes.size(); i++) {
            events.publish(changes.get(i));
        }
        if (passage.kind == FrameKind.NOTIFICATION) {
            meter(directions, receiver).notified(passage.packet);
        } else if (passage.kind == FrameKind.RETRY && reverse != null) {
            reverse.askedAgain(passage.packet);
        }
    }

    private void tellSigns(Passage passage, int connection) {
        if (TrafficClass.isMarked(passage.packet)) {
            signs.publish(new Levels.Congestion(
                    Levels.Congestion.Sign.MARK, connection, passage.sender, passage.packet.time));
        }
        if (passage.kind == FrameKind.NOTIFICATION) {
            signs.publish(new Levels.Congestion(
                    Levels.Congestion.Sign.CNP, connection, passage.sender.peer(), passage.packet.time));
        }
    }

    private void pause(PauseFrame frame) {
        ports.accept(frame, origin);
        if (signs.isWanted() && frame.pauses.stream().anyMatch(pause -> pause.quanta() > 0)) {
            signs.publish(new Levels.Congestion(Levels.Congestion.Sign.PAUSE, 0, Side.ACTIVE, frame.time));
        }
    }

    private void strayNotification(StrayNotification stray) {
        HostMeter sender = host(stray.cnp().source);
        if (sender != null) {
            sender.cnpsSent++;
        }
    }

    private void message(Operation message) {
        Directions directions = directionsOf(message.connection);
        Side carrier = message.kind == OperationKind.READ ? message.from.peer() : message.from;
        if (directions != null
                && directions.of(carrier) != null
                && !message.readyToReceive
                && message.connection.sampling() == 1) {
            meter(directions, carrier).message(message);
        }
    }

    private void close(Closed closed) {
        Connection connection = closed.connection();
        Directions directions = open.remove(connection);

        if (directions == null) {
            return;
        }
        detailedConnections -= directions.detailed ? 1 : 0;
        for (Side sender : Side.values()) {
            FlowMeter meter = directions.of(sender);
            if (meter == null) {
                continue;
            }
            if (interval != null
                    && (inInterval.remove(meter)
                            || (meter.wasPausedInInterval(endOf(interval)) && meter.joinInterval()))) {
                publishInterval(meter, interval);
            }
            long end = connection.ending != null ? connection.lastTime : now;
            if (ports.version() > 0) {
                meter.tellPauses(end, directions.of(sender.peer()), lane -> lane.closedFlows);
            }
            FlowResult whole = wholes.isWanted() || meter.hasEverHadData() ? meter.result(end) : null;
            if (meter.hasNewsInWindow()) {
                windows.publish(meter.window(end, whole));
            }
            if (whole != null) {
                wholes.publish(whole);
                if (whole.carriesData()) {
                    wholesWithData.publish(new FlowResult.WithData(whole));
                }
            }
        }
    }

    private void glance(Glance glance) {
        if (glance.wants(FlowResult.class)) {
            forEachOpen(
                    meter -> glance.isNews(meter.connection.lastFrame) || ports.anyRunsPast(now),
                    (meter, reverse) -> Optional.ofNullable(meter.result(now)).ifPresent(glance.into()::publish));
        }
    }

    private void tick(long time) {
        if (windowStart != NO_WINDOW && time - windowStart >= WINDOW_NANOS) {
            windowStart = NO_WINDOW;
            forEachOpen(meter -> !meter.isIdleInWindow(), (meter, reverse) -> {
                if (meter.hasNewsInWindow()) {
                    windows.publish(meter.window(time, null));
                }
                meter.beginWindow(time);
            });
            hosts.values().forEach(host -> host.advanceTo(time));
            events.publish(new FlowWindow.Ended(time));
        }
        if (ports.version() > 0) {
            tellPauses(
                    time,
                    ports.inSpell()
                            .filter(lane -> lane.review.isDue(time, lane.timer.latestFrameTime()))
                            .toList(),
                    lane -> lane.isSpellOver(time));
        }
    }

    /** In the order of their connections, each with the other direction. */
    private void forEachOpen(Predicate<FlowMeter> chosen, BiConsumer<FlowMeter, @Nullable FlowMeter> action) {
        open.values()
                .flatMap(directions -> Stream.of(directions.active, directions.passive))
                .filter(meter -> meter != null && chosen.test(meter))
                .sorted(Comparator.comparingInt(meter -> meter.connection.id))
                .forEach(meter -> action.accept(
                        meter,
                        Objects.requireNonNull(open.get(meter.connection)).of(meter.sender.peer())));
    }

    private void tellPauses(long time, List<PausedPriority> due, Predicate<PausedPriority> isOver) {
        if (due.isEmpty()) {
            return;
        }
        Map<PausedPriority, PausedPriority.Tally> tallies = new LinkedHashMap<>();
        due.forEach(lane -> tallies.put(lane, lane.closedFlows.copy()));
        forEachOpen(meter -> true, (meter, reverse) -> meter.tellPauses(time, reverse, tallies::get));
        Set<PausedPriority> ended = new HashSet<>();
        tallies.forEach((lane, tally) -> {
            PauseSummary summary = lane.summary(time, tally);
            if (isOver.test(lane)) {
                reviews.end(lane.review);
                events.publish(summary);
                lane.endSpell(time);
                ended.add(lane);
            } else {
                reviews.run(lane.review, () -> reviews.publish(summary));
            }
        });
        if (!ended.isEmpty()) {
            forEachOpen(meter -> true, (meter, reverse) -> meter.beginPauseSpell(ended, time));
        }
    }

    /** After every connection has been closed. */
    public void finish(long captureEnd) {
        if (interval != null) {
            endInterval(interval);
        }
        for (HostMeter host : hosts.values()) {
            host.endBurst();
        }
        events.publish(new FlowWindow.Ended(captureEnd));
        tellPauses(captureEnd, ports.inSpell().toList(), lane -> true);
    }
}
