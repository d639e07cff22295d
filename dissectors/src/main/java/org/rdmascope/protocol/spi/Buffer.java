package org.rdmascope.protocol.spi;

import org.rdmascope.model.OperationKind;

/**
 * Memory that a command offers to the peer.
 *
 * @param direction what the peer is to do with it
 */
public record Buffer(long key, long address, long length, Direction direction) {
    public enum Direction {
        READ,
        WRITE,
        EITHER
    }

    /** In unsigned arithmetic, so that a range which wraps fits nothing. */
    public boolean contains(long start, long count) {
        long offset = start - address;
        return Long.compareUnsigned(offset, length) <= 0 && Long.compareUnsigned(count, length - offset) <= 0;
    }

    public boolean allows(OperationKind kind) {
        return direction == Direction.EITHER || (direction == Direction.READ) == (kind == OperationKind.READ);
    }
}
