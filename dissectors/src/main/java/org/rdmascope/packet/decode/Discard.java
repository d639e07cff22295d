package org.rdmascope.packet.decode;

import org.rdmascope.model.Address;

/** A switch's word, by sFlow, that it dropped a packet. The addresses are that packet's. */
public final class Discard extends Packet {
    /** {@code input} and {@code output} are interface indexes, or 0 where the switch does not say. */
    public record Report(Address agent, long input, long output, long reason) {}

    public final Report report;

    /** The ports of a TCP segment, or {@link #ABSENT} for RoCE. */
    public final int tcpSource;

    public final int tcpDestination;

    Discard(Report report, Packet dropped) {
        this.report = report;
        frame = dropped.frame;
        time = dropped.time;
        source = dropped.source;
        destination = dropped.destination;
        samplingRate = dropped.samplingRate;
        sampler = dropped.sampler;
        tcpSource = dropped instanceof TcpSegment ? dropped.sourcePort : ABSENT;
        tcpDestination = dropped instanceof TcpSegment segment ? segment.destinationPort : ABSENT;
    }
}
