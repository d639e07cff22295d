package org.rdmascope.track.ib;

import org.jspecify.annotations.Nullable;
import org.rdmascope.decode.Address;
import org.rdmascope.decode.IbPacket;

/**
 * One direction of a connection: two hosts and a number. For connected traffic the number is the destination QP, which is
 * all that a packet names; other tables use a communication id, a DC initiator or both QPs of a datagram.
 */
record Half(Address source, Address destination, long number) {
    static Half ofDatagram(Address source, int sourceQp, Address destination, int destinationQp) {
        return new Half(source, destination, (long) sourceQp << 24 | destinationQp);
    }

    /** The half that runs against the packet. */
    static Half against(IbPacket packet, long number) {
        return new Half(/* source= */ packet.destination, /* destination= */ packet.source, number);
    }

    static Half of(IbPacket packet) {
        return new Half(packet.source, packet.destination, packet.destinationQp);
    }

    // Written out because the generated ones are slow to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Half that
                && number == that.number
                && source.equals(that.source)
                && destination.equals(that.destination);
    }

    @Override
    public int hashCode() {
        return (source.hashCode() * 31 + destination.hashCode()) * 31 + Long.hashCode(number);
    }
}
