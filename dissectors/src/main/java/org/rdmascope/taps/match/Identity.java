package org.rdmascope.taps.match;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.TcpSegment;

/** Numbers that stand for a packet, made of what no router, tag, tunnel or snap length changes. */
public final class Identity {
    private Identity() {}

    /** Whether copies of it are looked for. A sample is not, since the taps would rarely pick the same. */
    public static boolean isFollowed(@Nullable Packet packet) {
        return (packet instanceof IbPacket || packet instanceof TcpSegment) && packet.sampler == null;
    }

    /** The destination QP, or both TCP ports with the sign set. */
    static long channel(Packet packet) {
        return packet instanceof TcpSegment segment
                ? ports(segment.sourcePort, segment.destinationPort)
                : ((IbPacket) packet).destinationQp;
    }

    static long ports(long source, long destination) {
        return Long.MIN_VALUE | source << 16 | destination;
    }

    static long ofFlow(Address from, Address to, long channel) {
        return mix(mix(from.high() * 31 + from.low(), to.high() * 31 + to.low()), channel);
    }

    /** Its flow and its place in it, which a resend shares. */
    public static long ofPlace(Packet packet) {
        return mix(
                ofFlow(packet.source, packet.destination, channel(packet)),
                packet instanceof IbPacket ib ? ib.psn : ((TcpSegment) packet).sequence);
    }

    /** Tells a resend from its original too, if the sender counts its IP ids. */
    public static long ofTransmission(Packet packet) {
        return ofTransmission(
                ofPlace(packet),
                packet.identification,
                packet instanceof IbPacket ib ? ib.opcode.value() : ((TcpSegment) packet).acknowledgment);
    }

    static long ofTransmission(long place, int identification, int kind) {
        return mix(place, (long) identification << 32 ^ kind);
    }

    static long mix(long one, long other) {
        long mixed = (one * 0x9e3779b97f4a7c15L + other) * 0xbf58476d1ce4e5b9L;
        return mixed ^ mixed >>> 29;
    }
}
