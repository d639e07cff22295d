package org.rdmascope.taps.judge;

/** What the endpoints' later packets show about one transmission. */
public enum Fate {
    /** It reached its receiver, so a tap that lacks it missed it. */
    RECEIVED,
    /** Its receiver did not get it, or dropped it. */
    NOT_TAKEN,
    UNKNOWN
}
