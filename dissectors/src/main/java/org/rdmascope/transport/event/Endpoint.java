package org.rdmascope.transport.event;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Owner;
import org.rdmascope.packet.decode.Packet;

/** One end of a connection, and what it sent. */
public final class Endpoint {
    public static final int UNKNOWN = -1;
    private static final int CONGESTION_EXPERIENCED = 3;

    public final Address address;
    public int port = UNKNOWN;
    public int qp = UNKNOWN;

    /** Set by the analysis from a host's snapshot, which also gives the port and queue pair where no packet does. */
    public @Nullable Owner owner;

    /** Its connect request or reply, if captured. */
    public @Nullable Offer offer;

    /** Without CM messages. */
    public long packets;

    public long wireBytes;

    /** Bit n is set if a packet with data had DSCP n. */
    public long dscps;

    /** Packets with data that were, and were not, marked as ECN-capable. */
    public long ecnCapable;

    public long notEcnCapable;

    /** Packets that a switch marked CE or FECN. */
    public final Tally congestionMarks = new Tally();

    public final Tally congestionNotifications = new Tally();
    public final Tally duplicates = new Tally();
    public final Tally reordered = new Tally();

    /** Packets that the capture holds after the acknowledgment for them. */
    public final Tally afterTheirAck = new Tally();

    public final Tally badCrcs = new Tally();

    /** Messages with a bad CRC that the peer acknowledged as they were, and those that had to be sent again. */
    public final Tally badCrcsAccepted = new Tally();

    public final Tally badCrcsIgnored = new Tally();

    public Endpoint(Address address) {
        this.address = address;
    }

    /** Acknowledgments and notifications are often given a class of their own, so only data says what the flow's is. */
    public void sent(Packet packet, boolean isData) {
        packets++;
        wireBytes += packet.wireLength;
        int trafficClass = packet.trafficClass;
        if (trafficClass < 0) {
            return;
        }
        if ((trafficClass & 3) == CONGESTION_EXPERIENCED) {
            congestionMarks.add(packet.frame);
        }
        if (isData) {
            dscps |= 1L << (trafficClass >> 2);
            if ((trafficClass & 3) == 0) {
                notEcnCapable++;
            } else {
                ecnCapable++;
            }
        }
    }

    @Override
    public String toString() {
        return port == UNKNOWN ? address.toString() : address.withPort(port);
    }

    public ConnectionResult.End result() {
        return new ConnectionResult.End(
                address,
                port == UNKNOWN ? null : port,
                qp == UNKNOWN ? null : qp,
                offer == null ? null : offer.result(),
                packets,
                wireBytes,
                dscps,
                ecnCapable + notEcnCapable == 0 ? null : ecnCapable > 0,
                owner);
    }
}
