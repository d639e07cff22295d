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

    static final int FLUSH = IO;
    static final int WRITE = IO | 0x01;
    static final int READ = IO | 0x02;
    static final int WRITE_UNCORRECTABLE = IO | 0x04;
    static final int COMPARE = IO | 0x05;
    static final int WRITE_ZEROES = IO | 0x08;
    static final int VERIFY = IO | 0x0c;
    static final int ZONE_APPEND = IO | 0x7d;
    static final int GET_LOG_PAGE = ADMIN | 0x02;
    static final int IDENTIFY = ADMIN | 0x06;
    static final int SET_FEATURES = ADMIN | 0x09;
    static final int GET_FEATURES = ADMIN | 0x0a;
    static final int ASYNCHRONOUS_EVENT = ADMIN | 0x0c;
    static final int KEEP_ALIVE = ADMIN | 0x18;
    static final int PROPERTY_SET = FABRICS;
    static final int CONNECT = FABRICS | 0x01;
    static final int PROPERTY_GET = FABRICS | 0x04;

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
