package org.rdmascope.transport.event;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Packet;

/**
 * What a packet's headers tell the network, beside its addresses. A number is {@link Packet#ABSENT} where they lack it,
 * and a MAC address 0.
 */
public record Labels(
        long sourceMac,
        long destinationMac,
        int vlan,
        int vlanPriority,
        int dscp,
        int hopLimit,
        int sourcePort,
        int partitionKey) {
    public static final Labels NONE =
            new Labels(0, 0, Packet.ABSENT, Packet.ABSENT, Packet.ABSENT, Packet.ABSENT, Packet.ABSENT, Packet.ABSENT);

    /** Those of the packet, which are mostly these again. */
    public Labels after(Packet packet) {
        int partition = packet instanceof IbPacket ib ? ib.partitionKey : Packet.ABSENT;
        boolean isSame = sourceMac == packet.sourceMac
                && destinationMac == packet.destinationMac
                && vlan == packet.vlan
                && vlanPriority == packet.vlanPriority
                && dscp == packet.trafficClass >> 2
                && hopLimit == packet.hopLimit
                && sourcePort == packet.sourcePort
                && partitionKey == partition;
        // A packet that stands in from another tap has no MAC addresses, and its other labels are those of that place.
        return isSame || (packet.destinationMac == 0 && destinationMac != 0)
                ? this
                : new Labels(
                        packet.sourceMac,
                        packet.destinationMac,
                        packet.vlan,
                        packet.vlanPriority,
                        packet.trafficClass >> 2,
                        packet.hopLimit,
                        packet.sourcePort,
                        partition);
    }

    // Written out because the generated ones are slow to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Labels that
                && sourceMac == that.sourceMac
                && destinationMac == that.destinationMac
                && vlan == that.vlan
                && vlanPriority == that.vlanPriority
                && dscp == that.dscp
                && hopLimit == that.hopLimit
                && sourcePort == that.sourcePort
                && partitionKey == that.partitionKey;
    }

    @Override
    public int hashCode() {
        return Objects.hash(sourceMac, destinationMac, vlan, vlanPriority, dscp, hopLimit, sourcePort, partitionKey);
    }
}
