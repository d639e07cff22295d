package org.rdmascope.diagnosis.path;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Closed;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.HostPair;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Opened;

/** The connections between two hosts, open or lately closed. What works on one rules out causes of another's trouble. */
public final class Neighbours {
    private static final int REMEMBERED = 256;
    private static final int MAX_COMPARED = 1024;

    private final Set<Connection> known = new LinkedHashSet<>();
    private final Deque<Connection> closed = new ArrayDeque<>();

    /** Made when trouble first calls for it, which a healthy capture never does. */
    private @Nullable Map<HostPair, Set<Connection>> byHosts;

    /** One host's end of a connection, and the other's. */
    record Ends(Connection connection, Endpoint from, Endpoint to) {}

    public void watch(Bus events) {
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

    List<Ends> between(Address from, Address to) {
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
    boolean haveIwarp(Address from, int fromPort, Address to, int toPort) {
        return between(from, to).stream()
                .anyMatch(ends -> ends.connection().transport.isByteStream()
                        && (ends.from().port == fromPort || ends.to().port == toPort));
    }
}
