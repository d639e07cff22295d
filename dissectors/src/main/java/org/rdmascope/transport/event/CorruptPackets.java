package org.rdmascope.transport.event;

import org.rdmascope.model.Side;

/** A spell of one sender's packets that failed a check. */
public record CorruptPackets(Connection connection, Side sender, BadCrcs bad) {}
