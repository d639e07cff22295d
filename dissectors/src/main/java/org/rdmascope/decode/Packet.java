package org.rdmascope.decode;

import org.rdmascope.dissect.Payload;

/** What the trackers need from a frame. It is filled once, by the decoder. */
public abstract sealed class Packet permits IbPacket, TcpSegment, PauseFrame {
    public long frame;
    public long time;
    public int wireLength;
    public Address source = Address.NONE;
    public Address destination = Address.NONE;

    /** DSCP and ECN, or -1 if the packet has neither an IP header nor a GRH. */
    public int trafficClass = -1;

    public Payload payload = Payload.EMPTY;
}
