package org.rdmascope.analysis.flows;

import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Packet;

/** The meaning of an IP header's or a GRH's traffic class. */
public final class TrafficClass {
    private static final int ECN_BITS = 3;
    private static final int DSCPS_PER_PRIORITY = 8;

    private TrafficClass() {}

    public static int dscp(int trafficClass) {
        return trafficClass >> 2;
    }

    public static boolean isEcnCapable(int trafficClass) {
        return (trafficClass & ECN_BITS) != 0;
    }

    /** With one value for all three ways to be ECN-capable. */
    static int unmarked(int trafficClass) {
        return isEcnCapable(trafficClass) ? trafficClass | ECN_BITS : trafficClass;
    }

    /** The usual mapping; a switch's own is not on the wire. */
    public static int priority(int trafficClass) {
        return dscp(trafficClass) / DSCPS_PER_PRIORITY;
    }

    /** A tag's priority of 0 is what hosts leave there when switches go by the DSCP. */
    static int priority(Packet packet) {
        return packet.vlanPriority > 0 ? packet.vlanPriority : priority(Math.max(0, packet.trafficClass));
    }

    static boolean isMarked(Packet packet) {
        return (packet.trafficClass != Packet.ABSENT && (packet.trafficClass & ECN_BITS) == ECN_BITS)
                || (packet instanceof IbPacket routed && routed.fecn);
    }
}
