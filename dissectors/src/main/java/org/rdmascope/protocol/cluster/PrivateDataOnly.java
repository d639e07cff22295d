package org.rdmascope.protocol.cluster;

import org.rdmascope.model.Side;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.Protocol;
import org.rdmascope.protocol.spi.Session;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;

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
