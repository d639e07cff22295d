package org.rdmascope.transport.event;

/** A READ or an atomic that has had no answer up to {@code now}. */
public record Unanswered(Operation request, long now) {}
