package org.rdmascope.protocol.rpc;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.wire.gen.Rpc;

/** What an RPC call asks for, as far as it has been read. */
final class Call implements Command.Context {
    /** How to read the reply. */
    enum Kind {
        OTHER,
        NFS3,
        NFS4
    }

    final Kind kind;
    String name;
    CommandPurpose purpose = CommandPurpose.QUERY;
    Rpc.@Nullable RpcCall header;

    /** The procedure or, in NFS 4, the main operation. */
    int operation;

    long offset = Command.NONE;
    long length = Command.NONE;

    /** The file that it is about, and the one whose handle its reply may give. */
    @Nullable
    String file;

    @Nullable
    String lookedUp;

    long handle;

    @Nullable
    String user;

    Wrapping wrapping = Wrapping.NONE;

    /** The position of the cursor where the data of a WRITE, and then of a READ's reply, would begin. */
    int dataAt;

    /** Whether its reply says that data went to a write chunk. */
    boolean resultInChunk;

    Call(String name, Kind kind, int operation) {
        this.name = name;
        this.kind = kind;
        this.operation = operation;
    }

    static Call unread() {
        return new Call("RPC call", Kind.OTHER, 0);
    }

    static Call of(@Nullable Command command) {
        return command != null && command.context instanceof Call call ? call : unread();
    }

    void describe(Command command) {
        command.name = name;
        command.context = this;
        command.purpose = purpose;
        command.subject = file;
        command.handle = handle;
        command.user = user;
        command.offset = offset;
        command.length = length;
    }
}
