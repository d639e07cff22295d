package org.rdmascope.analysis;

import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.transport.event.Connection;

/** Something out of order in a connection's upper protocol. */
public record Noticed(Connection connection, Anomaly anomaly) {}
