package org.rdmascope.api;

import java.util.List;
import java.util.OptionalLong;

/** The one row of the table {@code verdict}, with its main keys as methods. */
public final class VerdictRow extends Row {
    private static final long serialVersionUID = 1;

    VerdictRow(Row row) {
        super(row);
    }

    /** {@code fault}, {@code inconclusive} or {@code clean}. */
    public String verdict() {
        return text("verdict").orElseThrow();
    }

    /** Safe for a terminal; it may quote packets, so escape it for anything else. */
    public String headline() {
        return shown("headline");
    }

    /** The {@link FindingRow#number()} of the root cause that did most harm; empty unless there is a fault. */
    public OptionalLong finding() {
        return number("finding");
    }

    /** What is left in doubt. There may be some beside a fault too. */
    public List<String> reasons() {
        return texts("reasons");
    }

    public long errors() {
        return number("errors").orElseThrow();
    }

    public long warnings() {
        return number("warnings").orElseThrow();
    }
}
