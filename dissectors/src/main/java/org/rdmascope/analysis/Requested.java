package org.rdmascope.analysis;

import org.rdmascope.transport.event.Operation;

/** A message has begun. Those of a connection come in the order of the wire, which finished ones need not. */
public record Requested(Operation operation) {}
