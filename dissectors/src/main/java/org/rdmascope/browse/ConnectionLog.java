package org.rdmascope.browse;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.store.Scratch;

/** Keeps connection n in row n - 1: what is known of it while it is open, and then its report. */
final class ConnectionLog {
    static final int MAX_DC_GROUPS = 2000;

    final RowLog<ConnectionResult> rows;

    private final Map<String, DcGroup> dcGroups = new ConcurrentHashMap<>();
    private final Set<Integer> unfinished = ConcurrentHashMap.newKeySet();
    private long mostPackets = -1;
    private volatile int busiest;

    ConnectionLog(Scratch scratch) throws IOException {
        rows = new RowLog<>(ResultKind.CONNECTIONS, scratch);
    }

    void opened(ConnectionResult connection) {
        unfinished.add(connection.id());
        rows.put(connection.id() - 1L, connection);
    }

    boolean isOpen(int id) {
        return unfinished.contains(id);
    }

    /** It is still open. */
    void soFar(ConnectionResult connection) {
        rows.put(connection.id() - 1L, connection);
        weigh(connection);
    }

    void finished(ConnectionResult connection) {
        soFar(connection);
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
