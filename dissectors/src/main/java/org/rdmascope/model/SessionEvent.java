package org.rdmascope.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One entry in the time line of a storage session.
 *
 * @param connection null for an attempt that made none
 * @param count how often it happened in a row; {@code at} and the sentence are of the first time
 * @param reason for a hang-up, its likely reason
 */
public record SessionEvent(
        Kind kind,
        Moment at,
        @Nullable Integer connection,
        long count,
        @Nullable Reason reason,
        Sentence sentence) implements Serializable {

    public enum Kind {
        /** The capture holds no login of this session. */
        FIRST_SEEN,
        LOGIN,
        LOGOUT,
        HANG_UP,
        /** An attempt to connect or to log in that failed. */
        REFUSED,
        RECONNECT,
        /** I/O is possible again. */
        RESUMED,
        STALL,
        /** Commands were aborted, or a device or controller was reset. */
        RESET,
        RESTART,
        PATH,
        BUSY,
        /** The target reported a fault of its own. */
        ALERT,
        NOTICE
    }

    public enum Reason {
        ORDERLY,
        /** The target closed a connection that had been idle for long. */
        IDLE,
        CONTROLLER_RESET,
        /** The initiator gave up on a command or a keep-alive. */
        COMMAND_TIMEOUT,
        KEEP_ALIVE_EXPIRY,
        SERVER_RESTART,
        PATH_INACCESSIBLE,
        TARGET_GONE,
        TRANSPORT_FAILURE,
        UNKNOWN
    }

    public SessionEvent again() {
        return new SessionEvent(kind, at, connection, count + 1, reason, sentence);
    }

    /** May quote text from packets. */
    public Sentence inFull() {
        return count > 1 ? sentence.and(" ({times} times)").number(count) : sentence;
    }

    public String words() {
        return inFull().words();
    }
}
