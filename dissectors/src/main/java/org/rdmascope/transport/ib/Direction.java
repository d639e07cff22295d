package org.rdmascope.transport.ib;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Side;

/** A connection and the side that sends. Once it is filed, it is also its own entry in a {@link DirectionTable}. */
public final class Direction {
    private final IbConnection connection;
    private final Side sender;

    @Nullable
    DirectionTable table;

    Address source = Address.NONE;
    Address destination = Address.NONE;
    long number;

    /** The one that its connection filed before it. */
    @Nullable
    Direction earlier;

    Direction(IbConnection connection, Side sender) {
        this.connection = connection;
        this.sender = sender;
    }

    IbConnection connection() {
        return connection;
    }

    Side sender() {
        return sender;
    }

    boolean isFiledAs(Address from, Address to, long wanted) {
        return number == wanted && source.equals(from) && destination.equals(to);
    }
}
