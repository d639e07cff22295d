package org.rdmascope.transport.ib;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Side;

/** A connection and the side that sends. Once it is filed, it is also its own entry in a {@link DirectionTable}. */
final class Direction {
    private final IbConnection connection;
    private final Side sender;

    @Nullable
    DirectionTable table;

    long sourceHigh;
    long sourceLow;
    long destinationHigh;
    long destinationLow;
    long number;
    int hash;

    @Nullable
    Direction nextInBucket;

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

    boolean isFiledAs(Address source, Address destination, long wanted) {
        return number == wanted
                && sourceLow == source.low()
                && destinationLow == destination.low()
                && sourceHigh == source.high()
                && destinationHigh == destination.high();
    }
}
