package org.rdmascope.model;

/** The analysis has reached another second on the packets' clock, or its end. */
public record Clock(long now) {}
