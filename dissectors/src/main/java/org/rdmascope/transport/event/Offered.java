package org.rdmascope.transport.event;

import org.rdmascope.model.Side;

/** A connect request, reply or rejection, as it is seen. */
public record Offered(Connection connection, Side side, Offer offer) {}
