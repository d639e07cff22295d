package org.rdmascope.output.data;

import org.rdmascope.model.Side;
import org.rdmascope.transport.event.Operation;

/** Names a message in every reading of its capture. */
record MessageId(int connection, Side from, long place) {
    static MessageId of(Operation message) {
        return new MessageId(message.connection.id, message.from, message.place);
    }
}
