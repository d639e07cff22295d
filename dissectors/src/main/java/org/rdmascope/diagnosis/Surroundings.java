package org.rdmascope.diagnosis;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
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
import org.rdmascope.transport.event.PerConnection;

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
    private final PerConnection<Connection> open = new PerConnection<>();

    /** A ring, in which the oldest is overwritten unread. */
    private final @Nullable Connection[] closed = new Connection[REMEMBERED];

    private int nextClosed;

    private record Index(
            Set<Connection> all, Map<HostPair, Set<Connection>> byHosts, Map<Address, Set<Connection>> byHost) {
        void add(Connection connection) {
            all.add(connection);
            file(byHosts, connection.hosts(), connection);
            file(byHost, connection.active.address, connection);
            file(byHost, connection.passive.address, connection);
        }

        void remove(Connection connection) {
            all.remove(connection);
            drop(byHosts, connection.hosts(), connection);
            drop(byHost, connection.active.address, connection);
            drop(byHost, connection.passive.address, connection);
        }

        private static <K> void file(Map<K, Set<Connection>> index, K key, Connection connection) {
            index.computeIfAbsent(key, unused -> new LinkedHashSet<>()).add(connection);
        }

        private static <K> void drop(Map<K, Set<Connection>> index, K key, Connection connection) {
            index.computeIfPresent(key, (unused, filed) -> filed.remove(connection) && filed.isEmpty() ? null : filed);
        }
    }

    /** Made when trouble first calls for it, which a healthy capture never does. */
    private @Nullable Index index;

    public final OtherTraffic other = new OtherTraffic();

    /** One host's end of a connection, and the other's. */
    public record Ends(Connection connection, Endpoint from, Endpoint to) {}

    void watch(Bus events) {
        other.watch(events);
        events.on(Opened.class, opened -> opened(opened.connection()))
                .on(Closed.class, ended -> closed(ended.connection()));
    }

    private void opened(Connection connection) {
        open.put(connection, connection);
        if (index != null) {
            index.add(connection);
        }
    }

    private void closed(Connection connection) {
        open.remove(connection);
        Connection forgotten = index == null ? null : closed[nextClosed];
        if (index != null && forgotten != null) {
            index.remove(forgotten);
        }
        closed[nextClosed] = connection;
        nextClosed = (nextClosed + 1) % REMEMBERED;
    }

    private Index index() {
        if (index == null) {
            index = new Index(new LinkedHashSet<>(), new HashMap<>(), new HashMap<>());
            Stream.concat(open.values(), Stream.of(closed).filter(Objects::nonNull))
                    .sorted(Comparator.comparingInt(connection -> connection.id))
                    .forEach(index::add);
        }
        return index;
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
        return index().byHosts.getOrDefault(HostPair.of(from, to), Set.of()).stream()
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

    public Stream<Connection> touching(Address host) {
        return index().byHost.getOrDefault(host, Set.of()).stream().limit(MAX_COMPARED);
    }

    /** Those between the same two MAC addresses, which may be the same hosts under other addresses. */
    public Stream<Connection> onTheSameLink(Connection connection) {
        Endpoint own = connection.active;
        return own.sourceMac == 0
                ? Stream.empty()
                : index().all.stream()
                        .limit(MAX_COMPARED)
                        .filter(other -> Stream.of(other.active, other.passive)
                                .anyMatch(end ->
                                        end.sourceMac == own.sourceMac && end.destinationMac == own.destinationMac));
    }
}
