package org.rdmascope.transport.iwarp;

import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Side;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;

/** A message with what only iWARP gives it: a place in a byte stream, and for a READ the reader's own buffer. */
final class IwarpOperation extends Operation {
    final long streamStart;
    long streamEnd;

    /** Where its response begins, in the peer's stream. */
    long responseStart = Long.MAX_VALUE;

    long sinkKey = NONE;
    long sinkAddress;

    IwarpOperation(Connection connection, Side from, OperationKind kind, Moment first, long streamStart) {
        super(connection, from, kind, first.frame(), first.time());
        this.streamStart = streamStart;
    }

    @Override
    public long sinkKey() {
        return sinkKey;
    }

    @Override
    public long sinkAddress() {
        return sinkAddress;
    }
}
