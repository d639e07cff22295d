package org.rdmascope.analysis.flows;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Closed;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Side;
import org.rdmascope.model.flow.FlowOptions;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.packet.decode.PauseFrame;
import org.rdmascope.source.Origin;
import org.rdmascope.transport.Context;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Opened;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.transport.event.StrayNotification;

/** Measures every flow of a capture, and the pauses on its links. */
public final class Flows {
    /** The connections open at one time whose flows get a timeline and fine distributions. */
    private static final int MAX_DETAILED_CONNECTIONS = 2048;

    private static final int MAX_HOSTS = 16_384;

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
    private final Bus results;
    private final PausingPorts ports;
    private final Map<Address, HostMeter> hosts = new LinkedHashMap<>();
    private final IdentityHashMap<Connection, Directions> open = new IdentityHashMap<>();
    private final Set<FlowMeter> inInterval = new LinkedHashSet<>();
    /** Packets come in trains, so the next is often of the same connection. */
    private @Nullable Directions latest;

    private int detailedConnections;
    private Origin origin = Origin.UNKNOWN;
    private FlowResult.@Nullable Period interval;
    private long now;

    public Flows(Context context, FlowOptions options) {
        intervalNanos = options.intervalNanos();
        events = context.events();
        results = context.results();
        ports = new PausingPorts(options.linkSpeed(), events);
        events.on(Opened.class, opened -> open(opened.connection()))
                .on(Passage.class, this::packet)
                .on(Operation.class, this::message)
                .on(PauseFrame.class, frame -> ports.accept(frame, origin))
                .on(StrayNotification.class, this::strayNotification)
                .on(Closed.class, this::close);
    }

    /** Intervals count from the first frame. */
    public void nextFrame(Origin capturedAt, long time) {
        origin = capturedAt;
        if (intervalNanos > 0 && interval == null) {
            interval = new FlowResult.Period(time, 0, intervalNanos);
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
        for (Directions directions : open.values()) {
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
        if (latest == null || latest.connection != connection) {
            latest = open.get(connection);
        }
        return latest;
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
            meter = new FlowMeter(
                    connection,
                    sender,
                    directions.detailed,
                    host(connection.end(sender).address),
                    host(connection.end(sender.peer()).address));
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

    private void packet(Passage passage) {
        Directions directions = passage.kind == FrameKind.SETUP || passage.arrival == Passage.Arrival.COPY
                ? null
                : directionsOf(passage.connection);
        if (directions == null) {
            return;
        }
        Side receiver = passage.sender.peer();
        FlowMeter reverse = directions.of(receiver);
        meter(directions, passage.sender).packet(passage, ports, origin, reverse);
        if (passage.kind == FrameKind.NOTIFICATION) {
            meter(directions, receiver).notified(passage.packet);
        } else if (passage.kind == FrameKind.RETRY && reverse != null) {
            reverse.askedAgain(passage.packet);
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
        latest = null;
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
            FlowEnded ended =
                    meter.finish(connection.ending != null ? connection.lastTime : now, directions.of(sender.peer()));
            if (ended != null) {
                events.publish(ended);
                results.publish(ended.result());
            }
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
        ports.finish(captureEnd);
    }
}
