package org.rdmascope.model.rule;

/** The upper protocols' commands. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum CommandRule implements Rule {
    COMMAND_INCOMPLETE(Area.COMMANDS
            .rule(
                    "A command never completed",
                    "The capture holds the command and no completion, though the connection ended or went on for long. If the data moved, only the completion is missing.",
                    "Look for the command in the target's log, and at any finding just before it.")
            .needs(Need.UNBROKEN)
            .is(Symptom.STUCK_WORK)
            .explainsBetweenHosts(Symptom.TIME_OUT)),
    COMPLETION_UNMATCHED(Area.COMMANDS
            .rule(
                    "A completion matches no command",
                    "The capture holds the whole connection, and no open command has this completion's tag. It is a second completion, or its tag is wrong.",
                    "Check the target for double completions after an abort or a time-out.")
            .needs(Need.UNBROKEN)),
    COMPLETION_WRONG_QUEUE(
            Area.COMMANDS.rule(
                    "A completion names another queue",
                    "Each NVMe queue has its own connection, and a completion names the queue of its command. This one names another.",
                    "The target filled the completion in wrongly or sent stale memory. Report it to the target's maker, with these frames.")),
    LENGTH_EXCEEDED(Area.COMMANDS
            .rule(
                    "A message is longer than agreed",
                    "The set-up or the login fixed a length, and this message exceeds it. A receiver whose buffers are no longer than that must end the connection.",
                    "The sender ignores the agreed limit. Update the sender, or raise the limit at the receiver.")
            .explains(Symptom.REFUSAL, Symptom.STUCK_WORK, Symptom.HANG_UP)),
    COMMAND_FAILED(Area.COMMANDS
            .rule(
                    "A command failed",
                    "The target answered with a failure status. That is an error if data could not be read or written, and only a note if it is routine, as when an initiator probes a device or looks for a file.",
                    "The network delivered the command and its answer, so look for the reason in the target's log; 'rdmascope io' lists every command.")
            .needs(Need.ANSWERS)),
    COMMAND_STALLED(Area.COMMANDS
            .rule(
                    "A command stalled",
                    "A command took a second or more, and several times as long as those before it. The acknowledgments show where it waited.",
                    "Look where it waited: at the disk or back end of the target, at the path, or at the initiator. 'rdmascope explain CAPTURE --frame N' shows each step of the command.")
            .needs(Need.ANSWERS)
            .is(Symptom.STUCK_WORK)),
    COMMAND_ABORTED(Area.COMMANDS
            .rule(
                    "A command was aborted",
                    "The initiator asked to abort a command, as it does when its time-out ends, or the target aborted it. The initiator usually sends it again.",
                    "Look where it waited before the abort. 'rdmascope explain CAPTURE --frame N' shows each step of the command.")
            .is(Symptom.STUCK_WORK)),
    CREDIT_STALL(Area.COMMANDS
            .rule(
                    "A sender ran out of credits",
                    "The storage protocol lets a sender have only so many messages under way. This sender had used them all, and went on as soon as it was granted another.",
                    "Raise the credits or the queue size that the receiver grants, or find out why it is slow to return them.")
            .needs(Need.UNBROKEN)
            .is(Symptom.STUCK_WORK));

    private final Definition definition;

    CommandRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
