package org.rdmascope.decode;

/** What the layers below the transport header said about the packet in hand. */
final class Route {
    Address source = Address.NONE;
    Address destination = Address.NONE;
    int trafficClass;
    int identification;
    long sourceMac;

    /** The index in the frame's array of the IP header or GRH, or -1. */
    int networkHeader;

    void clear() {
        source = Address.NONE;
        destination = Address.NONE;
        trafficClass = -1;
        identification = 0;
        sourceMac = 0;
        networkHeader = -1;
    }

    void applyTo(Packet packet) {
        packet.source = source;
        packet.destination = destination;
        packet.trafficClass = trafficClass;
    }
}
