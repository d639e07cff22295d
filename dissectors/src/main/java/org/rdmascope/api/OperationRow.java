package org.rdmascope.api;

import java.util.OptionalLong;

/** A row of the table {@code operations}, with its main keys as methods. */
public final class OperationRow extends Row {
    private static final long serialVersionUID = 1;

    OperationRow(Row row) {
        super(row);
    }

    public int connection() {
        return integer("connection").orElseThrow();
    }

    public String from() {
        return text("from").orElseThrow();
    }

    public String op() {
        return text("op").orElseThrow();
    }

    public OptionalLong length() {
        return number("length");
    }

    public OptionalLong key() {
        return hex("key");
    }

    /** Unsigned. */
    public OptionalLong address() {
        return hex("address");
    }

    public String status() {
        return text("status").orElseThrow();
    }

    public long firstFrame() {
        return number("first_frame").orElseThrow();
    }
}
