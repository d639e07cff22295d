package org.rdmascope.transport.event;

/** The packet in hand is the first that the capture holds twice. Its {@link Passage} follows. */
public record FirstCopy() {}
