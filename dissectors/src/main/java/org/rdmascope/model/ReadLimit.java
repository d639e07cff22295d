package org.rdmascope.model;

import java.io.Serializable;

/**
 * The limit on one side's outstanding READs and atomics. Each number is {@link #UNKNOWN} where the wire does not say.
 *
 * @param ord the reader's, as advertised
 * @param ird its peer's, as advertised
 * @param agreed the smaller of the two
 * @param ceiling what the responder promised to hold, which is more than agreed if the reply offered more than was asked
 */
public record ReadLimit(int ord, int ird, int agreed, int ceiling) implements Serializable {
    public static final int UNKNOWN = -1;
    public static final ReadLimit NONE = new ReadLimit(UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN);

    /** The agreed depth, or as much as is known of it. */
    public String inWords() {
        if (agreed != UNKNOWN) {
            return "agreed " + agreed + (ceiling > agreed ? " (ceiling " + ceiling + ")" : "");
        }
        return ceiling != UNKNOWN ? "at most " + ceiling : "limit unknown";
    }
}
