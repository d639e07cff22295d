package org.rdmascope.analysis.commands;

import org.rdmascope.analysis.keys.HostKeys;
import org.rdmascope.analysis.sessions.Sessions;
import org.rdmascope.transport.Context;
import org.rdmascope.transport.event.Connection;

/** What the keys and commands of all connections of one capture share. */
public final class SharedState {

    final HostKeys hostKeys = new HostKeys();
    final Sessions sessions;
    final DelayMeters paths;
    private long commands;

    public SharedState(Context context) {
        sessions = new Sessions(context);
        paths = new DelayMeters(context.events());
    }

    long nextCommandId() {
        return ++commands;
    }

    /** The time of the capture's last frame, once it has ended. */
    private long endTime = Long.MIN_VALUE;

    /** Before the connections that are still open are closed. */
    public void captureEnds(long time) {
        endTime = time;
    }

    /** Up to when the capture would have shown more of this connection. */
    long watchedUntil(Connection connection) {
        return Math.max(endTime, connection.lastTime);
    }

    /** After every connection has been closed. */
    public void finish() {
        sessions.finish(endTime);
    }
}
