package org.rdmascope.protocol.rpc;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandStatus;

/**
 * What came of an RPC call.
 *
 * @param dataBytes what a READ returned
 * @param verifier a WRITE's or COMMIT's, which changes when the server restarts
 * @param meansRestart whether the server says that the client's state is from an earlier instance of it
 * @param sessionFlags those of an NFS 4.1 SEQUENCE; null if the reply has none
 */
record Reply(
        CommandStatus status,
        long dataBytes,
        @Nullable Long verifier,
        boolean meansRestart,
        @Nullable Long sessionFlags) {
    static final Reply UNREAD = new Reply(CommandStatus.NOT_CAPTURED);

    Reply(CommandStatus status) {
        this(status, 0, null);
    }

    Reply(CommandStatus status, long dataBytes, @Nullable Long verifier) {
        this(status, dataBytes, verifier, false, null);
    }

    /** The call never reached its program, whatever it asked for, and the client will not send it again. */
    static Reply unprocessed(String status, @Nullable String meaning) {
        return new Reply(new CommandStatus(CommandStatus.Kind.FAULT, status, meaning));
    }

    static Reply failed(String status) {
        return new Reply(CommandStatus.of(status, false));
    }
}
