package org.rdmascope.protocol.cluster;

import org.rdmascope.dissect.Cursor;
import org.rdmascope.event.Offer;
import org.rdmascope.event.Operation;
import org.rdmascope.event.Side;
import org.rdmascope.upper.Exchange;
import org.rdmascope.upper.Protocol;
import org.rdmascope.upper.Session;

/** A protocol whose set-up is decoded, so that its terms and rejections read in words, and whose messages are not. */
abstract class PrivateDataOnly implements Protocol {
    abstract void read(Exchange exchange, String side, Offer offer, Cursor privateData);

    @Override
    public final boolean followsCommands() {
        return false;
    }

    @Override
    public final Match probe(Cursor message) {
        return Match.NO;
    }

    @Override
    public final Session open(Exchange exchange) {
        return new Session() {
            @Override
            public void offered(Side side, Offer offer, Cursor privateData) {
                read(exchange, side == Side.ACTIVE ? "request" : "reply", offer, privateData);
            }

            @Override
            public void message(Operation send, Cursor in) {
                exchange.opaque(send.from);
            }
        };
    }
}
