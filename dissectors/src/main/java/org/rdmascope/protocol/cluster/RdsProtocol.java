package org.rdmascope.protocol.cluster;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Fact;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.wire.gen.Cluster;
import org.rdmascope.wire.gen.Headers;

/** Reliable Datagram Sockets. */
public final class RdsProtocol extends PrivateDataOnly {
    private static final int IPV4_PORT = 18634;
    private static final int IPV6_PORT = 16385;
    private static final int INCOMPATIBLE = 1;
    private static final int LARGEST_ERROR = 4095;

    @Override
    public String name() {
        return "rds";
    }

    @Override
    public String title() {
        return "RDS";
    }

    @Override
    public boolean claims(Connection connection, Cursor privateData) {
        return (connection.passive.port == IPV4_PORT || connection.passive.port == IPV6_PORT)
                && terms(connection, privateData) != null;
    }

    private static Cluster.@Nullable RdsTerms terms(Connection connection, Cursor in) {
        in.enter(connection.passive.port == IPV6_PORT ? Headers.RDS_IPV6_ADDRESSES : Headers.RDS_IPV4_ADDRESSES);
        Cluster.RdsTerms terms = in.read(Headers.RDS_TERMS);
        return terms == null || terms.major() == 0 ? null : terms;
    }

    @Override
    void read(Exchange exchange, String side, Offer offer, Cursor in) {
        if (offer.isRejection()) {
            rejection(exchange, in);
            return;
        }
        Cluster.RdsTerms terms = terms(exchange.connection(), in);
        if (terms != null) {
            exchange.fact(
                    Fact.Topic.PRIVATE_DATA,
                    side,
                    "version " + terms.major() + "." + terms.minor() + ", type of service " + terms.typeOfService()
                            + ", "
                            + (terms.credits() == 0 ? "no flow control" : Words.count(terms.credits(), "credit")));
        }
    }

    /** A small number in the sender's byte order. */
    private static void rejection(Exchange exchange, Cursor in) {
        Cluster.RdsReject little = in.peek(Headers.RDS_REJECT_LE);
        Cluster.RdsReject reject = little == null
                ? null
                : in.read(
                        Math.abs((long) little.reason()) <= LARGEST_ERROR
                                ? Headers.RDS_REJECT_LE
                                : Headers.RDS_REJECT_BE);
        if (reject != null && reject.reason() != 0) {
            exchange.fact(
                    Fact.Topic.REJECTION,
                    "RDS reason",
                    reject.reason() == INCOMPATIBLE
                            ? "incompatible version, or a connection already under way"
                            : "error " + reject.reason());
        }
    }
}
