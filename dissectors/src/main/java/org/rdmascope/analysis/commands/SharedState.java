package org.rdmascope.analysis.commands;

import java.util.NavigableSet;
import java.util.TreeSet;
import org.rdmascope.analysis.keys.HostKeys;
import org.rdmascope.analysis.sessions.Sessions;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.Context;
import org.rdmascope.transport.event.Connection;

/** What the keys and commands of all connections of one capture share. */
public final class SharedState {
    private static final int MISSES_KEPT = 256;

    final HostKeys hostKeys = new HostKeys();
    final Sessions sessions;
    final PathMeters paths;
    private long commands;

    /** The seconds in which the capture was last seen to lack something. */
    private final NavigableSet<Long> misses = new TreeSet<>();

    public SharedState(Context context) {
        sessions = new Sessions(context.events(), context.results());
        paths = new PathMeters(context.events());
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

    public void captureMissed(long time) {
        if (misses.add(time / Command.STALL_NANOS) && misses.size() > MISSES_KEPT) {
            misses.pollFirst();
        }
    }

    /** Whether any connection showed, within seconds of this time, that the capture lacks packets. */
    boolean missedSoonAfter(long time) {
        Long next = misses.ceiling(time / Command.STALL_NANOS);
        return next != null && next - time / Command.STALL_NANOS <= 2;
    }
}
