package org.rdmascope.protocol.scsi;

import java.util.HexFormat;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.wire.gen.Codes.ScsiOperation;
import org.rdmascope.wire.gen.Codes.ScsiSenseFormat;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Scsi;

/** SCSI commands and their status, for any transport protocol. */
public final class ScsiCommands {
    public static final int CDB_SIZE = 16;

    private ScsiCommands() {}

    /** What a command descriptor block asks for; {@code block} is {@link Command#NONE} if it names none. */
    public record Cdb(String name, long block) {}

    public static Cdb read(Cursor cdb) {
        Scsi.ScsiOpcode head = cdb.read(Headers.SCSI_OPCODE);
        if (head == null) {
            return new Cdb("SCSI command", Command.NONE);
        }
        String name = Names.SCSI_OPERATION.find(head.opcode());
        return new Cdb(
                name != null ? name : "SCSI " + Names.SCSI_OPERATION.of(head.opcode()), readBlock(head.opcode(), cdb));
    }

    private static long readBlock(int opcode, Cursor cdb) {
        switch (opcode) {
            case ScsiOperation.READ_6, ScsiOperation.WRITE_6 -> {
                Scsi.ScsiBlocks6 blocks = cdb.read(Headers.SCSI_BLOCKS6);
                return blocks == null ? Command.NONE : blocks.lba();
            }

            case ScsiOperation.READ_10,
                    ScsiOperation.WRITE_10,
                    ScsiOperation.WRITE_AND_VERIFY_10,
                    ScsiOperation.VERIFY_10,
                    ScsiOperation.SYNCHRONIZE_CACHE_10,
                    ScsiOperation.WRITE_SAME_10 -> {
                Scsi.ScsiBlocks10 blocks = cdb.read(Headers.SCSI_BLOCKS10);
                return blocks == null ? Command.NONE : blocks.lba();
            }
            case ScsiOperation.READ_12,
                    ScsiOperation.WRITE_12,
                    ScsiOperation.WRITE_AND_VERIFY_12,
                    ScsiOperation.VERIFY_12 -> {
                Scsi.ScsiBlocks12 blocks = cdb.read(Headers.SCSI_BLOCKS12);
                return blocks == null ? Command.NONE : blocks.lba();
            }
            case ScsiOperation.READ_16,
                    ScsiOperation.WRITE_16,
                    ScsiOperation.WRITE_AND_VERIFY_16,
                    ScsiOperation.VERIFY_16,
                    ScsiOperation.SYNCHRONIZE_CACHE_16,
                    ScsiOperation.WRITE_SAME_16 -> {
                Scsi.ScsiBlocks16 blocks = cdb.read(Headers.SCSI_BLOCKS16);
                return blocks == null ? Command.NONE : blocks.lba();
            }
            default -> {
                return Command.NONE;
            }
        }
    }

    /** The first level of an 8-byte LUN, without its addressing method. */
    public static long unit(long lun) {
        return lun >>> 48 & 0x3fff;
    }

    /** The status in words, with the sense key and codes if {@code sense} holds any. */
    public static String status(int status, Cursor sense) {
        String words = Names.SCSI_STATUS.of(status);
        int format = sense.captured() == 0 ? 0 : sense.rest().byteAt(0) & 0x7e;
        Scsi.ScsiFixedSense fixed = format == ScsiSenseFormat.FIXED ? sense.read(Headers.SCSI_FIXED_SENSE) : null;
        if (fixed != null) {
            return words + senseWords(fixed.senseKey(), fixed.code(), fixed.qualifier());
        }
        Scsi.ScsiDescriptorSense descriptor =
                format == ScsiSenseFormat.DESCRIPTOR ? sense.read(Headers.SCSI_DESCRIPTOR_SENSE) : null;
        return descriptor == null
                ? words
                : words + senseWords(descriptor.senseKey(), descriptor.code(), descriptor.qualifier());
    }

    private static String senseWords(long key, int code, int qualifier) {
        HexFormat hex = HexFormat.of();
        return " (" + Names.SCSI_SENSE_KEY.of(key) + ", ASC/ASCQ " + hex.toHexDigits((byte) code) + "/"
                + hex.toHexDigits((byte) qualifier) + ")";
    }
}
