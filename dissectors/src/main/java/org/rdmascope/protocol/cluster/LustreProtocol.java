package org.rdmascope.protocol.cluster;

import org.rdmascope.model.Fact;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.gen.Cluster;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;

/** Lustre's network driver o2iblnd. Each side writes in its own byte order, which its magic number shows. */
public final class LustreProtocol extends PrivateDataOnly {
    private static final long MAGIC = 0x0be9_1b91L;

    @Override
    public String name() {
        return "lustre";
    }

    @Override
    public String title() {
        return "Lustre";
    }

    @Override
    public boolean claims(Connection connection, Cursor privateData) {
        return starts(privateData, Headers.LUSTRE_START_LE) || starts(privateData, Headers.LUSTRE_START_BE);
    }

    private static boolean starts(Cursor in, Header<Cluster.LustreStart> order) {
        Cluster.LustreStart start = in.peek(order);
        return start != null && start.magic() == MAGIC;
    }

    @Override
    void read(Exchange exchange, String side, Offer offer, Cursor in) {
        boolean little = starts(in, Headers.LUSTRE_START_LE);
        Cluster.LustreStart start = little || starts(in, Headers.LUSTRE_START_BE)
                ? in.read(little ? Headers.LUSTRE_START_LE : Headers.LUSTRE_START_BE)
                : null;
        if (start == null) {
            return;
        }
        if (offer.isRejection()) {
            Cluster.LustreReject reject = in.read(little ? Headers.LUSTRE_REJECT_LE : Headers.LUSTRE_REJECT_BE);
            if (reject != null) {
                exchange.fact(Fact.Topic.REJECTION, "Lustre reason", Names.LUSTRE_REASON.of(reject.reason()));
            }
        } else {
            in.enter(little ? Headers.LUSTRE_CONNECT_LE : Headers.LUSTRE_CONNECT_BE);
        }
        Cluster.LustreLimits limits = in.read(little ? Headers.LUSTRE_LIMITS_LE : Headers.LUSTRE_LIMITS_BE);
        if (limits != null && limits.queueDepth() > 0) {
            exchange.fact(
                    offer.isRejection() ? Fact.Topic.REJECTION : Fact.Topic.PRIVATE_DATA,
                    offer.isRejection() ? "it would accept" : side,
                    "version 0x" + Integer.toHexString(start.version()) + ", queue depth " + limits.queueDepth() + ", "
                            + Words.count(limits.maxFragments(), "fragment")
                            + (limits.maxMessage() == 0 ? "" : ", messages of " + limits.maxMessage() + " bytes"));
        }
    }
}
