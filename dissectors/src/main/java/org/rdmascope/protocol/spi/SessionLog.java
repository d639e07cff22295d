package org.rdmascope.protocol.spi;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Side;

/** What one connection tells of the storage session that it belongs to, which may have other queues and outlive it. */
public interface SessionLog {
    /** The protocol has a keep-alive time-out, and the capture does not show it. */
    long UNKNOWN_TIMEOUT = -1;

    enum Sign {
        /** The connection can carry I/O. */
        LOGIN,
        /** The session is set up, and its I/O will have other connections. */
        CONTROL_LOGIN,
        LOGOUT,
        /** The initiator takes the whole session down, to set it up again. */
        CONTROLLER_RESET,
        /** The target has lost what it knew before. */
        RESTART,

        /** The target reports a fault. */
        ALERT,
        /** The target announces that its storage has changed. */
        CHANGE,
        NOTICE
    }

    /** The most that one command may carry in its Send, read and write, in bytes. Each may be null. */
    record Limits(
            @Nullable Limit immediate,
            @Nullable Limit read,
            @Nullable Limit write) {
        public static final Limits NONE = new Limits(null, null, null);

        public boolean any() {
            return immediate != null || read != null || write != null;
        }
    }

    /** A discovery session only lists targets, and either side may end it. */
    void named(@Nullable String initiator, String target, boolean isDiscovery);

    /** The number by which other connections of the session refer to this one. */
    void queue(int id);

    /** How long the target lets the initiator be silent; 0 for ever. */
    void keepAliveTimeout(long nanos);

    /** Whether the target may take the initiator as silent while it sends other commands. SPDK does. */
    void countsOnlyKeepAlives(boolean only);

    /** The target says that this group of its units cannot be reached by this path. {@code what} is as for a note. */
    void pathDown(long group, Moment at, String what);

    /** It may never have been down. */
    void pathUp(long group, Moment at, String what);

    /** For the commands of every connection of the session. */
    void limits(Limits limits);

    void blockSize(long unit, int bytes);

    /** As any connection of the session was told; 0 if none was. */
    int blockSize(long unit);

    void forgetBlockSizes();

    /** {@code what} is a clause with the sender as its subject, such as "logged in". */
    void note(Sign sign, Side by, Moment at, String what);

    /** {@code request} asks to abort a command on another connection of the session. */
    void abort(Command request, int queue, long tag);

    /** What the target says of itself. A later answer that differs is a change. */
    void says(String subject, String value, Moment at);

    /** The target's token that changes when it restarts. */
    void bootVerifier(long verifier, Moment at);
}
