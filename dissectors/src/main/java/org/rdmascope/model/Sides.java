package org.rdmascope.model;

/** One value for each side of a connection. */
public record Sides<T>(T active, T passive) {
    public T of(Side side) {
        return side == Side.ACTIVE ? active : passive;
    }
}
