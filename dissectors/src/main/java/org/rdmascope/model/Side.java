package org.rdmascope.model;

/** The active side asked for the connection or, with no set-up in the capture, sent the first request. */
public enum Side {
    ACTIVE,
    PASSIVE;

    public Side peer() {
        return this == ACTIVE ? PASSIVE : ACTIVE;
    }
}
