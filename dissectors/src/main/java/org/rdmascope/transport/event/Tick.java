package org.rdmascope.transport.event;

/** A whole second of the capture's time has been reached, and every connection has heard of it. */
public record Tick(long now) {}
