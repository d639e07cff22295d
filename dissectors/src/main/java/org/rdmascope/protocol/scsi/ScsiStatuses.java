package org.rdmascope.protocol.scsi;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.CommandStatus.Kind;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.wire.gen.Codes.ScsiSenseFormat;
import org.rdmascope.wire.gen.Codes.ScsiSenseKey;
import org.rdmascope.wire.gen.Codes.ScsiStatus;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Scsi;

/** What a SCSI status and its sense data mean. */
public final class ScsiStatuses {

    private static final int MEDIUM_NOT_PRESENT = 0x3a;

    private static final int LBA_OUT_OF_RANGE = 0x2100;

    private ScsiStatuses() {}

    /** {@code sense} holds the sense data, if there is any. The command is null if it was not captured. */
    public static CommandStatus of(@Nullable Command command, int status, Cursor sense) {
        CommandPurpose purpose = command == null ? CommandPurpose.QUERY : command.purpose;
        String name = Names.SCSI_STATUS.of(status);
        boolean hasSense = sense.remaining() > 0;
        int format = sense.captured() == 0 ? 0 : sense.rest().byteAt(0) & 0x7e;
        Scsi.ScsiFixedSense fixed = format == ScsiSenseFormat.FIXED ? sense.read(Headers.SCSI_FIXED_SENSE) : null;
        if (fixed != null) {
            return withSense(purpose, status, (int) fixed.senseKey(), fixed.code() << 8 | fixed.qualifier());
        }
        Scsi.ScsiDescriptorSense descriptor =
                format == ScsiSenseFormat.DESCRIPTOR ? sense.read(Headers.SCSI_DESCRIPTOR_SENSE) : null;
        if (descriptor != null) {
            return withSense(
                    purpose, status, (int) descriptor.senseKey(), descriptor.code() << 8 | descriptor.qualifier());
        }
        return switch (status) {
            case ScsiStatus.GOOD -> new CommandStatus(Kind.OK, name);
            case ScsiStatus.CONDITION_MET -> new CommandStatus(Kind.ROUTINE, name);
            case ScsiStatus.BUSY, ScsiStatus.TASK_SET_FULL, ScsiStatus.ACA_ACTIVE -> new CommandStatus(Kind.BUSY, name);
            case ScsiStatus.TASK_ABORTED -> new CommandStatus(Kind.ABORTED, name);
            case ScsiStatus.CHECK_CONDITION ->
                hasSense
                        ? new CommandStatus(Kind.ROUTINE, name, "its sense data cannot be read")
                        : new CommandStatus(Kind.REFUSED, name);
            default -> new CommandStatus(Kind.REFUSED, name);
        };
    }

    private static CommandStatus withSense(CommandPurpose purpose, int status, int key, int codes) {
        HexFormat hex = HexFormat.of();
        String name = Names.SCSI_STATUS.of(status) + " (" + Names.SCSI_SENSE_KEY.of(key) + ", ASC/ASCQ "
                + hex.toHexDigits((byte) (codes >> 8)) + "/" + hex.toHexDigits((byte) codes) + ")";
        return new CommandStatus(
                status == ScsiStatus.GOOD ? Kind.OK : kind(purpose, key, codes),
                name,
                Names.SCSI_ADDITIONAL_SENSE.find(codes));
    }

    private static Kind kind(CommandPurpose purpose, int key, int codes) {
        return switch (key) {
            case ScsiSenseKey.NO_SENSE, ScsiSenseKey.RECOVERED_ERROR, ScsiSenseKey.BLANK_CHECK -> Kind.ROUTINE;
            // For COMPARE AND WRITE it means that a lock is taken; for WRITE AND VERIFY, that the medium lost the data.
            case ScsiSenseKey.MISCOMPARE -> purpose == CommandPurpose.WRITE ? Kind.FAULT : Kind.ROUTINE;
            case ScsiSenseKey.UNIT_ATTENTION -> Kind.ATTENTION;
            case ScsiSenseKey.ILLEGAL_REQUEST ->
                purpose == CommandPurpose.READ && codes == LBA_OUT_OF_RANGE ? Kind.PAST_THE_END : Kind.REFUSED;
            case ScsiSenseKey.NOT_READY -> notReady(codes);
            default -> Kind.FAULT;
        };
    }

    private static Kind notReady(int codes) {
        return switch (codes) {
            // The target port is in transition, in standby or unavailable.
            case 0x040a, 0x040b, 0x040c -> Kind.PATH;
            // It is becoming ready, or formatting, rebuilding, testing or allocating.
            case 0x0401, 0x0404, 0x0405, 0x0406, 0x0407, 0x0408, 0x0409, 0x0414 -> Kind.BUSY;
            // It has to be started first.
            case 0x0402 -> Kind.ATTENTION;
            default -> codes >> 8 == MEDIUM_NOT_PRESENT ? Kind.REFUSED : Kind.FAULT;
        };
    }
}
