package org.rdmascope.model;

import java.io.Serializable;

/** How a storage command was answered. {@code name} is the protocol's own. */
public record CommandStatus(Kind kind, String name) implements Serializable {
    public static final CommandStatus NOT_CAPTURED = new CommandStatus(Kind.NOT_CAPTURED, "not captured");

    public enum Kind {
        OK,
        /** The capture cut the completion short. */
        NOT_CAPTURED,
        REFUSED
    }

    public static CommandStatus of(String name, boolean succeeded) {
        return new CommandStatus(succeeded ? Kind.OK : Kind.REFUSED, name);
    }

    public boolean succeeded() {
        return kind == Kind.OK;
    }

    public boolean failed() {
        return kind != Kind.OK && kind != Kind.NOT_CAPTURED;
    }
}
