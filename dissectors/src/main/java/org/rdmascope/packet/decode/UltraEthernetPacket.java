package org.rdmascope.packet.decode;

/** A datagram to Ultra Ethernet's port. Nothing past its UDP header is decoded. */
public final class UltraEthernetPacket extends Packet {
    public static final int PORT = 4793;
}
