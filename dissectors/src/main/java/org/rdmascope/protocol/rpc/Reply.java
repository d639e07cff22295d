package org.rdmascope.protocol.rpc;

import org.rdmascope.protocol.spi.Command;

/** What came of an RPC call. {@code dataBytes} is what a READ returned. */
record Reply(String status, boolean succeeded, long dataBytes) {
    static final Reply UNREAD = new Reply(Command.STATUS_NOT_CAPTURED, true, 0);

    static Reply failed(String status) {
        return new Reply(status, false, 0);
    }
}
