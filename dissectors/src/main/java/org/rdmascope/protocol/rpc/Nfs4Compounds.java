package org.rdmascope.protocol.rpc;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Fact;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.Exchange;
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

    private static final int STATE_ID_SIZE = 16;
    private static final int SESSION_ID_SIZE = 16;
    private static final int MAIN = 3;
    private static final ValueNames NAMES = Names.NFS4_OPERATION.prefixed("NFS4 ");
    private static final ValueNames CALLBACK_NAMES = Names.NFS4_CALLBACK.prefixed("NFS4 ");
    private static final Call UNNAMED = Call.named("NFS4 COMPOUND", Call.Kind.NFS4, 0);

    private final Exchange exchange;
    private long minorVersion = -1;

    Nfs4Compounds(Exchange exchange) {
        this.exchange = exchange;
    }

    /** The cursor is null if the arguments are encrypted. */
    Call call(long procedure, boolean isCallback, @Nullable Cursor in) {
        if (in != null && !isCallback) {
            in.dissection().addNumber(Fields.NFS_PROCEDURE_V4, procedure);
        }
        if (procedure == 0) {
            return Call.named(isCallback ? "NFS4 CB_NULL" : "NFS4 NULL", Call.Kind.OTHER, 0);
        }
        if (in == null) {
            return Call.named("NFS4 COMPOUND (encrypted)", Call.Kind.OTHER, 0);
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
        Nfs.Nfs4Operations operations = in.read(Headers.NFS4_OPERATIONS);
        Call main = UNNAMED;
        int mainRank = -1;
        for (long i = 0; operations != null && i < operations.count(); i++) {
            Nfs.Nfs4Opcode next = in.read(Headers.NFS4_OPCODE);
            if (next == null) {
                return mainRank == MAIN ? main : UNNAMED;
            }
            int opcode = (int) next.opcode();
            String name = NAMES.find(opcode);
            Call bare = Call.named(name != null ? name : "NFS4 operation " + opcode, Call.Kind.NFS4, opcode);
            Call described = arguments(bare, in);
            if (rank(opcode) > mainRank) {
                main = described != null ? described : bare;
                mainRank = rank(opcode);
            }
            // The data of a WRITE may be in a chunk, and then nothing here says where the next operation starts.
            if (described == null || opcode == Nfs4Operation.WRITE) {
                break;
            }
        }
        if (mainRank >= 0) {
            in.dissection().addNumber(Fields.NFS_MAIN_OPCODE, main.operation());
        }
        return main;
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

    /** Steps over an operation's arguments. Null if their layout is not known. */
    private static @Nullable Call arguments(Call call, Cursor in) {
        switch (call.operation()) {
            case Nfs4Operation.GETFH,
                    Nfs4Operation.PUTPUBFH,
                    Nfs4Operation.PUTROOTFH,
                    Nfs4Operation.SAVEFH,
                    Nfs4Operation.RESTOREFH -> {}
            case Nfs4Operation.SEQUENCE -> {
                in.enter(Headers.NFS4_SEQUENCE);
                in.skip(Xdr.WORD);
            }
            case Nfs4Operation.PUTFH, Nfs4Operation.LOOKUP, Nfs4Operation.REMOVE -> Xdr.skipOpaque(in);
            case Nfs4Operation.GETATTR -> Xdr.skipWords(in);
            case Nfs4Operation.ACCESS -> in.skip(Xdr.WORD);
            case Nfs4Operation.CLOSE -> in.skip(Xdr.WORD + STATE_ID_SIZE);
            case Nfs4Operation.DELEGRETURN -> in.skip(STATE_ID_SIZE);
            case Nfs4Operation.READ, Nfs4Operation.READ_PLUS, Nfs4Operation.COMMIT -> {
                boolean reads = call.operation() != Nfs4Operation.COMMIT;
                in.skip(reads ? STATE_ID_SIZE : 0);
                Nfs.Nfs4Range range = in.read(Headers.NFS4_RANGE);
                return range == null ? null : call.moving(range.offset(), reads ? range.count() : Command.NONE, false);
            }
            case Nfs4Operation.WRITE -> {
                in.skip(STATE_ID_SIZE);
                Nfs.Nfs4Write write = in.read(Headers.NFS4_WRITE);
                return write == null ? null : call.moving(write.offset(), write.count(), true);
            }
            default -> {
                return null;
            }
        }
        return call;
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
        return Call.named(name != null ? name : "NFS4 CB_COMPOUND", Call.Kind.NFS4, 0);
    }

    /** The status is that of the last operation that ran. {@code main} is 0 if there is none to show. */
    static Reply reply(int main, Cursor in) {
        if (main != 0) {
            in.dissection().addNumber(Fields.NFS_PROCEDURE_V4, 1);
            in.dissection().addNumber(Fields.NFS_MAIN_OPCODE, main);
        }
        Nfs.Nfs4Result result = in.read(Headers.NFS4_RESULT);
        if (result == null) {
            return Reply.UNREAD;
        }
        return new Reply(
                Names.NFS4_STATUS.of(result.status()),
                result.status() == 0,
                main == Nfs4Operation.READ && result.status() == 0 ? bytesRead(in) : 0);
    }

    private static long bytesRead(Cursor in) {
        Xdr.skipOpaque(in);
        for (long left = Xdr.word(in); left > 0; left--) {
            long opcode = Xdr.word(in);
            in.skip(Xdr.WORD); // Its status.
            if (opcode == Nfs4Operation.READ) {
                in.skip(Xdr.WORD); // Whether the file ends here.
                return Math.max(0, Xdr.word(in));
            }
            if (opcode == Nfs4Operation.SEQUENCE) {
                in.skip(Headers.NFS4_SEQUENCE.size() + 2L * Xdr.WORD);
            } else if (opcode != Nfs4Operation.PUTFH) {
                break;
            }
        }
        return 0;
    }
}
