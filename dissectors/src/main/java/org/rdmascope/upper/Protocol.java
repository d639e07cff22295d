package org.rdmascope.upper;

import org.rdmascope.dissect.Cursor;
import org.rdmascope.event.Connection;
import org.rdmascope.event.Offer;

/** An upper protocol. It announces itself through {@link Protocols}; no transport names it. */
public interface Protocol {
    /** What one message says about the connection, with no other context. */
    enum Match {
        /** It cannot be this protocol. */
        NO,
        /** It fits, but so would much else; or too little of it was captured. */
        UNSURE,
        FROM_INITIATOR,
        FROM_TARGET
    }

    /** The value of {@code protocol} in the tables. */
    String name();

    String title();

    /** Whether the connect request asks for this protocol, by its port and private data. */
    boolean claims(Connection connection, Offer request);

    /** Judges the content of a Send. The cursor records nothing. */
    Match probe(Cursor message);

    /** False for a protocol of which only the private data is decoded; the tables do not name those. */
    default boolean followsCommands() {
        return true;
    }

    Session open(Exchange exchange);
}
