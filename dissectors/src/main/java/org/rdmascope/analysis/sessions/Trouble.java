package org.rdmascope.analysis.sessions;

import java.util.List;
import org.rdmascope.model.Address;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.transport.event.Connection;

/**
 * Something that kept a session from working.
 *
 * @param variant tells apart the troubles of one kind and one target that are not repeats of each other
 * @param nanos how long I/O was out, or 0
 */
public record Trouble(
        Kind kind,
        Connection connection,
        Address target,
        String variant,
        Sentence sentence,
        List<Long> frames,
        TimeSpan span,
        long nanos) {

    public enum Kind {
        TARGET_HUNG_UP,
        /** The same, and no attempt to come back succeeded. */
        TARGET_GONE,
        /** The target was first seen to hang up, in a capture that may lack what the initiator did before. */
        MAYBE_ORDERLY,
        TARGET_RESTARTED,
        STATE_DROPPED,
        KEEP_ALIVE_EXPIRED,
        /** The initiator hung up on a command that was overdue. */
        TIMED_OUT,
        TRANSPORT_FAILED,
        /** The session is established again and again, and its commands never succeed. */
        LOOPING,
        /** The initiator reset the session, or started it again, with nothing overdue. */
        RESET,
        PATH_INACCESSIBLE,
        BUSY,
        ALERT
    }
}
