package org.rdmascope.protocol.rpc;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.Fact;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.FileNames;
import org.rdmascope.wire.ValueNames;
import org.rdmascope.wire.gen.Codes.Nfs4Callback;
import org.rdmascope.wire.gen.Codes.Nfs4Operation;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Nfs;

/**
 * Names an NFS 4 COMPOUND after its main operation: the first that does more than set up a session or a file handle.
 * Operations have no length on the wire, so the walk ends at the first whose arguments are not known here.
 */
final class Nfs4Compounds {

    private static final int SESSION_ID_SIZE = 16;
    private static final int MAIN = 3;
    private static final ValueNames NAMES = Names.NFS4_OPERATION.prefixed("NFS4 ");
    private static final ValueNames CALLBACK_NAMES = Names.NFS4_CALLBACK.prefixed("NFS4 ");

    private final Exchange exchange;
    private long minorVersion = -1;

    private final FileNames files;

    Nfs4Compounds(Exchange exchange, FileNames files) {
        this.files = files;
        this.exchange = exchange;
    }

    /** The cursor is null if the arguments are encrypted. */
    Call call(long procedure, boolean isCallback, @Nullable Cursor in, boolean hasReadChunk) {
        if (in != null && !isCallback) {
            in.dissection().addNumber(Fields.NFS_PROCEDURE_V4, procedure);
        }
        if (procedure == 0) {
            return new Call(isCallback ? "NFS4 CB_NULL" : "NFS4 NULL", Call.Kind.OTHER, 0);
        }
        if (in == null) {
            return new Call("NFS4 COMPOUND (encrypted)", Call.Kind.OTHER, 0);
        }
        Xdr.skipOpaque(in);
        Nfs.Nfs4Compound compound = in.read(Headers.NFS4_COMPOUND);
        if (isCallback) {
            return callback(in);
        }
        if (compound != null && compound.minorVersion() > minorVersion) {
            minorVersion = compound.minorVersion();
            exchange.fact(Fact.Topic.LOGIN, "NFS version", "4." + minorVersion);
        }
        return operations(in, new Nfs4Arguments(in, files, hasReadChunk));
    }

    private Call operations(Cursor in, Nfs4Arguments arguments) {
        Nfs.Nfs4Operations operations = in.read(Headers.NFS4_OPERATIONS);
        Call main = unnamed();
        int mainRank = -1;
        boolean known = true;
        for (long i = 0; operations != null && known && i < operations.count(); i++) {
            Nfs.Nfs4Opcode next = in.read(Headers.NFS4_OPCODE);
            if (next == null) {
                return mainRank == MAIN ? main : unnamed();
            }
            int opcode = (int) next.opcode();
            known = arguments.read(opcode);
            if (rank(opcode) > mainRank) {
                mainRank = rank(opcode);
                main.name = Objects.requireNonNullElse(NAMES.find(opcode), "NFS4 operation " + opcode);
                main.operation = opcode;
                main.purpose = purpose(opcode);
                main.offset = arguments.offset;
                main.length = arguments.length;
                main.dataAt = arguments.dataAt;
                main.handle = arguments.handle;
                main.file = arguments.named != null ? arguments.named : arguments.current;
            }
            main.lookedUp = opcode == Nfs4Operation.GETFH ? arguments.current : main.lookedUp;
        }
        if (mainRank >= 0) {
            in.dissection().addNumber(Fields.NFS_MAIN_OPCODE, main.operation);
        }
        return main;
    }

    private static Call unnamed() {
        return new Call("NFS4 COMPOUND", Call.Kind.NFS4, 0);
    }

    static CommandPurpose purpose(int opcode) {
        return switch (opcode) {
            case Nfs4Operation.READ, Nfs4Operation.READ_PLUS -> CommandPurpose.READ;
            case Nfs4Operation.WRITE -> CommandPurpose.WRITE;
            case Nfs4Operation.COMMIT -> CommandPurpose.FLUSH;
            case Nfs4Operation.OPEN,
                    Nfs4Operation.CLOSE,
                    Nfs4Operation.CREATE,
                    Nfs4Operation.REMOVE,
                    Nfs4Operation.RENAME,
                    Nfs4Operation.LINK,
                    Nfs4Operation.SETATTR,
                    Nfs4Operation.ALLOCATE,
                    Nfs4Operation.DEALLOCATE -> CommandPurpose.MODIFY;
            case Nfs4Operation.SEQUENCE, Nfs4Operation.RENEW -> CommandPurpose.KEEP_ALIVE;
            case Nfs4Operation.DESTROY_CLIENTID -> CommandPurpose.LOGOUT;
            case Nfs4Operation.COPY, Nfs4Operation.CLONE -> CommandPurpose.LENGTHY;
            default -> CommandPurpose.QUERY;
        };
    }

    private static int rank(int opcode) {
        return switch (opcode) {
            case Nfs4Operation.SEQUENCE,
                    Nfs4Operation.PUTFH,
                    Nfs4Operation.PUTPUBFH,
                    Nfs4Operation.PUTROOTFH,
                    Nfs4Operation.SAVEFH,
                    Nfs4Operation.RESTOREFH,
                    Nfs4Operation.GETFH -> 0;
            case Nfs4Operation.GETATTR -> 1;
            case Nfs4Operation.ACCESS -> 2;
            default -> MAIN;
        };
    }

    private static Call callback(Cursor in) {
        in.skip(Xdr.WORD); // The callback's identifier.
        Nfs.Nfs4Operations operations = in.read(Headers.NFS4_OPERATIONS);
        Nfs.Nfs4CallbackOpcode main = in.read(Headers.NFS4_CALLBACK_OPCODE);
        if (operations != null && operations.count() > 1 && main != null && main.opcode() == Nfs4Callback.CB_SEQUENCE) {
            in.enter(Headers.NFS4_SEQUENCE);
            in.skip(Xdr.WORD);
            // The referring calls: for each session, pairs of sequence number and slot.
            for (long sessions = Xdr.word(in); sessions > 0 && Xdr.isReading(in); sessions--) {
                in.skip(SESSION_ID_SIZE);
                in.skip(2L * Xdr.WORD * Math.max(0, Xdr.word(in)));
            }
            main = in.read(Headers.NFS4_CALLBACK_OPCODE);
        }
        String name = main == null ? null : CALLBACK_NAMES.find(main.opcode());
        return new Call(name != null ? name : "NFS4 CB_COMPOUND", Call.Kind.NFS4, 0);
    }
}
