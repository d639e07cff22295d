package org.rdmascope.model.rule;

/** Storage sessions that were interrupted, or that could do no I/O. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum SessionRule implements Rule {
    TARGET_DISCONNECTED(Area.COMMANDS
            .rule(
                    "The target hung up",
                    "The target ended a storage session that the initiator had not logged out of. I/O waits until the initiator has reconnected, and fails if that takes too long.",
                    "Read the target's log at that time, for a restart, a crash, or a port or access list that was changed. 'rdmascope sessions' has the time line.")
            .is(Symptom.HANG_UP)
            .explainsBetweenHosts(Symptom.STUCK_WORK, Symptom.NO_CONNECTION)),
    TARGET_RESTARTED(Area.COMMANDS
            .rule(
                    "The server restarted",
                    "The server no longer knows the client, or its write verifier has changed. The client has to set its state up again, and to repeat the writes that the server had not yet committed to disk.",
                    "Find out from the server's log why it restarted or failed over. If it did neither, it let the client's lease expire, or a write to its disk failed.")
            .explainsBetweenHosts(Symptom.STUCK_WORK, Symptom.HANG_UP, Symptom.NO_CONNECTION, Symptom.SILENCE)),
    KEEP_ALIVE_EXPIRED(Area.COMMANDS
            .rule(
                    "The initiator's keep-alive expired",
                    "Nothing came from the initiator for as long as the target allows, or it did not answer the target's ping, and the target then hung up. Some NVMe targets, such as SPDK, count only Keep Alive commands, however much I/O goes on.",
                    "Look for what held the initiator up: a paused virtual machine, a lock-up, or a link that was down between it and the capture point. A longer keep-alive time-out rides out short pauses.")
            .is(Symptom.HANG_UP)),
    SESSION_INTERRUPTED(Area.COMMANDS
            .rule(
                    "A storage session was interrupted",
                    "The initiator gave up on a command and hung up, or the connection under the session failed. I/O waits until the initiator has reconnected. If no command was overdue, this is only a note.",
                    "Read the initiator's log at that time, which names the time-out or the error. 'rdmascope sessions' has the time line.")
            .is(Symptom.HANG_UP)
            .explainsBetweenHosts(Symptom.NO_CONNECTION)),
    PATH_INACCESSIBLE(
            Area.COMMANDS.rule(
                    "The storage became inaccessible by this path",
                    "The target said that a namespace or logical unit cannot be reached by this port, as it does in a fail-over. An initiator with no other path holds its I/O back, so the wire is silent.",
                    "The fabric is not at fault. Check the fail-over in the array's log, and that the initiator has a second path: 'nvme list-subsys' or 'multipath -ll'.")),
    TARGET_BUSY(
            Area.COMMANDS.rule(
                    "The target kept turning commands away",
                    "For a second or more the target answered that it was busy, not ready or in its grace period, and the initiator had to try again.",
                    "The fabric is not at fault. Look at the target's load and queue limits, or wait for the start-up or recovery that the status names.")),
    TARGET_ALERT(Area.COMMANDS.rule(
            "The target reported a fault",
            "The target reported a fatal controller status, an error or health event, or a rejected PDU, or it revoked opens or locks of the client.",
            "Read the target's own log, and for NVMe its error and SMART logs."));

    private final Definition definition;

    SessionRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
