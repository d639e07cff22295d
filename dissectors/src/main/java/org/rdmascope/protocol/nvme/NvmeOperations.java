package org.rdmascope.protocol.nvme;

import java.util.HexFormat;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.wire.gen.Names;

/** The codes of the enum {@code nvme_operation}: a command set above an opcode or a Fabrics command type. */
final class NvmeOperations {
    static final int IO = 0x000;
    static final int ADMIN = 0x100;
    static final int FABRICS = 0x200;
    static final int FABRICS_OPCODE = 0x7f;

    private static final int STATUS_BITS = 0x7ff;
    private static final int DO_NOT_RETRY = 0x4000;

    private NvmeOperations() {}

    static String name(int operation) {
        String known = Names.NVME_OPERATION.find(operation);
        if (known != null) {
            return known;
        }
        String set = operation >= FABRICS ? "Fabrics" : operation >= ADMIN ? "Admin" : "I/O";
        return set + " command 0x" + HexFormat.of().toHexDigits((byte) operation);
    }

    /** The low two bits of every opcode say which way its data goes. */
    static Buffer.Direction direction(int operation) {
        return switch (operation & 3) {
            case 1 -> Buffer.Direction.READ;
            case 2 -> Buffer.Direction.WRITE;
            default -> Buffer.Direction.EITHER;
        };
    }

    /** {@code status} is the completion's field without its phase bit. */
    static boolean succeeded(int status) {
        return (status & STATUS_BITS) == 0;
    }

    static String status(int operation, int status) {
        int code = status & STATUS_BITS;
        String words = operation >= FABRICS ? Names.NVME_FABRICS_STATUS.find(code) : null;
        words = words != null ? words : Names.NVME_STATUS.find(code);
        words = words != null ? words : "status 0x" + Integer.toHexString(code);
        return (status & DO_NOT_RETRY) == 0 ? words : words + " (do not retry)";
    }
}
