package org.rdmascope.analysis.flows;

import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Closed;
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

/** Measures every flow of a capture, and the pauses on its links. */
public final class Flows {
    /** The connections open at one time whose flows get a timeline and fine distributions. */
    public static final int MAX_DETAILED_CONNECTIONS = 2048;

    private static final int MAX_LINKS = 1024;

    private static final class Directions {
        final boolean detailed;

        @Nullable
        FlowMeter active;

        @Nullable
        FlowMeter passive;

        Directions(boolean detailed) {
            this.detailed = detailed;
        }

        @Nullable
        FlowMeter of(Side sender) {
            return sender == Side.ACTIVE ? active : passive;
        }
    }

    private final FlowOptions options;
    private final Bus events;
    private final Bus results;
    private final BurstMeter bursts;
    private final IdentityHashMap<Connection, Directions> open = new IdentityHashMap<>();
    private final IdentityHashMap<Origin, PausedLink> links = new IdentityHashMap<>();
    private final Set<FlowMeter> inInterval = new LinkedHashSet<>();
    private int detailedConnections;
    private Origin origin = Origin.UNKNOWN;
    private PausedLink link;
    private FlowResult.@Nullable Period interval;
    private long now;

    public Flows(Context context, FlowOptions options) {
        this.options = options;
        events = context.events();
        results = context.results();
        bursts = new BurstMeter(events);
        link = linkOf(origin);
        events.on(Opened.class, opened -> open(opened.connection()))
                .on(Passage.class, this::packet)
                .on(Operation.class, this::message)
                .on(PauseFrame.class, frame -> link.accept(frame))
                .on(Closed.class, closed -> close(closed.connection()));
    }

    /** Intervals count from the first frame. */
    @SuppressWarnings("ReferenceEquality") // The frames of an interface share one instance.
    public void nextFrame(Origin next, long time) {
        if (interval == null && options.intervalNanos() > 0) {
            interval = new FlowResult.Period(time, 0, options.intervalNanos());
        }
        if (next != origin) {
            origin = next;
            link = links.size() < MAX_LINKS || links.containsKey(next) ? linkOf(next) : link;
        }
    }

    private PausedLink linkOf(Origin where) {
        PausedLink known = links.get(where);
        if (known == null) {
            known = new PausedLink(links.size(), options.linkSpeed() > 0 ? options.linkSpeed() : where.bitsPerSecond());
            links.put(where, known);
        }
        return known;
    }

    public void advanceTo(long time) {
        now = Math.max(now, time);
        FlowResult.Period current = interval;
        if (current == null || time - current.start() < current.nanos()) {
            return;
        }
        endInterval();
        long skipped = (time - current.start()) / current.nanos() * current.nanos();
        long start = current.start() + skipped;
        interval = new FlowResult.Period(start, current.offset() + skipped, current.nanos());
        links.values().forEach(each -> each.beginInterval(start));
    }

    private void endInterval() {
        if (interval != null) {
            inInterval.forEach(this::publishInterval);
            inInterval.clear();
            results.publish(new FlowResult.IntervalEnded(interval));
        }
    }

    private void publishInterval(FlowMeter meter) {
        FlowResult part = interval == null
                ? null
                : meter.endInterval(interval, Math.min(now, interval.start() + interval.nanos()));
        if (part != null) {
            results.publish(new FlowResult.InInterval(part));
        }
    }

    private void open(Connection connection) {
        boolean detailed = detailedConnections < MAX_DETAILED_CONNECTIONS;
        detailedConnections += detailed ? 1 : 0;
        open.put(connection, new Directions(detailed));
    }

    private FlowMeter meter(Directions directions, Connection connection, Side sender) {
        FlowMeter meter = directions.of(sender);
        if (meter == null) {
            meter = new FlowMeter(connection, sender, directions.detailed, bursts);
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
        Connection connection = passage.connection;
        Directions directions = open.get(connection);
        if (connection == null
                || directions == null
                || passage.kind == FrameKind.SETUP
                || passage.arrival == Passage.Arrival.COPY) {
            return;
        }
        Side receiver = passage.sender.peer();
        FlowMeter reverse = directions.of(receiver);
        meter(directions, connection, passage.sender).packet(passage, link, reverse);
        if (passage.kind == FrameKind.NOTIFICATION) {
            meter(directions, connection, receiver).notified(passage.packet);
        } else if (passage.kind == FrameKind.RETRY && reverse != null) {
            reverse.askedAgain(passage.packet);
        }
    }

    private void message(Operation message) {
        Directions directions = open.get(message.connection);
        Side carrier = message.kind == OperationKind.READ ? message.from.peer() : message.from;
        if (directions != null && directions.of(carrier) != null && !message.readyToReceive) {
            meter(directions, message.connection, carrier).message(message);
        }
    }

    private void close(Connection connection) {
        Directions directions = open.remove(connection);
        if (directions == null) {
            return;
        }
        detailedConnections -= directions.detailed ? 1 : 0;
        for (Side sender : Side.values()) {
            FlowMeter meter = directions.of(sender);
            if (meter != null && inInterval.remove(meter)) {
                publishInterval(meter);
            }
            long end = connection.ending != null ? connection.lastTime : now;
            FlowEnded ended = meter == null ? null : meter.finish(end, directions.of(sender.peer()));
            if (ended != null) {
                events.publish(ended);
                results.publish(ended.result());
            }
        }
    }

    /** After every connection has been closed. */
    public void finish(long captureEnd) {
        endInterval();
        bursts.finish();
        links.values().forEach(each -> each.finish(captureEnd, events::publish));
    }
}
