package org.rdmascope.packet.decode;

import org.rdmascope.model.Address;

/** What the layers below the transport header said about the packet in hand. */
final class Route {
    Address source = Address.NONE;
    Address destination = Address.NONE;
    int trafficClass;
    int identification;
    int hopLimit;
    int sourcePort;
    int vlan;
    int vlanPriority;
    long sourceMac;
    long destinationMac;

    /** Whether the IP packet ends before the UDP datagram does. */
    boolean shortened;

    /** The index in the frame's array of the IP header or GRH, or -1. */
    int networkHeader;

    void clear() {
        source = Address.NONE;
        destination = Address.NONE;
        trafficClass = -1;
        identification = 0;
        hopLimit = Packet.ABSENT;
        sourcePort = Packet.ABSENT;
        vlan = Packet.ABSENT;
        vlanPriority = Packet.ABSENT;
        sourceMac = 0;
        destinationMac = 0;
        shortened = false;
        networkHeader = -1;
    }

    void applyTo(Packet packet) {
        packet.source = source;
        packet.destination = destination;
        packet.trafficClass = trafficClass;
        packet.identification = identification;
        packet.hopLimit = hopLimit;
        packet.sourcePort = sourcePort;
        packet.vlan = vlan;
        packet.vlanPriority = vlanPriority;
        packet.sourceMac = sourceMac;
        packet.destinationMac = destinationMac;
    }
}
