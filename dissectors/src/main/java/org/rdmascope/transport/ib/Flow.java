package org.rdmascope.transport.ib;

import java.util.stream.Stream;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.transport.event.Operation;

/** The requests of one side of a connection, and the responses to them. */
interface Flow {
    void request(IbPacket packet);

    default void response(IbPacket packet) {}

    /** Whether it is the next request in order, or the first answer to one that was. */
    default boolean expects(IbPacket packet) {
        return false;
    }

    /** Whether the packet's PSN is so far off that its QP number must have been given to a new connection. */
    boolean isFromLaterConnection(IbPacket packet);

    default boolean tick(long now) {
        return false;
    }

    default boolean isStalled() {
        return false;
    }

    /** Within a review. */
    default void tellSoFar(long now) {}

    default Stream<Operation> unsettled() {
        return Stream.empty();
    }

    void flush();
}
