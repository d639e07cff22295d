package org.rdmascope.analysis;

import org.rdmascope.model.ChainResult;
import org.rdmascope.transport.event.Connection;

/** The chain of a key that more than one command advertised. */
public record SharedKey(Connection connection, ChainResult chain) {}
