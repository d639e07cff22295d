package org.rdmascope.packet.decode;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Moment;
import org.rdmascope.packet.dissection.Payload;

/** What the trackers need from a frame. It is filled once, by the decoder. */
public abstract sealed class Packet
        permits Discard, EchoReply, IcmpError, AddressQuery, UltraEthernetPacket, IbPacket, TcpSegment, PauseFrame {
    /** The value of a number that the packet does not hold, or that the snap length cut off. */
    public static final int ABSENT = -1;

    public long frame;
    public long time;
    public int wireLength;
    public Address source = Address.NONE;
    public Address destination = Address.NONE;

    /** DSCP and ECN, or -1 if the packet has neither an IP header nor a GRH. */
    public int trafficClass = -1;

    /** 0 where the link has none. */
    public long sourceMac;

    public long destinationMac;

    /** Of the innermost tag, or {@link #ABSENT}. */
    public int vlan = ABSENT;

    public int vlanPriority = ABSENT;

    /** The TTL or hop limit, or {@link #ABSENT}. */
    public int hopLimit = ABSENT;

    /** IPv4's identification, or 0. */
    public int identification;

    /** Of UDP or TCP, or {@link #ABSENT}. */
    public int sourcePort = ABSENT;

    /** How many packets this one stands for: N if it is a sample of one in N. */
    public int samplingRate = 1;

    /** Set if sFlow delivered this packet. */
    public @Nullable Sampler sampler;

    /** The next packet of the same sFlow datagram. */
    public @Nullable Packet nextSample;

    /** Set by the engine: whether the capture holds this very packet already, as against one that was sent again. */
    public boolean isCopy;

    /** What the packet's copies have in common, once that has been worked out; else 0. */
    public long fingerprint;

    /**
     * A hash of its MAC addresses and of all that it tells the network, with which a stage knows at a glance that they are as
     * before. It is 0 unless the {@link ShortDecoder} read the packet and no switch has marked it.
     */
    public long labelPrint;

    public Payload payload = Payload.EMPTY;

    public final Moment moment() {
        return new Moment(frame, time);
    }
}
