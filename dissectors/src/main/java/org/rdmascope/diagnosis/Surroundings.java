package org.rdmascope.diagnosis;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Closed;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.packet.decode.IcmpError;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Opened;

/**
 * What else is known of two hosts: their connections, open or lately closed, and what routers said of their packets. What works
 * on one connection rules out causes of another's trouble.
 */
public final class Surroundings {
    private static final int MAX_ROUTES = 1024;
    private static final int REMEMBERED = 256;
    private static final int MAX_COMPARED = 1024;

    private record Report(IcmpError.Kind kind, long time) {}

    private final Map<HostRoute, Report> reports = new LinkedHashMap<>();
    private final Set<Connection> known = new LinkedHashSet<>();
    private final Deque<Connection> closed = new ArrayDeque<>();

    /** Made when trouble first calls for it, which a healthy capture never does. */
    private @Nullable Map<HostPair, Set<Connection>> byHosts;

    /** One host's end of a connection, and the other's. */
    public record Ends(Connection connection, Endpoint from, Endpoint to) {}

    void watch(Bus events) {
        events.on(Opened.class, opened -> add(opened.connection())).on(Closed.class, ended -> {
            closed.add(ended.connection());
            if (closed.size() > REMEMBERED) {
                remove(closed.remove());
            }
        });
    }

    private void add(Connection connection) {
        known.add(connection);
        if (byHosts != null) {
            file(byHosts, connection);
        }
    }

    private static void file(Map<HostPair, Set<Connection>> index, Connection connection) {
        index.computeIfAbsent(hosts(connection), unused -> new LinkedHashSet<>())
                .add(connection);
    }

    private void remove(Connection connection) {
        known.remove(connection);
        if (byHosts != null) {
            byHosts.computeIfPresent(
                    hosts(connection),
                    (hosts, between) -> between.remove(connection) && between.isEmpty() ? null : between);
        }
    }

    private static HostPair hosts(Connection connection) {
        return HostPair.of(connection.active.address, connection.passive.address);
    }

    public void reported(IcmpError error) {
        HostRoute route = new HostRoute(error.quotedSource, error.quotedDestination);
        reports.remove(route);
        reports.put(route, new Report(error.kind, error.time));
        if (reports.size() > MAX_ROUTES) {
            reports.remove(reports.keySet().iterator().next());
        }
    }

    /** What a router last said of the packets from one host to another, if it did at that time or later. */
    public IcmpError.@Nullable Kind reportedSince(Address from, Address to, long time) {
        Report last = reports.get(new HostRoute(from, to));
        return last != null && last.time >= time ? last.kind : null;
    }

    public List<Ends> between(Address from, Address to) {
        Map<HostPair, Set<Connection>> index = byHosts;
        if (index == null) {
            index = new HashMap<>();
            for (Connection connection : known) {
                file(index, connection);
            }
            byHosts = index;
        }
        return index.getOrDefault(HostPair.of(from, to), Set.of()).stream()
                .limit(MAX_COMPARED)
                .map(connection -> connection.active.address.equals(from)
                        ? new Ends(connection, connection.active, connection.passive)
                        : new Ends(connection, connection.passive, connection.active))
                .toList();
    }

    /** Whether a TCP segment with these ends belongs to iWARP. */
    public boolean haveIwarp(Address from, int fromPort, Address to, int toPort) {
        return between(from, to).stream()
                .anyMatch(ends -> ends.connection().transport.isByteStream()
                        && (ends.from().port == fromPort || ends.to().port == toPort));
    }
}
