package org.rdmascope.protocol.rpc;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.FileNames;
import org.rdmascope.wire.ValueNames;
import org.rdmascope.wire.gen.Codes.Nfs3Procedure;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Nfs;

/** The arguments and results of NFS 3, as far as they say what was done to which file and how it went. */
final class Nfs3Procedures {
    private static final int ATTRIBUTES_SIZE = 84;
    private static final int EARLIER_ATTRIBUTES_SIZE = 24;
    private static final ValueNames NAMES = Names.NFS3_PROCEDURE.prefixed("NFS3 ");

    private Nfs3Procedures() {}

    /** The cursor is null if the arguments are encrypted. */
    static Call call(int procedure, @Nullable Cursor in, FileNames files) {
        String name = NAMES.find(procedure);
        Call call = new Call(
                name != null ? name : "NFS3 procedure " + procedure,
                in == null || procedure == Nfs3Procedure.NULL_PROCEDURE ? Call.Kind.OTHER : Call.Kind.NFS3,
                procedure);
        call.purpose = purpose(procedure);
        if (in == null) {
            return call;
        }
        in.dissection().addNumber(Fields.NFS_PROCEDURE_V3, procedure);
        if (procedure == Nfs3Procedure.NULL_PROCEDURE || name == null) {
            return call;
        }
        call.handle = Xdr.handle(in);
        call.file = files.get(call.handle);
        switch (procedure) {
            case Nfs3Procedure.READ, Nfs3Procedure.WRITE, Nfs3Procedure.COMMIT -> {
                Nfs.Nfs3Range range = in.read(Headers.NFS3_RANGE);
                if (range != null) {
                    call.offset = range.offset();
                    call.dataAt = in.position() + 2 * Xdr.WORD;
                    call.length = procedure == Nfs3Procedure.COMMIT ? Command.NONE : range.count();
                }
            }
            case Nfs3Procedure.LOOKUP,
                    Nfs3Procedure.CREATE,
                    Nfs3Procedure.MKDIR,
                    Nfs3Procedure.SYMLINK,
                    Nfs3Procedure.MKNOD,
                    Nfs3Procedure.REMOVE,
                    Nfs3Procedure.RMDIR,
                    Nfs3Procedure.RENAME -> call.file = Xdr.name(in, Fields.NFS_NAME);
            default -> {}
        }
        return call;
    }

    private static CommandPurpose purpose(int procedure) {
        return switch (procedure) {
            case Nfs3Procedure.READ -> CommandPurpose.READ;
            case Nfs3Procedure.WRITE -> CommandPurpose.WRITE;
            case Nfs3Procedure.COMMIT -> CommandPurpose.FLUSH;
            case Nfs3Procedure.SETATTR,
                    Nfs3Procedure.CREATE,
                    Nfs3Procedure.MKDIR,
                    Nfs3Procedure.SYMLINK,
                    Nfs3Procedure.MKNOD,
                    Nfs3Procedure.REMOVE,
                    Nfs3Procedure.RMDIR,
                    Nfs3Procedure.RENAME,
                    Nfs3Procedure.LINK -> CommandPurpose.MODIFY;
            default -> CommandPurpose.QUERY;
        };
    }

    static Reply reply(Call call, Cursor in, FileNames files) {
        in.dissection().addNumber(Fields.NFS_PROCEDURE_V3, call.operation);
        Nfs.Nfs3Result result = in.read(Headers.NFS3_RESULT);
        if (result == null) {
            return Reply.UNREAD;
        }
        CommandStatus status = NfsStatuses.of(result.status(), Names.NFS3_STATUS);
        switch (status.succeeded() ? call.operation : Nfs3Procedure.NULL_PROCEDURE) {
            case Nfs3Procedure.READ -> {
                in.skip(Xdr.follows(in) ? ATTRIBUTES_SIZE : 0);
                call.dataAt = in.position() + 3 * Xdr.WORD;
                return new Reply(status, Math.max(0, Xdr.word(in)), null);
            }
            case Nfs3Procedure.WRITE, Nfs3Procedure.COMMIT -> {
                in.skip(Xdr.follows(in) ? EARLIER_ATTRIBUTES_SIZE : 0);
                in.skip(Xdr.follows(in) ? ATTRIBUTES_SIZE : 0);
                if (call.operation == Nfs3Procedure.WRITE) {
                    in.enter(Headers.NFS3_WRITE_RESULT);
                }
                Nfs.Nfs3Verifier verifier = in.read(Headers.NFS3_VERIFIER);
                return new Reply(status, 0, verifier == null ? null : verifier.verifier());
            }
            case Nfs3Procedure.LOOKUP, Nfs3Procedure.CREATE, Nfs3Procedure.MKDIR -> {
                long handle = call.operation == Nfs3Procedure.LOOKUP || Xdr.follows(in) ? Xdr.handle(in) : Xdr.MISSING;
                if (handle != Xdr.MISSING && call.file != null) {
                    files.put(handle, call.file);
                }
            }
            default -> {}
        }
        return new Reply(status);
    }
}
