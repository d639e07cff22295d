package org.rdmascope.api;

import java.util.OptionalLong;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Operation;

/** A row of the table {@code operations}. */
public final class OperationRow {
    private final Operation operation;

    OperationRow(Operation operation) {
        this.operation = operation;
    }

    public int connection() {
        return operation.connection.id;
    }

    public String from() {
        return operation.connection.end(operation.from).address.toString();
    }

    public String op() {
        return operation.kind.word();
    }

    public OptionalLong length() {
        return Known.of(operation.length);
    }

    public OptionalLong key() {
        return Known.of(operation.key);
    }

    /** Unsigned. */
    public OptionalLong address() {
        return key().isPresent() ? OptionalLong.of(operation.address) : OptionalLong.empty();
    }

    public String status() {
        return Words.of(operation.status);
    }

    public long firstFrame() {
        return operation.firstFrame;
    }
}
