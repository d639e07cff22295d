package org.rdmascope.transport.event;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Owner;
import org.rdmascope.model.Transport;
import org.rdmascope.packet.decode.Checksum;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Packet;

/** One end of a connection, and what it sent. */
public final class Endpoint {
    public static final int UNKNOWN = -1;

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

    /** Whether a packet with data was marked as ECN-capable. */
    public boolean isEcnCapable;

    public FrameCount duplicates = FrameCount.NONE;
    public FrameCount reordered = FrameCount.NONE;

    /** Packets that the capture holds after the acknowledgment for them. */
    public FrameCount afterTheirAck = FrameCount.NONE;

    /** ICRCs or MPA CRCs. Null until one is bad or {@link #crcs} is called; the good ones are counted here until then. */
    public @Nullable BadCrcs badCrcs;

    private long goodCrcs;
    private int largestGoodCrc;

    /** TCP's. Null until one has been checked. */
    public @Nullable BadCrcs badChecksums;

    /** Its last request with a PSN, after which a missing one leaves a hole only if it is acknowledged. */
    public long lastRequestFrame;

    private @Nullable Holes holes;

    /** Its disconnect request and the repeats. */
    public FrameCount disconnects = FrameCount.NONE;

    /** The link addresses of its last packet, or 0. */
    public long sourceMac;

    public long destinationMac;
    /** Where its packets went when one was last answered, or 0. */
    public long workingMac;
    /** Of its last packet, CM messages included; null before the first. */
    public @Nullable Transport transport;

    /** Of its first packet, which is its part of the set-up if there is one, and of its last with data. */
    public Labels firstLabels = Labels.NONE;

    public Labels dataLabels = Labels.NONE;

    private long dataLabelPrint;

    /** How many messages it has begun, and when it began the last. */
    public long messages;

    public long lastMessageTime;

    /** The first of its messages that was sent again and never answered. */
    public @Nullable Operation firstUnanswered;

    public int partitionKey = UNKNOWN;
    public long lastTime = Long.MIN_VALUE;
    /** When it last had to send something again, CM messages included. */
    public long lastResentTime = Long.MIN_VALUE;

    /** When something that it sent was last answered for the first time. */
    public long lastAnsweredTime = Long.MIN_VALUE;
    /** The payload of its largest packet, and of the largest that the peer is known to have got. */
    public int largestSent;

    public int largestDelivered;
    /** About the longest that answers to it have lately taken, from the tap and back; 0 if unknown. */
    public long roundTrip;

    public Endpoint(Address address) {
        this.address = address;
    }

    /** What the capture lacks of its packets. */
    public Holes holes() {
        holes = holes != null ? holes : new Holes();
        return holes;
    }

    public BadCrcs crcs() {
        badCrcs = badCrcs != null ? badCrcs : new BadCrcs(goodCrcs, largestGoodCrc);
        return badCrcs;
    }

    public BadCrcs checksums() {
        badChecksums = badChecksums != null ? badChecksums : new BadCrcs(0, 0);
        return badChecksums;
    }

    public void heard(Packet packet) {
        if (packet.isCopy) {
            duplicates = duplicates.and(packet.moment());
            return;
        }

        // A packet that stands in from another tap has no MAC addresses.
        if (packet.destinationMac != 0) {
            sourceMac = packet.sourceMac;
            destinationMac = packet.destinationMac;
        }
        if (lastTime == Long.MIN_VALUE) {
            firstLabels = firstLabels.after(packet);
        }
        lastTime = packet.time;
        if (packet instanceof IbPacket ib) {
            transport = ib.transport;
            partitionKey = ib.partitionKey;
            if (badCrcs != null || ib.icrc == Checksum.BAD) {
                crcs().checked(ib.icrc, packet);
            } else if (ib.icrc == Checksum.GOOD) {
                goodCrcs++;
                largestGoodCrc = Math.max(largestGoodCrc, packet.wireLength);
            }
        }
    }

    /** Acknowledgments and notifications are often given a class of their own, so only data says what the flow's is. */
    public void sent(Packet packet, boolean isData) {
        packets++;
        wireBytes += packet.wireLength;
        largestSent = Math.max(largestSent, packet.payload.length());
        if (isData && (packet.labelPrint == 0 || packet.labelPrint != dataLabelPrint)) {
            readDataLabels(packet);
        }
    }

    private void readDataLabels(Packet packet) {
        dataLabels = packets == 1 ? firstLabels.after(packet) : dataLabels.after(packet);
        dataLabelPrint = packet.labelPrint;
        if (packet.trafficClass >= 0) {
            dscps |= 1L << (packet.trafficClass >> 2);
            isEcnCapable |= (packet.trafficClass & 3) != 0;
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
                dscps == 0 ? null : isEcnCapable,
                owner);
    }

    /** A sender that leaves TCP's checksum to its adapter has none that is right at its own tap. */
    public boolean hasSentCorrupt() {
        return (badCrcs != null && badCrcs.hasAny)
                || (badChecksums != null && badChecksums.hasAny && badChecksums.good > 0);
    }
}
