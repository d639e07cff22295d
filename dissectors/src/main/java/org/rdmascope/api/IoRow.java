package org.rdmascope.api;

import java.util.Optional;
import java.util.OptionalLong;
import org.rdmascope.protocol.spi.Command;

/** A row of the table {@code io}. */
public final class IoRow {
    private final Command command;

    IoRow(Command command) {
        this.command = command;
    }

    public int connection() {
        return command.connection.id;
    }

    public String command() {
        return command.name;
    }

    public OptionalLong length() {
        return Known.of(command.length);
    }

    /** Empty if it never completed. */
    public Optional<String> status() {
        return Optional.ofNullable(command.status);
    }

    public OptionalLong latencyNanos() {
        return command.latency();
    }

    public long firstFrame() {
        return command.sent.frame();
    }
}
