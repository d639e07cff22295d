package org.rdmascope.model;

/** Reliable or unreliable; connected, datagram, extended or dynamically connected. */
public enum Service {
    RC,
    UC,
    UD,
    XRC,
    DC;

    public boolean isReliable() {
        return this != UC && this != UD;
    }
}
