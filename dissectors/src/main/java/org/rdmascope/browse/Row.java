package org.rdmascope.browse;

/** A result and its place in a {@link RowLog}, which stays the same in any order. */
public record Row<R>(long index, R value) {}
