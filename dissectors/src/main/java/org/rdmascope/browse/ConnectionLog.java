package org.rdmascope.browse;

import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.rdmascope.analysis.ConnectionReport;
import org.rdmascope.analysis.Totals;
import org.rdmascope.model.Negotiation;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Sides;
import org.rdmascope.output.table.ConnectionTable;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.store.Scratch;
import org.rdmascope.transport.event.Connection;

/** Keeps connection n in row n - 1: what is known of it while it is open, and then its report. */
final class ConnectionLog {
    static final int MAX_DC_GROUPS = 2000;

    /** How many rows of open connections one refresh writes again. */
    private static final int REFRESHED = 256;

    private static final Set<String> KNOWN_WHILE_OPEN = Set.of(
            "id",
            "transport",
            "service",
            "setup",
            "state",
            "first_frame",
            "last_frame",
            "start_ns",
            "duration_ns",
            Handshake.HEADING,
            Handshake.ACTIVE,
            Handshake.PASSIVE,
            Handshake.OFFERS,
            DcGroup.KEY);

    private static final class Open {
        final Connection connection;
        long shownUpTo;

        Open(Connection connection) {
            this.connection = connection;
        }
    }

    final RowLog<ConnectionReport> rows;
    private final Map<Integer, Open> open = new LinkedHashMap<>();
    private final Map<String, DcGroup> dcGroups = new ConcurrentHashMap<>();
    private long mostPackets = -1;
    private volatile int busiest;

    ConnectionLog(Scratch scratch) throws IOException {
        rows = new RowLog<>(ConnectionTable.TABLE, Handshake.COLUMNS, scratch);
    }

    void seen(Connection connection) {
        if (!open.containsKey(connection.id)) {
            open.put(connection.id, new Open(connection));
        }
    }

    /** Writes the open connections that changed, those that waited longest first. */
    void refresh() {
        List<Open> changed = open.values().stream()
                .filter(entry -> entry.connection.lastFrame > entry.shownUpTo)
                .limit(REFRESHED)
                .toList();
        for (Open entry : changed) {
            Connection connection = entry.connection;
            entry.shownUpTo = connection.lastFrame;
            rows.putPart(connection.id - 1L, unfinished(connection), ConnectionLog::isKnownWhileOpen);
            weigh(connection);
            open.remove(connection.id);
            open.put(connection.id, entry);
        }
    }

    private static boolean isKnownWhileOpen(String key) {
        return KNOWN_WHILE_OPEN.contains(key) || key.startsWith("active.") || key.startsWith("passive.");
    }

    /** Only carries the connection to the columns that read nothing else. */
    private static ConnectionReport unfinished(Connection connection) {
        ReadUsage none = new ReadUsage(ReadLimit.NONE, 0, ReadLimit.UNKNOWN, 0, 0, 0, ReadUsage.Verdict.NOT_JUDGED);
        Negotiation unknown =
                new Negotiation(new Sides<>(ReadLimit.NONE, ReadLimit.NONE), Negotiation.Outcome.UNKNOWN, Set.of());
        return new ConnectionReport(
                connection, null, List.of(), Payload.EMPTY, unknown, new Sides<>(none, none), null, new Totals());
    }

    void finished(ConnectionReport report) {
        Connection connection = report.connection();
        open.remove(connection.id);
        rows.put(connection.id - 1L, report);
        weigh(connection);
        if (connection.dc != null) {
            DcGroup episode = DcGroup.of(connection, connection.dc);
            if (dcGroups.size() < MAX_DC_GROUPS || dcGroups.containsKey(episode.name())) {
                dcGroups.merge(episode.name(), episode, DcGroup::plus);
            }
        }
    }

    private void weigh(Connection connection) {
        long packets = connection.active.packets + connection.passive.packets;
        if (packets > mostPackets) {
            mostPackets = packets;
            busiest = connection.id;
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
