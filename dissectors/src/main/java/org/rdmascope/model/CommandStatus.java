package org.rdmascope.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How a storage command was answered.
 *
 * @param name the protocol's own
 * @param meaning in plain words, where the name is a code
 */
public record CommandStatus(
        Kind kind, String name, @Nullable String meaning) implements Serializable {
    public static final CommandStatus NOT_CAPTURED = new CommandStatus(Kind.NOT_CAPTURED, "not captured");

    /** What the answer means for the user, in any protocol. */
    public enum Kind {
        OK,
        /** The capture cut the completion short. */
        NOT_CAPTURED,
        /** Never a fault, such as the end of a file. */
        ROUTINE,
        /** Not supported, not found or not allowed. That is how initiators probe, unless data was to move. */
        REFUSED,
        /** A read past the end of the unit. Programs try that once to find the end; more of them are failed I/O. */
        PAST_THE_END,
        /** The target could not process the command, or the storage behind it failed or is full. */
        FAULT,
        /** The file or volume that the initiator had in use is no longer there. */
        GONE,
        /** The initiator is to try again later. */
        BUSY,
        /** The target tells of a change, and the initiator repeats the command at once. */
        ATTENTION,
        /** The storage cannot be reached by this path. */
        PATH,
        /** The target does not know the initiator's session or locks, and the initiator sets them up again. */
        STATE_LOST,
        ABORTED
    }

    public CommandStatus(Kind kind, String name) {
        this(kind, name, null);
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

    public String words() {
        return meaning == null ? name : name + ": " + meaning;
    }
}
