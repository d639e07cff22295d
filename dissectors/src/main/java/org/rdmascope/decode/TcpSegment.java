package org.rdmascope.decode;

public final class TcpSegment extends Packet {
    public int sourcePort;
    public int destinationPort;
    public int sequence;
    public int acknowledgment;
    public boolean syn;
    public boolean ack;
    public boolean fin;
    public boolean reset;
}
