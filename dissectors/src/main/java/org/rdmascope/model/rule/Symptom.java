package org.rdmascope.model.rule;

/** What a user notices, and something else may have caused. */
public enum Symptom {
    /** Packets had to be sent again, and then got through. */
    LOSS,
    /** Packets were sent again and never answered. */
    SILENCE,
    /** A likely reason for silence, which a proven one may in turn explain. */
    BLOCKED,
    /** A set-up did not finish. */
    NO_CONNECTION,
    /** A fatal NAK or Terminate other than an access error. */
    REFUSAL,
    REFUSED_ACCESS,
    /** Commands that waited long, or never completed. */
    STUCK_WORK,
    /** A connection or session that ended when it should not have. */
    HANG_UP,
    /** Traffic that flows, but slower than its like. */
    SLOWNESS
}
