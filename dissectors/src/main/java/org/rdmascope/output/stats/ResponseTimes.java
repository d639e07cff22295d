package org.rdmascope.output.stats;

import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.Slot;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Names;

/**
 * How long each kind of request waited for its response, in nanoseconds. A frame may hold several responses, so it goes
 * through the frame's items in order.
 */
public abstract class ResponseTimes {
    /** RPC's numbers are the caller's to choose. */
    private static final int MOST_ROWS = 4096;

    private final SortedMap<Long, LongSummaryStatistics> rows = new TreeMap<>(Long::compareUnsigned);

    /** By opcode. */
    public static ResponseTimes scsi() {
        Map<String, Long> opcodes = new HashMap<>();
        for (long opcode = 0; opcode <= 0xff; opcode++) {
            String name = Names.SCSI_OPERATION.find(opcode);
            opcodes.put(name != null ? name : "SCSI " + Names.SCSI_OPERATION.of(opcode), opcode);
        }
        return new ResponseTimes() {
            @Override
            public void add(DissectedFrame packet) {
                Dissection items = packet.dissection();
                Long nanos = null;
                for (int item = 0; item < items.size(); item++) {
                    if (is(items, item, Fields.SCSI_TIME)) {
                        nanos = items.number(item);
                    } else if (nanos != null && is(items, item, Fields.RDMA_IO_COMMAND)) {
                        Long opcode = opcodes.get(items.text(item));
                        if (opcode != null) {
                            count(opcode, nanos);
                        }
                        nanos = null;
                    }
                }
            }
        };
    }

    /** By command. */
    public static ResponseTimes smb2() {
        Field field = FieldNames.get("smb2.cmd");
        return new ResponseTimes() {
            @Override
            public void add(DissectedFrame packet) {
                Dissection items = packet.dissection();
                long command = -1;
                for (int item = 0; item < items.size(); item++) {
                    command = valueIn(packet, item, field, command);
                    if (command >= 0 && is(items, item, Fields.SMB2_TIME)) {
                        count(command, items.number(item));
                    }
                }
            }
        };
    }

    /** By procedure. */
    public static ResponseTimes rpc(long program, long version) {
        return new Rpc() {
            @Override
            void replied(long itsProgram, long itsVersion, long procedure, long nanos) {
                if (itsProgram == program && itsVersion == version) {
                    count(procedure, nanos);
                }
            }
        };
    }

    /** By the program in the upper half of the number, and its version in the lower. */
    public static ResponseTimes rpcPrograms() {
        return new Rpc() {
            @Override
            void replied(long program, long version, long procedure, long nanos) {
                count(program << Integer.SIZE | version, nanos);
            }
        };
    }

    private abstract static class Rpc extends ResponseTimes {
        abstract void replied(long program, long version, long procedure, long nanos);

        @Override
        public void add(DissectedFrame packet) {
            Dissection items = packet.dissection();
            long program = -1;
            long version = -1;
            long procedure = -1;
            for (int item = 0; item < items.size(); item++) {
                program = is(items, item, Fields.RPC_PROGRAM) ? items.number(item) : program;
                version = is(items, item, Fields.RPC_PROGRAMVERSION) ? items.number(item) : version;
                procedure = is(items, item, Fields.RPC_PROCEDURE) ? items.number(item) : procedure;
                if (procedure >= 0 && is(items, item, Fields.RPC_TIME)) {
                    replied(program, version, procedure, items.number(item));
                    procedure = -1;
                }
            }
        }
    }

    public abstract void add(DissectedFrame packet);

    public final SortedMap<Long, LongSummaryStatistics> rows() {
        return rows;
    }

    final void count(long key, long nanos) {
        if (rows.size() < MOST_ROWS || rows.containsKey(key)) {
            rows.computeIfAbsent(key, unused -> new LongSummaryStatistics()).accept(nanos);
        }
    }

    private static boolean is(Dissection items, int item, Field field) {
        return items.type(item) == ~field.id();
    }

    private static long valueIn(DissectedFrame packet, int item, Field field, long otherwise) {
        Dissection items = packet.dissection();
        if (items.isHeader(item)) {
            for (Slot slot : items.header(item).slots()) {
                if (slot.field().id() == field.id() && slot.endByte() <= items.length(item)) {
                    int source = items.source(item);
                    return slot.read(packet.array(source), packet.start(source) + items.offset(item));
                }
            }
        }
        return otherwise;
    }
}
