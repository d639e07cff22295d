package org.rdmascope.output.table;

import static org.rdmascope.output.table.ColumnType.DURATION;
import static org.rdmascope.output.table.ColumnType.FRAME;
import static org.rdmascope.output.table.ColumnType.HOST;
import static org.rdmascope.output.table.ColumnType.INTEGER;
import static org.rdmascope.output.table.ColumnType.TEXT;
import static org.rdmascope.output.table.ColumnType.TIME;
import static org.rdmascope.output.table.ColumnType.listOf;
import static org.rdmascope.output.table.ColumnType.wordOf;

import org.rdmascope.model.SessionEvent;
import org.rdmascope.model.SessionResult;
import org.rdmascope.text.Words;

/** One row per storage session. */
public final class SessionTable {
    private static final ColumnType<SessionEvent> EVENT = new Table.Builder<SessionEvent>()
            .extra("event", wordOf(SessionEvent.Kind.class), SessionEvent::kind)
            .extra("frame", FRAME, row -> row.at().frame())
            .extra("time_ns", TIME, row -> row.at().time())
            .extra("connection", INTEGER, SessionEvent::connection)
            .extra("count", INTEGER, SessionEvent::count)
            .extra("reason", wordOf(SessionEvent.Reason.class), SessionEvent::reason)
            .extra("summary", TEXT, row -> row.sentence().words())
            .struct(SessionTable::brief);

    public static final Table<SessionResult> TABLE = new Table.Builder<SessionResult>()
            .shown("protocol", "Protocol", ColumnType.PROTOCOL, SessionResult::protocol)
            .shown("initiator", "Initiator", HOST, SessionResult::initiator)
            .shown("target", "Target", HOST, SessionResult::target)
            .extra("initiator_name", TEXT, SessionResult::initiatorName)
            .shown("target_name", "Name", TEXT, SessionResult::targetName)
            .shown("state", "State", wordOf(SessionResult.State.class), SessionResult::state)
            .extra("connections", listOf(INTEGER), SessionResult::connections)
            .shown("connection_count", "Conns", INTEGER, SessionResult::connectionCount)
            .shown("commands", "Commands", INTEGER, SessionResult::commands)
            .shown("reconnects", "Reconnects", INTEGER, SessionResult::reconnects)
            .shown("failed_attempts", "Failed attempts", INTEGER, SessionResult::failedAttempts)
            .shown("outage_ns", "Outage", DURATION, SessionResult::outageNanos)
            .extra("first_frame", FRAME, row -> row.first().frame())
            .extra("events_left_out", INTEGER, SessionResult::eventsLeftOut)
            .shown("events", "Events", listOf(EVENT), SessionResult::events)
            .ranked("sessions", SessionResult.class, row -> row.first().frame());

    private SessionTable() {}

    private static String brief(SessionEvent event) {
        return Words.of(event.kind()) + (event.count() > 1 ? " x" + event.count() : "") + " #"
                + event.at().frame() + (event.reason() == null ? "" : " (" + Words.of(event.reason()) + ")");
    }
}
