package org.rdmascope.protocol.rpc;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandStatus;

/**
 * What came of an RPC call.
 *
 * @param dataBytes what a READ returned
 * @param verifier a WRITE's or COMMIT's, which changes when the server restarts
 * @param meansRestart whether the server says that the client's state is from an earlier instance of it
 */
record Reply(CommandStatus status, long dataBytes, @Nullable Long verifier, boolean meansRestart) {
    static final Reply UNREAD = new Reply(CommandStatus.NOT_CAPTURED);

    Reply(CommandStatus status) {
        this(status, 0, null, false);
    }

    static Reply failed(String status) {
        return new Reply(CommandStatus.of(status, false));
    }
}
