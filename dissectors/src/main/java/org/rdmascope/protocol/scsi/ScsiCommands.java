package org.rdmascope.protocol.scsi;

import java.util.HexFormat;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Scsi;

/** SCSI commands and their status, for any transport protocol. */
public final class ScsiCommands {
    public static final int CDB_SIZE = 16;
    public static final int GOOD = 0;

    private static final int READ_6 = 0x08;
    private static final int WRITE_6 = 0x0a;
    private static final int FIXED_SENSE = 0x70;
    private static final int DESCRIPTOR_SENSE = 0x72;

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
            case READ_6, WRITE_6 -> {
                Scsi.ScsiBlocks6 blocks = cdb.read(Headers.SCSI_BLOCKS6);
                return blocks == null ? Command.NONE : blocks.lba();
            }
            // READ, WRITE, WRITE AND VERIFY, VERIFY, SYNCHRONIZE CACHE and WRITE SAME, in each length that they have.
            case 0x28, 0x2a, 0x2e, 0x2f, 0x35, 0x41 -> {
                Scsi.ScsiBlocks10 blocks = cdb.read(Headers.SCSI_BLOCKS10);
                return blocks == null ? Command.NONE : blocks.lba();
            }
            case 0xa8, 0xaa, 0xae, 0xaf -> {
                Scsi.ScsiBlocks12 blocks = cdb.read(Headers.SCSI_BLOCKS12);
                return blocks == null ? Command.NONE : blocks.lba();
            }
            case 0x88, 0x8a, 0x8e, 0x8f, 0x91, 0x93 -> {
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
        Scsi.ScsiFixedSense fixed = format == FIXED_SENSE ? sense.read(Headers.SCSI_FIXED_SENSE) : null;
        if (fixed != null) {
            return words + senseWords(fixed.senseKey(), fixed.code(), fixed.qualifier());
        }
        Scsi.ScsiDescriptorSense descriptor =
                format == DESCRIPTOR_SENSE ? sense.read(Headers.SCSI_DESCRIPTOR_SENSE) : null;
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
