package org.rdmascope.analysis;

import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Sides;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.transport.event.Connection;

/**
 * A connection as it stands: at each review, and for the last time just before it is {@link Closed}.
 *
 * @param reading when each side had more READs outstanding than it may, or else when it had any
 */
public record Standing(Connection connection, ConnectionResult result, Sides<TimeSpan> reading) {}
