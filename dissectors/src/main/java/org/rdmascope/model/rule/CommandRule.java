package org.rdmascope.model.rule;

/** The upper protocols' commands. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum CommandRule implements Rule {
    COMMAND_INCOMPLETE(Area.COMMANDS
            .rule(
                    "Commands never completed",
                    "The capture holds the command and no completion, though the connection ended or went on for long. If the data moved, only the completion is missing.",
                    "Look in the target's log for these commands, and at the findings just before them.")
            .needs(Need.UNBROKEN)
            .is(Symptom.STUCK_WORK)),
    COMPLETION_UNMATCHED(Area.COMMANDS
            .rule(
                    "A completion matches no command",
                    "The capture holds the whole connection, and no open command has this completion's tag. It is a second completion, or its tag is wrong.",
                    "Check the target for double completions after an abort or a time-out.")
            .needs(Need.UNBROKEN)),
    COMMAND_FAILED(Area.COMMANDS
            .rule(
                    "Commands completed with a failure status",
                    "The target answered with an error. Some are routine, such as those with which an initiator probes a new device.",
                    "See the io table for the commands and their status.")
            .needs(Need.ANSWERS)),
    CREDIT_STALL(Area.COMMANDS
            .rule(
                    "A sender ran out of credits",
                    "The upper protocol's flow control left the sender with no credit, and it sent again as soon as it got one.",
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
