package org.rdmascope.output.table;

import java.util.Optional;
import org.rdmascope.text.Words;

/** Every table of a capture. A run builds only those that it uses, since each costs start-up time. */
public enum Tables {
    CONNECTIONS("One row for each connection or attempt"),
    OPERATIONS("One row for each Send, Write, Read or atomic"),
    CHAINS("The life of each memory key"),
    IO("Storage and file commands with their latency"),
    FINDINGS("What went wrong, as a table"),
    FLOWS("Rate, latency and congestion of each direction of a connection"),
    SESSIONS("Storage sessions across their queues and reconnects"),
    PATH("Where packets were lost or changed between points of capture"),
    VERDICT("Whether there is a fault, and its root cause");

    private final String description;

    Tables(String description) {
        this.description = description;
    }

    public static Optional<Tables> named(String name) {
        for (Tables table : values()) {
            if (Words.of(table).equals(name)) {
                return Optional.of(table);
            }
        }
        return Optional.empty();
    }

    public String description() {
        return description;
    }

    /** Whether its rows rest on flows, pace or the comparison of failures. */
    public boolean needsMeasuring() {
        return switch (this) {
            case CONNECTIONS, OPERATIONS, CHAINS, IO, SESSIONS -> false;
            case FINDINGS, FLOWS, PATH, VERDICT -> true;
        };
    }

    public Table<?> table() {
        return switch (this) {
            case CONNECTIONS -> ConnectionTable.TABLE;
            case OPERATIONS -> OperationTable.TABLE;
            case CHAINS -> ChainTable.TABLE;
            case IO -> IoTable.TABLE;
            case FINDINGS -> FindingTable.TABLE;
            case FLOWS -> FlowTable.TABLE;
            case SESSIONS -> SessionTable.TABLE;
            case PATH -> PathTable.TABLE;
            case VERDICT -> VerdictTable.TABLE;
        };
    }
}
