package org.rdmascope.packet.decode;

import org.rdmascope.model.Address;

/**
 * A switch's mirror session, as its tunnel header tells it.
 *
 * @param exporter the source address of the tunnel
 * @param session ERSPAN's id, or {@link Packet#ABSENT} where the header has none
 * @param egress whether the switch says that it copied the frame on its way out
 */
public record Mirror(Address exporter, int session, boolean egress) {
    @Override
    public String toString() {
        return (session == Packet.ABSENT ? "mirror" : "session " + session) + " of " + exporter
                + (egress ? " (egress)" : "");
    }
}
