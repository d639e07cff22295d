package org.rdmascope.transport.ib;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.packet.decode.IbPacket;

/**
 * One direction of a connection: two hosts and a number. For connected traffic the number is the destination QP, which is
 * all that a packet names; other tables use a communication id, a DC initiator or both QPs of a datagram.
 */
record DirectionKey(Address source, Address destination, long number) {
    static DirectionKey ofDatagram(Address source, int sourceQp, Address destination, int destinationQp) {
        return new DirectionKey(source, destination, (long) sourceQp << 24 | destinationQp);
    }

    /** The direction that runs against the packet. */
    static DirectionKey against(IbPacket packet, long number) {
        return new DirectionKey(/* source= */ packet.destination, /* destination= */ packet.source, number);
    }

    static DirectionKey of(IbPacket packet) {
        return new DirectionKey(packet.source, packet.destination, packet.destinationQp);
    }

    // Written out because the generated ones are slow to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DirectionKey that
                && number == that.number
                && source.equals(that.source)
                && destination.equals(that.destination);
    }

    @Override
    public int hashCode() {
        return (source.hashCode() * 31 + destination.hashCode()) * 31 + Long.hashCode(number);
    }
}
