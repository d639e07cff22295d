package org.rdmascope.model;

import java.io.Serializable;

/** One value for each side of a connection. */
public record Sides<T>(T active, T passive) implements Serializable {
    public T of(Side side) {
        return side == Side.ACTIVE ? active : passive;
    }
}
