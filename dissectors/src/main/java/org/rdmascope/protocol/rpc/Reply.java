package org.rdmascope.protocol.rpc;

import org.rdmascope.model.CommandStatus;

/** What came of an RPC call. {@code dataBytes} is what a READ returned. */
record Reply(CommandStatus status, long dataBytes) {
    static final Reply UNREAD = new Reply(CommandStatus.NOT_CAPTURED, 0);

    Reply(String status, boolean succeeded, long dataBytes) {
        this(CommandStatus.of(status, succeeded), dataBytes);
    }

    static Reply failed(String status) {
        return new Reply(status, false, 0);
    }
}
