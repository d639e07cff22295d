package org.rdmascope.protocol.rpc;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.wire.ValueNames;
import org.rdmascope.wire.gen.Codes.Nfs3Procedure;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Nfs;

/** The arguments and results of NFS 3, as far as they say what was moved and how it went. */
final class Nfs3Procedures {
    private static final int ATTRIBUTES_SIZE = 84;
    private static final ValueNames NAMES = Names.NFS3_PROCEDURE.prefixed("NFS3 ");

    private Nfs3Procedures() {}

    /** The cursor is null if the arguments are encrypted. */
    static Call call(int procedure, @Nullable Cursor in) {
        String name = NAMES.find(procedure);
        Call call = Call.named(
                name != null ? name : "NFS3 procedure " + procedure,
                in == null || procedure == Nfs3Procedure.NULL_PROCEDURE ? Call.Kind.OTHER : Call.Kind.NFS3,
                procedure);
        if (in == null) {
            return call;
        }
        in.dissection().addNumber(Fields.NFS_PROCEDURE_V3, procedure);
        if (procedure != Nfs3Procedure.READ && procedure != Nfs3Procedure.WRITE && procedure != Nfs3Procedure.COMMIT) {
            return call;
        }
        Xdr.skipOpaque(in);
        Nfs.Nfs3Range range = in.read(Headers.NFS3_RANGE);
        return range == null
                ? call
                : call.moving(
                        range.offset(),
                        procedure == Nfs3Procedure.COMMIT ? Command.NONE : range.count(),
                        procedure == Nfs3Procedure.WRITE);
    }

    static Reply reply(int procedure, Cursor in) {
        in.dissection().addNumber(Fields.NFS_PROCEDURE_V3, procedure);
        Nfs.Nfs3Result result = in.read(Headers.NFS3_RESULT);
        if (result == null) {
            return Reply.UNREAD;
        }
        long returned = 0;
        if (procedure == Nfs3Procedure.READ && result.status() == 0) {
            in.skip(Xdr.follows(in) ? ATTRIBUTES_SIZE : 0);
            returned = Math.max(0, Xdr.word(in));
        }
        return new Reply(Names.NFS3_STATUS.of(result.status()), result.status() == 0, returned);
    }
}
