package org.rdmascope.analysis.commands;

import java.util.HashMap;
import java.util.Map;
import org.rdmascope.model.Bus;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.Sides;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.transport.event.PerConnection;
import org.rdmascope.transport.event.Stall;

/** Hands each packet of a storage connection to that connection's {@link DelayMeter}. */
final class DelayMeters {
    private static final int MAX_HOST_PAIRS = 4096;

    private final Bus events;
    private final PerConnection<DelayMeter> meters = new PerConnection<>();

    /** The lower address's first. An idle connection's keep-alives time the path for its busy siblings. */
    private final Map<HostPair, Sides<RoundTrip>> streamRoundTrips = new HashMap<>();

    private boolean watching;

    DelayMeters(Bus events) {
        this.events = events;
    }

    DelayMeter open(Connection connection) {
        if (!watching) {
            watching = true;
            events.on(Passage.class, this::passed).on(Stall.class, this::stalled);
        }
        DelayMeter meter = new DelayMeter(connection, roundTrips(connection));
        meters.put(connection, meter);
        return meter;
    }

    private Sides<RoundTrip> roundTrips(Connection connection) {
        Sides<RoundTrip> own = new Sides<>(new RoundTrip(), new RoundTrip());
        HostPair hosts = HostPair.of(connection.active.address, connection.passive.address);
        if (!connection.transport.isByteStream() || hosts.lower().equals(hosts.higher())) {
            return own;
        }
        if (streamRoundTrips.size() == MAX_HOST_PAIRS) {
            streamRoundTrips.clear();
        }
        Sides<RoundTrip> shared = streamRoundTrips.computeIfAbsent(hosts, unused -> own);
        return hosts.lower().equals(connection.active.address)
                ? shared
                : new Sides<>(shared.passive(), shared.active());
    }

    void close(Connection connection) {
        meters.remove(connection);
    }

    private void passed(Passage passage) {
        DelayMeter meter = passage.connection == null ? null : meters.get(passage.connection);
        if (meter != null) {
            meter.passed(passage);
        }
    }

    private void stalled(Stall stall) {
        DelayMeter meter = meters.get(stall.connection());
        if (meter != null && stall.trigger() == Stall.Trigger.RECEIVER_NOT_READY) {
            meter.notReady(stall.sender().peer(), stall.cost().nanos());
        }
    }
}
