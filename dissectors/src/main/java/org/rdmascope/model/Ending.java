package org.rdmascope.model;

import java.io.Serializable;

/**
 * The first sign of a connection's end.
 *
 * @param abortedWork whether it is a reset that came with operations unanswered and no Terminate before it
 */
public record Ending(Side by, Moment at, boolean reset, boolean abortedWork) implements Serializable {
    public static Ending orderly(Side by, Moment at) {
        return new Ending(by, at, false, false);
    }
}
