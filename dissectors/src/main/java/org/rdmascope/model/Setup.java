package org.rdmascope.model;

/** How a connection came about, as far as the capture shows. */
public enum Setup {
    CM,
    MPA,
    DC,
    INFERRED
}
