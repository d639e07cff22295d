package org.rdmascope.protocol.rpc;

import org.jspecify.annotations.Nullable;
import org.rdmascope.protocol.spi.Command;

/**
 * What an RPC call asks for.
 *
 * @param operation the procedure or, in NFS 4, the main operation
 * @param carriesData whether {@code length} bytes go to the server with it
 * @param checksummed whether RPCSEC_GSS wraps its arguments and results for integrity
 */
record Call(String name, Kind kind, int operation, long offset, long length, boolean carriesData, boolean checksummed)
        implements Command.Context {
    /** How to read the reply. */
    enum Kind {
        OTHER,
        NFS3,
        NFS4
    }

    static final Call UNREAD = named("RPC call", Kind.OTHER, 0);

    static Call named(String name, Kind kind, int operation) {
        return new Call(name, kind, operation, Command.NONE, Command.NONE, false, false);
    }

    Call moving(long start, long count, boolean toServer) {
        return new Call(name, kind, operation, start, count, toServer, checksummed);
    }

    Call withChecksum() {
        return new Call(name, kind, operation, offset, length, carriesData, true);
    }

    static Call of(@Nullable Command command) {
        return command != null && command.context instanceof Call call ? call : UNREAD;
    }

    void describe(Command command) {
        command.name = name;
        command.context = this;
        command.offset = offset;
        command.length = length;
    }
}
