package org.rdmascope.api;

import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** A row of the table {@code findings}, with its main keys as methods. */
public final class FindingRow extends Row {
    private static final long serialVersionUID = 1;

    FindingRow(Row row) {
        super(row);
    }

    public String id() {
        return text("id").orElseThrow();
    }

    /** {@code info}, {@code warning} or {@code error}. */
    public String severity() {
        return text("severity").orElseThrow();
    }

    /** Empty for a finding about the whole capture. */
    public OptionalInt connection() {
        return integer("connection");
    }

    public long count() {
        return number("count").orElseThrow();
    }

    public List<Long> frames() {
        return numbers("frames");
    }

    /** Safe for a terminal; it may quote packets, so escape it for anything else. */
    public String summary() {
        return shown("summary");
    }

    public String advice() {
        return text("advice").orElseThrow();
    }

    /** Unique in a run. */
    public long number() {
        return number("number").orElseThrow();
    }

    /** The {@link #number()} of the finding that explains this one, whose row may come later; empty for a root cause. */
    public OptionalLong causeNumber() {
        return number("cause_number");
    }

    /** When it began, since 1970. Empty only for a capture with no frame. */
    public OptionalLong timeNanos() {
        return number("time_ns");
    }

    public OptionalLong lastTimeNanos() {
        return number("last_time_ns");
    }

    /** The addresses that it concerns. */
    public List<String> hosts() {
        return texts("hosts");
    }
}
