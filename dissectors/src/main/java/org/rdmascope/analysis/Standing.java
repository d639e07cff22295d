package org.rdmascope.analysis;

import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Sides;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.transport.event.Connection;

/** A connection as it stands: at each review, and for the last time just before it is {@link Closed}. */
public record Standing(Connection connection, ConnectionResult result, Sides<Reading> reading) {
    /** The READs of one side.
     *
     * @param span when a side had more READs outstanding than it may, or else when it had any
     * @param firstSurplus the frame of the first READ that was one too many, or 0
     */
    public record Reading(TimeSpan span, long firstSurplus) {}
}
