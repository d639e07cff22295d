package org.rdmascope.api;

import java.util.Optional;
import java.util.OptionalLong;

/** A row of the table {@code io}, with its main keys as methods. */
public final class IoRow extends Row {
    private static final long serialVersionUID = 1;

    IoRow(Row row) {
        super(row);
    }

    public int connection() {
        return integer("connection").orElseThrow();
    }

    public String command() {
        return text("command").orElseThrow();
    }

    public OptionalLong length() {
        return number("length");
    }

    /** Empty if it never completed. */
    public Optional<String> status() {
        return text("status");
    }

    public OptionalLong latencyNanos() {
        return number("latency_ns");
    }

    public long firstFrame() {
        return number("first_frame").orElseThrow();
    }
}
