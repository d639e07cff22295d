package org.rdmascope.analysis;

import org.rdmascope.transport.event.Operation;

/** A message that is over, and that did not simply succeed with a key that nothing speaks against. */
public record Irregular(Operation operation) {}
