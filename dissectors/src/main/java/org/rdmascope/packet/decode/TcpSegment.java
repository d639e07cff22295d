package org.rdmascope.packet.decode;

import org.rdmascope.packet.dissection.Payload;

public final class TcpSegment extends Packet {
    public int destinationPort;

    public int sequence;
    public int acknowledgment;
    public boolean syn;
    public boolean ack;
    public boolean fin;
    public boolean reset;
    public int window;
    public int checksum;
    public int headerLength;
    public Payload options = Payload.EMPTY;
}
