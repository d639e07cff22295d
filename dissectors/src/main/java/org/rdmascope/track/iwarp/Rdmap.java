package org.rdmascope.track.iwarp;

import java.util.zip.CRC32C;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Views;

/** RDMAP's opcodes, and the test of whether bytes can be the start of an FPDU. */
final class Rdmap {
    static final int WRITE = 0;
    static final int READ_REQUEST = 1;
    static final int READ_RESPONSE = 2;
    static final int SEND = 3;
    static final int SEND_INVALIDATE = 4;
    static final int SEND_SOLICITED = 5;
    static final int SEND_SOLICITED_INVALIDATE = 6;
    static final int TERMINATE = 7;
    static final int IMMEDIATE = 8;
    static final int IMMEDIATE_SOLICITED = 9;
    static final int ATOMIC_REQUEST = 10;
    static final int ATOMIC_RESPONSE = 11;

    static final int LENGTH_SIZE = Headers.MPA_FPDU.size();
    static final int CRC_SIZE = Headers.MPA_CRC.size();

    /** The length field and the control field. */
    static final int PREFIX_SIZE = LENGTH_SIZE + Headers.DDP_CONTROL.size();

    private Rdmap() {}

    /** With its length field, pad and CRC, and without markers. */
    static int fpduLength(int ulpduLength) {
        return ((LENGTH_SIZE + ulpduLength + 3) & ~3) + CRC_SIZE;
    }

    static int queueOf(int opcode) {
        return switch (opcode) {
            case READ_REQUEST, ATOMIC_REQUEST -> 1;
            case TERMINATE -> 2;
            case ATOMIC_RESPONSE -> 3;
            default -> 0;
        };
    }

    /** Enough to go on trusting a framing that is already known. */
    static boolean isPossible(int ulpduLength, Views.DdpControl control) {
        int header = Headers.DDP_CONTROL.size() + (control.tagged() ? Headers.DDP_TAGGED : Headers.DDP_UNTAGGED).size();
        return control.ddpVersion() <= 1 && control.rdmapVersion() <= 1 && ulpduLength >= header;
    }

    /** What a sender that follows the RFCs would write. */
    static boolean isRegular(int ulpduLength, Views.DdpControl control) {
        int opcode = (int) control.opcode();
        int untagged = Headers.DDP_CONTROL.size() + Headers.DDP_UNTAGGED.size();
        return isPossible(ulpduLength, control)
                && control.ddpVersion() == 1
                && control.reserved1() == 0
                && control.reserved2() == 0
                && opcode <= ATOMIC_RESPONSE
                && control.tagged() == (opcode == WRITE || opcode == READ_RESPONSE)
                && (opcode != READ_REQUEST || ulpduLength == untagged + Headers.RDMAP_READ_REQUEST.size());
    }

    /** {@code stored} is the CRC field in wire order. */
    static boolean crcMatches(byte[] bytes, int offset, int length, long stored) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, length);
        return (int) crc.getValue() == Integer.reverseBytes((int) stored);
    }
}
