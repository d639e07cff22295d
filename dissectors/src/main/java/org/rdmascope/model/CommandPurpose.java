package org.rdmascope.model;

/** What a storage command is for, in any protocol. */
public enum CommandPurpose {
    READ,
    WRITE,
    /** Changes what is stored and carries none of the user's data: discard, create, remove. */
    MODIFY,
    /** Makes earlier writes stable, which takes as long as they are many. */
    FLUSH,
    /** Asks or configures, as an initiator does when it probes a device. */
    QUERY,
    KEEP_ALIVE,
    LOGIN,
    LOGOUT,
    /** Aborts other commands, or resets a device. */
    MANAGEMENT,
    /** May take any time: format, copy, a lock that blocks. */
    LENGTHY;

    public boolean movesData() {
        return this == READ || this == WRITE;
    }
}
