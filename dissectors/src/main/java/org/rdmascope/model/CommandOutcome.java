package org.rdmascope.model;

/** How a storage command ended, as far as the capture shows. */
public enum CommandOutcome {
    COMPLETED,
    /** The target sent its completion, and that or its data never reached the command's sender. */
    UNDELIVERED,
    /** Task management ended it, so no completion was due. */
    ABORTED,
    /** Its connection ended first. */
    CUT_OFF,
    /** The capture ended first. */
    OPEN,
    /** Its tag was used again, or too many commands were open to keep it. */
    UNKNOWN
}
