package org.rdmascope.transport.event;

import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Moment;
import org.rdmascope.packet.decode.Checksum;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Packet;

/** One sender's packets that failed one kind of check, and what sets them apart from its others. */
public final class BadCrcs {
    public FrameCount frames = FrameCount.NONE;
    /** Messages that the peer acknowledged as they were, and those that had to be sent again. */
    public long accepted;

    public long dropped;

    /** Whether there has been any, in whichever spell. */
    public boolean hasAny;

    public long good;
    public int largestGood;
    public int smallestBad = Integer.MAX_VALUE;
    public int largestBad;
    /** How many are management datagrams, and how many would be right with an IP id of 0. */
    public long ofManagement;

    public long fittingZeroIdentification;

    BadCrcs(long good, int largestGood) {
        this.good = good;
        this.largestGood = largestGood;
    }

    public void checked(Checksum outcome, Packet packet) {
        if (outcome == Checksum.GOOD) {
            passed(packet.wireLength);
        } else if (outcome == Checksum.BAD) {
            checked(outcome, packet.moment(), packet.wireLength);
        }
        if (outcome == Checksum.BAD && packet instanceof IbPacket ib) {
            ofManagement += ib.managementClass != Packet.ABSENT ? 1 : 0;
            fittingZeroIdentification += ib.icrcFitsZeroIdentification ? 1 : 0;
        }
    }

    public void checked(Checksum outcome, Moment at, int size) {
        if (outcome == Checksum.GOOD) {
            passed(size);
        } else if (outcome == Checksum.BAD) {
            frames = frames.and(at);
            hasAny = true;
            smallestBad = Math.min(smallestBad, size);
            largestBad = Math.max(largestBad, size);
        }
    }

    private void passed(int size) {
        good++;
        largestGood = Math.max(largestGood, size);
    }

    /** The bad ones so far have been judged, and later ones are another spell. */
    public void endSpell() {
        frames = FrameCount.NONE;
        accepted = 0;
        dropped = 0;
        smallestBad = Integer.MAX_VALUE;
        largestBad = 0;
        ofManagement = 0;
        fittingZeroIdentification = 0;
    }
}
