package org.rdmascope.model.rule;

/** What a user notices, and something else may have caused. */
public enum Symptom {
    /** Packets had to be sent again, and then got through. */
    LOSS,
    /** Packets were sent again and never answered. */
    SILENCE,
    /** A likely reason for silence, which a proven one may in turn explain. */
    BLOCKED,
    /** Packets reached a machine that has no use for them. */
    MISDELIVERY,
    /** A set-up did not finish. */
    NO_CONNECTION,
    /** A fatal NAK or Terminate other than an access error. */
    REFUSAL,
    REFUSED_ACCESS,
    /** A failure status for a command that broke a rule. */
    REFUSED_COMMAND,
    /** Commands that waited long, or never completed. */
    STUCK_WORK,
    /** A connection or session that ended when it should not have. */
    HANG_UP,
    /** A hang-up by an initiator that had waited too long. */
    TIME_OUT,
    /** Traffic that flows, but slower than its like. */
    SLOWNESS,
    /** A host had all that it needed, and was slow, hasty or unwilling. No trouble on the path accounts for that. */
    HOST_BEHAVIOUR,
    /** Packets that were sent again to fit the path's MTU. */
    RESIZING,
    /** Packets that the capture lacks. */
    MISSING_PACKETS;

    /** What explains the wider symptom explains this one too. */
    public Symptom wider() {
        return this == TIME_OUT ? HANG_UP : this;
    }

    /** Whether it is no fault, so that its cause need be none either. */
    public boolean isHarmless() {
        return this == RESIZING || this == MISSING_PACKETS;
    }
}
