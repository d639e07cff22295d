package org.rdmascope.transport.event;

import org.rdmascope.model.Side;
import org.rdmascope.packet.dissection.Payload;

/**
 * The events of one connection, the same for InfiniBand, RoCE and iWARP. Each side's requests come once each and in
 * that side's order, whatever the network did to the packets.
 */
public interface ConnectionListener {
    ConnectionListener NONE = new ConnectionListener() {};

    /** A connect request, reply or rejection. */
    default void offered(Side side, Offer offer) {}

    /** All that the request itself says is known. */
    default void requested(Operation operation) {}

    /** The content of a Send, right after it was {@link #requested}. Only if the connection wants payloads. */
    default void message(Operation send, Payload content) {}

    /** A part of a WRITE's data or of a READ's response. Only if the connection wants payloads. */
    default void data(Operation operation, long offset, Payload part) {}

    /** The immediate data of a message, as it was sent. Only if the connection wants it. */
    default void immediate(Operation operation, Payload bytes) {}

    /** The last packet of a WRITE, or of the response to a READ or atomic. */
    default void transferred(Operation operation) {}

    /** A READ or atomic is no longer outstanding, though its response was not seen to end. */
    default void overtaken(Operation operation) {}

    default void finished(Operation operation) {}

    /** For an operation that lingers, some time after it has {@link #finished}: nothing more will change in it. */
    default void settled(Operation operation) {}

    default void gap(Gap gap) {}

    default void refused(Refusal refusal) {}

    /** About once a second while the connection is busy. Returns whether to call again even if it is not. */
    default boolean tick(long now) {
        return false;
    }

    /** Within a {@link Review}: tells what is abnormal as things stand. */
    default void review(long now) {}

    /** Hands out its results as they stand. */
    default void glance(Glance glance) {}

    /** The last event: the connection ended, or the capture did. */
    default void closed() {}
}
