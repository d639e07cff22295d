package org.rdmascope.protocol.nvme;

import java.util.HexFormat;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.CommandStatus.Kind;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.wire.gen.Codes.NvmeOperation;
import org.rdmascope.wire.gen.Codes.NvmeStatus;
import org.rdmascope.wire.gen.Names;

/** The codes of the enum {@code nvme_operation}: a command set above an opcode or a Fabrics command type. */
final class NvmeOperations {
    static final int IO = 0x000;
    static final int ADMIN = 0x100;
    static final int FABRICS = 0x200;
    static final int FABRICS_OPCODE = 0x7f;

    private static final int MEDIA_ERRORS = 2;
    private static final int PATH_ERRORS = 3;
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

    static CommandPurpose purpose(int operation) {
        return switch (operation) {
            case NvmeOperation.READ -> CommandPurpose.READ;
            case NvmeOperation.WRITE, NvmeOperation.ZONE_APPEND -> CommandPurpose.WRITE;
            case NvmeOperation.FLUSH -> CommandPurpose.FLUSH;
            case NvmeOperation.WRITE_ZEROES, NvmeOperation.DATASET_MANAGEMENT, NvmeOperation.WRITE_UNCORRECTABLE ->
                CommandPurpose.MODIFY;
            case NvmeOperation.KEEP_ALIVE -> CommandPurpose.KEEP_ALIVE;
            case NvmeOperation.CONNECT, NvmeOperation.AUTHENTICATION_SEND, NvmeOperation.AUTHENTICATION_RECEIVE ->
                CommandPurpose.LOGIN;
            case NvmeOperation.DISCONNECT -> CommandPurpose.LOGOUT;
            case NvmeOperation.ABORT -> CommandPurpose.MANAGEMENT;
            case NvmeOperation.FORMAT_NVM,
                    NvmeOperation.SANITIZE,
                    NvmeOperation.COPY,
                    NvmeOperation.FIRMWARE_COMMIT,
                    NvmeOperation.NAMESPACE_MANAGEMENT -> CommandPurpose.LENGTHY;
            default -> CommandPurpose.QUERY;
        };
    }

    private static Kind kind(int code) {
        return switch (code) {
            case NvmeStatus.SUCCESS -> Kind.OK;
            case NvmeStatus.COMPARE_FAILURE, NvmeStatus.DEALLOCATED_OR_UNWRITTEN_BLOCK -> Kind.ROUTINE;
            // The first command of the fused pair has the status that says why.
            case NvmeStatus.ABORTED_BY_FAILED_FUSED_COMMAND -> Kind.ROUTINE;
            case NvmeStatus.ABORT_REQUESTED,
                    NvmeStatus.ABORTED_BY_QUEUE_DELETION,
                    NvmeStatus.ABORTED_BY_PREEMPT_AND_ABORT,
                    NvmeStatus.ABORTED_BY_HOST -> Kind.ABORTED;
            case NvmeStatus.NAMESPACE_NOT_READY,
                    NvmeStatus.FORMAT_IN_PROGRESS,
                    NvmeStatus.SANITIZE_IN_PROGRESS,
                    NvmeStatus.COMMAND_INTERRUPTED -> Kind.BUSY;
            case NvmeStatus.DATA_TRANSFER_ERROR,
                    NvmeStatus.ABORTED_BY_POWER_LOSS,
                    NvmeStatus.INTERNAL_ERROR,
                    NvmeStatus.CAPACITY_EXCEEDED,
                    NvmeStatus.NAMESPACE_IS_WRITE_PROTECTED,
                    NvmeStatus.TRANSIENT_TRANSPORT_ERROR -> Kind.FAULT;
            default -> code >> 8 == MEDIA_ERRORS ? Kind.FAULT : code >> 8 == PATH_ERRORS ? Kind.PATH : Kind.REFUSED;
        };
    }

    /** {@code status} is the completion's field without its phase bit. */
    static CommandStatus status(int operation, int status) {
        int code = status & STATUS_BITS;
        String words = operation >= FABRICS ? Names.NVME_FABRICS_STATUS.find(code) : null;
        words = words != null ? words : Names.NVME_STATUS.find(code);
        words = words != null ? words : "status 0x" + Integer.toHexString(code);
        return new CommandStatus(kind(code), (status & DO_NOT_RETRY) == 0 ? words : words + " (do not retry)");
    }
}
