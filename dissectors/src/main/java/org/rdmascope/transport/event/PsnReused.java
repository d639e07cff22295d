package org.rdmascope.transport.event;

/** A new request took a PSN of an earlier one, which had {@code span} PSNs from its first. */
public record PsnReused(Operation earlier, long span, Operation later) {}
