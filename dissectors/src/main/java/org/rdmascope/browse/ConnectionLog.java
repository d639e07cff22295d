package org.rdmascope.browse;

import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.store.Scratch;

/** Keeps connection n in row n - 1: what is known of it while it is open, and then its report. */
final class ConnectionLog {
    static final int MAX_DC_GROUPS = 2000;

    /** How many rows of open connections one refresh writes again. */
    private static final int REFRESHED = 256;

    private static final class Open {
        final Supplier<ConnectionResult> connection;
        long shownUpTo;

        Open(Supplier<ConnectionResult> connection) {
            this.connection = connection;
        }
    }

    final RowLog<ConnectionResult> rows;
    private final Map<Integer, Open> open = new LinkedHashMap<>();
    private final Map<String, DcGroup> dcGroups = new ConcurrentHashMap<>();
    private final Set<Integer> unfinished = ConcurrentHashMap.newKeySet();
    private long mostPackets = -1;
    private volatile int busiest;

    ConnectionLog(Scratch scratch) throws IOException {
        rows = new RowLog<>(ResultKind.CONNECTIONS, scratch);
    }

    void opened(Supplier<ConnectionResult> connection) {
        ConnectionResult known = connection.get();
        open.put(known.id(), new Open(connection));
        unfinished.add(known.id());
        rows.put(known.id() - 1L, known);
    }

    /** Whether its row still lacks what the analysis adds at its end. */
    boolean isOpen(int id) {
        return unfinished.contains(id);
    }

    /** Writes the open connections that changed, those that waited longest first. */
    void refresh() {
        for (Open entry : open.values().stream().limit(REFRESHED).toList()) {
            ConnectionResult connection = entry.connection.get();
            if (connection.last().frame() > entry.shownUpTo) {
                entry.shownUpTo = connection.last().frame();
                rows.put(connection.id() - 1L, connection);
                weigh(connection);
            }
            open.remove(connection.id());
            open.put(connection.id(), entry);
        }
    }

    void finished(ConnectionResult connection) {
        open.remove(connection.id());
        rows.put(connection.id() - 1L, connection);
        weigh(connection);
        unfinished.remove(connection.id());
        if (connection.dc() != null) {
            DcGroup episode = DcGroup.of(connection, connection.dc());
            if (dcGroups.size() < MAX_DC_GROUPS || dcGroups.containsKey(episode.name())) {
                dcGroups.merge(episode.name(), episode, DcGroup::plus);
            }
        }
    }

    private void weigh(ConnectionResult connection) {
        long packets = connection.active().packets() + connection.passive().packets();
        if (packets > mostPackets) {
            mostPackets = packets;
            busiest = connection.id();
        }
    }

    int busiest() {
        return busiest;
    }

    List<DcGroup> dcGroups() {
        return dcGroups.values().stream()
                .sorted(Comparator.comparingLong(DcGroup::firstFrame))
                .toList();
    }
}
