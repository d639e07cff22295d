package org.rdmascope.packet.decode;

import org.rdmascope.model.OperationKind;

/** Recognises a packet that a congested switch cut down instead of dropping it, and whose length fields it rewrote. */
final class Trimming {
    /** Switches trim frames to between 256 and 1024 bytes; these are the bytes from the BTH on, under any headers. */
    private static final int SHORTEST = 160;

    private static final int LONGEST = 1024;

    /** The largest MTU, with room for its headers. */
    private static final int LONGEST_DATAGRAM = 4096 + 64;

    private Trimming() {}

    /** Whether so few bytes of a datagram can be a switch's doing. */
    static boolean leftOnly(int left, int datagramLength) {
        return left < datagramLength && datagramLength <= LONGEST_DATAGRAM && left >= SHORTEST && left <= LONGEST;
    }

    /** @param length the bytes from the BTH through the ICRC, which a sender pads to a multiple of four */
    static boolean explains(IbPacket packet, int length) {
        Opcode opcode = packet.opcode;
        if (length > LONGEST
                || packet.icrc == Checksum.GOOD
                || !packet.headersWhole
                || (opcode.role() != Opcode.Role.REQUEST && opcode.role() != Opcode.Role.READ_RESPONSE)) {
            return false;
        }
        int payload = packet.payload.length();
        boolean shortOfAnMtu = !opcode.last() && Integer.bitCount(payload) != 1;
        boolean shortOfItsMessage =
                opcode.last() && opcode.kind() == OperationKind.WRITE && payload < packet.messageLength;
        return length % 4 != 0 || (length >= SHORTEST && (shortOfAnMtu || shortOfItsMessage));
    }
}
