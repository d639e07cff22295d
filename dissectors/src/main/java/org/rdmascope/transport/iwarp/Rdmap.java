package org.rdmascope.transport.iwarp;

import java.util.zip.CRC32C;
import org.rdmascope.wire.gen.Codes.RdmapOpcode;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Views;

/** The sizes of an FPDU's parts, and the test of whether bytes can be the start of an FPDU. */
final class Rdmap {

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
            case RdmapOpcode.READ_REQUEST, RdmapOpcode.ATOMIC_REQUEST -> 1;
            case RdmapOpcode.TERMINATE -> 2;
            case RdmapOpcode.ATOMIC_RESPONSE -> 3;
            default -> 0;
        };
    }

    /** Enough to go on trusting a framing that is already known. */
    static boolean isPossible(int ulpduLength, Views.DdpControl control) {
        int header = Headers.DDP_CONTROL.size() + (control.tagged() ? Headers.DDP_TAGGED : Headers.DDP_UNTAGGED).size();
        // A header that is right in all but its version is a breach, and no sign of a lost place.
        return ulpduLength >= header
                && ((control.ddpVersion() <= 1 && control.rdmapVersion() <= 1) || hasRegularControl(control));
    }

    private static boolean hasRegularControl(Views.DdpControl control) {
        int opcode = (int) control.opcode();
        return control.reserved1() == 0
                && control.reserved2() == 0
                && opcode <= RdmapOpcode.ATOMIC_RESPONSE
                && control.tagged() == (opcode == RdmapOpcode.WRITE || opcode == RdmapOpcode.READ_RESPONSE);
    }

    /** What a sender that follows the RFCs would write. */
    static boolean isRegular(int ulpduLength, Views.DdpControl control) {
        int opcode = (int) control.opcode();
        int untagged = Headers.DDP_CONTROL.size() + Headers.DDP_UNTAGGED.size();
        return isPossible(ulpduLength, control)
                && control.ddpVersion() == 1
                && control.rdmapVersion() <= 1
                && hasRegularControl(control)
                && (opcode != RdmapOpcode.READ_REQUEST || ulpduLength == untagged + Headers.RDMAP_READ_REQUEST.size());
    }

    /** {@code stored} is the CRC field in wire order. */
    static boolean crcMatches(byte[] bytes, int offset, int length, long stored) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, length);
        return (int) crc.getValue() == Integer.reverseBytes((int) stored);
    }

    static boolean isResponse(int opcode) {
        return opcode == RdmapOpcode.READ_RESPONSE || opcode == RdmapOpcode.ATOMIC_RESPONSE;
    }
}
