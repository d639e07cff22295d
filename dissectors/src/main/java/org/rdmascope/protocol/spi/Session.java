package org.rdmascope.protocol.spi;

import org.rdmascope.model.Side;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;

/**
 * One connection's decoder for an upper protocol. It gets the connection's events in order, from the set-up on even if
 * the protocol was recognised later, and reports what they mean to its {@link Exchange}.
 */
public interface Session {
    /** The cursor is at the private data of a connect request, reply or rejection. */
    default void offered(Side side, Offer offer, Cursor privateData) {}

    /** The cursor is at the content of a Send. */
    void message(Operation send, Cursor in);

    /** A READ or WRITE, just before it is judged against the advertised buffers. */
    default void accessed(Operation access) {}

    /** The bytes that {@link Exchange#collect} asked for have all passed. */
    default void collected(Command command, Cursor contents) {}

    /** Messages from this side are missing here. */
    default void gap(Side sender) {}

    /** Reports what is still waiting, such as a sender without credits. It is called from time to time, and at the end. */
    default void tellWaits() {}

    default void closed() {}
}
