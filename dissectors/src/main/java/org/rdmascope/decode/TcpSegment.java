package org.rdmascope.decode;

import org.rdmascope.dissect.Payload;

public final class TcpSegment extends Packet {
    public int sourcePort;
    public int destinationPort;
    /** IPv4's identification, or 0. */
    public int identification;

    public int sequence;
    public int acknowledgment;
    public boolean syn;
    public boolean ack;
    public boolean fin;
    public boolean reset;
    public Payload options = Payload.EMPTY;
}
