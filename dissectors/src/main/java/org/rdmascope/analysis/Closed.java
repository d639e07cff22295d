package org.rdmascope.analysis;

import org.rdmascope.model.ConnectionResult;
import org.rdmascope.transport.event.Connection;

/** The last event of a connection: it ended, or the capture did. */
public record Closed(Connection connection, ConnectionResult result) {}
