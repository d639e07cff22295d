package org.rdmascope.protocol.rpc;

import java.util.List;
import org.rdmascope.protocol.spi.Command;

/**
 * What an RPC call asks for.
 *
 * @param operation the procedure or, in NFS 4, the main operation
 * @param carriesData whether {@code length} bytes go to the server with it
 * @param checksummed whether RPCSEC_GSS wraps its arguments and results for integrity
 */
record Call(String name, Kind kind, int operation, long offset, long length, boolean carriesData, boolean checksummed) {
    /** How to read the reply. */
    enum Kind {
        OTHER,
        NFS3,
        NFS4
    }

    static final Call UNREAD = named("RPC call", Kind.OTHER, 0);

    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final int CHECKSUM_BIT = 1 << 16;
    private static final int KIND_SHIFT = 17;

    static Call named(String name, Kind kind, int operation) {
        return new Call(name, kind, operation, Command.NONE, Command.NONE, false, false);
    }

    Call moving(long start, long count, boolean toServer) {
        return new Call(name, kind, operation, start, count, toServer, checksummed);
    }

    Call withChecksum() {
        return new Call(name, kind, operation, offset, length, carriesData, true);
    }

    /** What the reply's reader needs, as {@link Command#code} keeps them. */
    int code() {
        return KINDS.indexOf(kind) << KIND_SHIFT | (checksummed ? CHECKSUM_BIT : 0) | (operation & 0xffff);
    }

    static Kind kindOf(int code) {
        return KINDS.get(code >> KIND_SHIFT);
    }

    static boolean hasChecksum(int code) {
        return (code & CHECKSUM_BIT) != 0;
    }

    static int operationOf(int code) {
        return code & 0xffff;
    }

    void describe(Command command) {
        command.name = name;
        command.code = code();
        command.offset = offset;
        command.length = length;
    }
}
