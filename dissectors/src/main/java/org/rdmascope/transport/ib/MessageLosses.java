package org.rdmascope.transport.ib;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.SpoiltMessages;

/** Counts the packets that are missing from one UC sender, and the messages that they belong to. */
final class MessageLosses {
    private static final int FRAMES_KEPT = 8;
    private static final int UNEQUAL = -1;

    private final List<Long> frames = new ArrayList<>(0);
    private FrameCount holes = FrameCount.NONE;
    private long seen;
    private long missing;
    private long cameLate;

    /** Bit n is set if the PSN n before the last has not been seen. */
    private long absent;

    private long whole;
    private long spoiltAtLeast;

    /** Of the message under way; 0 between two. */
    private long packetsSoFar;

    private boolean isSpoilt;

    /** Whether the first packet of any message has been seen. */
    private boolean hasBegun;

    /** The packets of every whole message, 0 before the first, or {@link #UNEQUAL}. */
    private long length;

    private long packetsOfWhole;
    private long packetsBeforeFirst;

    /** {@code skipped} PSNs came before the packet. */
    void accept(IbPacket packet, long skipped) {
        Opcode opcode = packet.opcode;
        seen++;
        absent = skipped >= Long.SIZE - 1 ? -2 : (absent << skipped | ((1L << skipped) - 1)) << 1;
        if (skipped > 0) {
            missing += skipped;
            holes = holes.and(packet.moment());
            if (frames.size() < FRAMES_KEPT) {
                frames.add(packet.frame);
            }
            spoiltAtLeast += isSpoilt ? 0 : 1;
            isSpoilt = true;
        }
        if (opcode.first()) {
            hasBegun = true;
            isSpoilt = false;
            packetsSoFar = 0;
        }
        packetsBeforeFirst += hasBegun || isSpoilt ? 0 : 1;
        packetsSoFar++;
        if (opcode.last()) {
            if (hasBegun && !isSpoilt) {
                whole++;
                packetsOfWhole += packetsSoFar;
                length = length == 0 || length == packetsSoFar ? packetsSoFar : UNEQUAL;
            }
            isSpoilt = false;
            packetsSoFar = 0;
        }
    }

    /** The packet {@code behind} the next expected one came after later ones. Its receiver has dropped the message by then. */
    void late(long behind) {
        long bit = behind <= Long.SIZE ? 1L << (behind - 1) : 0;
        cameLate += (absent & bit) != 0 ? 1 : 0;
        absent &= ~bit;
    }

    /** Null while nothing is missing. */
    @Nullable
    SpoiltMessages soFar(Connection connection, Side sender) {
        if (missing == 0) {
            return null;
        }
        long inSpoilt = seen + missing - packetsOfWhole - packetsBeforeFirst - (isSpoilt ? 0 : packetsSoFar);
        long estimate = length > 0 && whole > 1 ? (inSpoilt + length - 1) / length : 0;
        return new SpoiltMessages(
                connection,
                sender,
                holes.span(),
                List.copyOf(frames),
                missing - cameLate,
                cameLate,
                seen + missing,
                Math.max(estimate, spoiltAtLeast),
                whole);
    }
}
