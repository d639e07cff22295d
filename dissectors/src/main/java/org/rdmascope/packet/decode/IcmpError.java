package org.rdmascope.packet.decode;

import org.rdmascope.model.Address;

/** An ICMP or ICMPv6 error. Its source is whoever reports it, and it quotes the packet that drew it. */
public final class IcmpError extends Packet {
    public enum Kind {
        TOO_BIG,
        TIME_EXCEEDED,
        NO_ROUTE,
        HOST_UNREACHABLE,
        PORT_UNREACHABLE,
        PROHIBITED,
        OTHER
    }

    public final Kind kind;
    /** Of the next hop, or {@link #ABSENT}. */
    public int mtu = ABSENT;

    public Address quotedSource = Address.NONE;
    public Address quotedDestination = Address.NONE;
    public int quotedLength;
    public boolean quotesRoce;
    /** {@link #ABSENT} unless it quotes TCP. */
    public int quotedTcpSource = ABSENT;

    public int quotedTcpDestination = ABSENT;

    IcmpError(Kind kind) {
        this.kind = kind;
    }
}
