package org.rdmascope.protocol.spi;

import java.util.Set;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.transport.event.Connection;

/** An upper protocol. It announces itself through {@link Protocols}; no transport names it. */
public interface Protocol {
    /** What one message says about the connection, with no other context. */
    enum Match {
        /** It cannot be this protocol. */
        NO,
        /** It fits, but so would much else; or too little of it was captured. */
        UNSURE,
        FROM_INITIATOR,
        FROM_TARGET,
        /** Surely this protocol, and from the target unless it answers a callback. */
        USUALLY_FROM_TARGET,
        /** A completion too plain to tell by itself. It counts if its {@link #tag} is that of an earlier command. */
        FROM_TARGET_IF_PAIRED
    }

    /** The value of {@code protocol} in the tables. */
    String name();

    String title();

    /** Whether the connect request asks for this protocol, by its port and private data. The cursor records nothing. A request whose private data is all zeros can be claimed only on one of the {@link #ports}. */
    boolean claims(Connection connection, Cursor privateData);

    /** The ports that its targets usually listen on. */
    default Set<Integer> ports() {
        return Set.of();
    }

    /** Judges the content of a Send. The cursor records nothing. */
    Match probe(Cursor message);

    /** Whether it is the message that an initiator begins a connection with. The cursor records nothing. */
    default boolean isOpening(Cursor message) {
        return false;
    }

    /** What pairs a command with its completion; needed only with {@link Match#FROM_TARGET_IF_PAIRED}. */
    default long tag(Cursor message) {
        return Command.NONE;
    }

    /** False for a protocol of which only the private data is decoded; the tables do not name those. */
    default boolean followsCommands() {
        return true;
    }

    Session open(Exchange exchange);
}
