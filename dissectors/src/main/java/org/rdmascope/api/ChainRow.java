package org.rdmascope.api;

import java.util.List;

/** A row of the table {@code chains}, with its main keys as methods. */
public final class ChainRow extends Row {
    private static final long serialVersionUID = 1;

    ChainRow(Row row) {
        super(row);
    }

    public int connection() {
        return integer("connection").orElseThrow();
    }

    public String owner() {
        return text("owner").orElseThrow();
    }

    public long key() {
        return hex("key").orElseThrow();
    }

    public String role() {
        return text("role").orElseThrow();
    }

    public String invalidation() {
        return text("invalidation").orElseThrow();
    }

    public List<Row> steps() {
        return structs("steps");
    }
}
