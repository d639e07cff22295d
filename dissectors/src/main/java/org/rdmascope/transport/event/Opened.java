package org.rdmascope.transport.event;

/** A connection was first seen. */
public record Opened(Connection connection) {}
