package org.rdmascope.protocol.scsi;

import org.rdmascope.model.CommandPurpose;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.wire.gen.Codes.ScsiOperation;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Scsi;

/** SCSI commands, for any transport protocol. */
public final class ScsiCommands {
    public static final int CDB_SIZE = 16;

    private ScsiCommands() {}

    /** What a command descriptor block asks for; {@code block} is {@link Command#NONE} if it names none. */
    public record Cdb(String name, CommandPurpose purpose, long block) {
        public void describe(Command command) {
            command.purpose = purpose;
            command.offset = block;
        }
    }

    public static Cdb read(Cursor cdb) {
        Scsi.ScsiOpcode head = cdb.read(Headers.SCSI_OPCODE);
        if (head == null) {
            return new Cdb("SCSI command", CommandPurpose.QUERY, Command.NONE);
        }
        String name = Names.SCSI_OPERATION.find(head.opcode());
        return new Cdb(
                name != null ? name : "SCSI " + Names.SCSI_OPERATION.of(head.opcode()),
                purpose(head.opcode()),
                readBlock(head.opcode(), cdb));
    }

    private static CommandPurpose purpose(int opcode) {
        return switch (opcode) {
            case ScsiOperation.READ_6, ScsiOperation.READ_10, ScsiOperation.READ_12, ScsiOperation.READ_16 ->
                CommandPurpose.READ;
            case ScsiOperation.WRITE_6,
                    ScsiOperation.WRITE_10,
                    ScsiOperation.WRITE_12,
                    ScsiOperation.WRITE_16,
                    ScsiOperation.WRITE_AND_VERIFY_10,
                    ScsiOperation.WRITE_AND_VERIFY_12,
                    ScsiOperation.WRITE_AND_VERIFY_16 -> CommandPurpose.WRITE;
            case ScsiOperation.SYNCHRONIZE_CACHE_10, ScsiOperation.SYNCHRONIZE_CACHE_16 -> CommandPurpose.FLUSH;
            case ScsiOperation.WRITE_SAME_10,
                    ScsiOperation.WRITE_SAME_16,
                    ScsiOperation.UNMAP,
                    ScsiOperation.COMPARE_AND_WRITE -> CommandPurpose.MODIFY;
            case ScsiOperation.FORMAT_UNIT,
                    ScsiOperation.EXTENDED_COPY,
                    ScsiOperation.START_STOP_UNIT,
                    ScsiOperation.SEND_DIAGNOSTIC -> CommandPurpose.LENGTHY;
            default -> CommandPurpose.QUERY;
        };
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
}
