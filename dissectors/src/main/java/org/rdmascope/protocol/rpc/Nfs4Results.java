package org.rdmascope.protocol.rpc;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.FileNames;
import org.rdmascope.wire.gen.Codes.Nfs4Delegation;
import org.rdmascope.wire.gen.Codes.Nfs4NoDelegation;
import org.rdmascope.wire.gen.Codes.Nfs4Operation;
import org.rdmascope.wire.gen.Codes.Nfs4Status;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Nfs;

/** The results of one COMPOUND, operation by operation, up to the first whose layout is not known here. */
final class Nfs4Results {
    private static final int CHANGE_INFO = 20;
    private static final int ACCESS_ENTRY = 12;
    private static final int SPACE_LIMIT = 12;

    private final Call call;
    private final Cursor in;
    private final FileNames files;
    private long bytesRead;
    private @Nullable Long verifier;
    private @Nullable Long sessionFlags;
    private boolean mainSucceeded;

    /** The operation that failed, or 0 if the walk met none. */
    private int failed;

    private Nfs4Results(Call call, Cursor in, FileNames files) {
        this.call = call;
        this.in = in;
        this.files = files;
    }

    static Reply read(Call call, Cursor in, FileNames files) {
        if (call.operation != 0) {
            in.dissection().addNumber(Fields.NFS_PROCEDURE_V4, 1);
            in.dissection().addNumber(Fields.NFS_MAIN_OPCODE, call.operation);
        }
        Nfs.Nfs4Result overall = in.read(Headers.NFS4_RESULT);
        if (overall == null) {
            return Reply.UNREAD;
        }
        Nfs4Results results = new Nfs4Results(call, in, files);
        if (call.operation != 0) {
            results.walk();
        }
        return new Reply(
                results.attribute(NfsStatuses.of(overall.status(), Names.NFS4_STATUS)),
                results.bytesRead,
                results.verifier,
                overall.status() == Nfs4Status.NFS4ERR_STALE_CLIENTID
                        || overall.status() == Nfs4Status.NFS4ERR_STALE_STATEID,
                results.sessionFlags);
    }

    /** A COMPOUND's status is that of the last operation that ran, which need not be the one that it is named after. */
    private CommandStatus attribute(CommandStatus last) {
        if (last.succeeded() || failed == call.operation || (failed == 0 && !mainSucceeded)) {
            return last;
        }
        String operation = failed == 0 ? "a later operation" : Names.NFS4_OPERATION.of(failed);
        if (!mainSucceeded) {
            return new CommandStatus(
                    last.kind(),
                    last.name(),
                    (last.meaning() == null ? "" : last.meaning() + ", so ") + "its " + operation
                            + " failed and the rest did not run");
        }
        // The work is done, and the client only lacks what it asked about afterwards.
        boolean isAfterthought =
                call.purpose != CommandPurpose.QUERY && Nfs4Compounds.purpose(failed) == CommandPurpose.QUERY;
        return new CommandStatus(
                isAfterthought ? CommandStatus.Kind.ROUTINE : last.kind(),
                "NFS4_OK, then " + last.name() + " for " + operation,
                last.meaning());
    }

    private void walk() {
        Xdr.skipOpaque(in);
        Nfs.Nfs4Operations operations = in.read(Headers.NFS4_OPERATIONS);
        for (long i = 0; operations != null && i < operations.count(); i++) {
            Nfs.Nfs4OperationResult next = in.read(Headers.NFS4_OPERATION_RESULT);
            if (next == null) {
                return;
            }
            if (next.status() != Nfs4Status.NFS4_OK) {
                failed = (int) next.opcode();
                return;
            }
            mainSucceeded |= next.opcode() == call.operation;
            if (!body((int) next.opcode())) {
                return;
            }
        }
    }

    private boolean body(int operation) {
        switch (operation) {
            case Nfs4Operation.PUTFH,
                    Nfs4Operation.PUTPUBFH,
                    Nfs4Operation.PUTROOTFH,
                    Nfs4Operation.SAVEFH,
                    Nfs4Operation.RESTOREFH,
                    Nfs4Operation.LOOKUP,
                    Nfs4Operation.LOOKUPP,
                    Nfs4Operation.VERIFY,
                    Nfs4Operation.NVERIFY,
                    Nfs4Operation.DELEGRETURN,
                    Nfs4Operation.RENEW,
                    Nfs4Operation.FREE_STATEID,
                    Nfs4Operation.RECLAIM_COMPLETE,
                    Nfs4Operation.ALLOCATE,
                    Nfs4Operation.DEALLOCATE,
                    Nfs4Operation.CLONE,
                    Nfs4Operation.SETCLIENTID_CONFIRM -> {}
            case Nfs4Operation.SEQUENCE -> {
                in.enter(Headers.NFS4_SEQUENCE);
                Nfs.Nfs4SequenceResult session = in.read(Headers.NFS4_SEQUENCE_RESULT);
                sessionFlags = session == null ? null : session.flags();
            }
            case Nfs4Operation.GETFH -> {
                long handle = Xdr.handle(in);
                if (handle != Xdr.MISSING && call.lookedUp != null) {
                    files.put(handle, call.lookedUp);
                }
            }
            case Nfs4Operation.GETATTR -> Nfs4Arguments.skipAttributes(in);
            case Nfs4Operation.SETATTR -> Xdr.skipWords(in);
            case Nfs4Operation.ACCESS -> in.skip(2 * Xdr.WORD);
            case Nfs4Operation.CLOSE,
                    Nfs4Operation.LOCK,
                    Nfs4Operation.LOCKU,
                    Nfs4Operation.OPEN_CONFIRM,
                    Nfs4Operation.OPEN_DOWNGRADE -> in.skip(Nfs4Arguments.STATE_ID);
            case Nfs4Operation.REMOVE, Nfs4Operation.LINK -> in.skip(CHANGE_INFO);
            case Nfs4Operation.RENAME -> in.skip(2 * CHANGE_INFO);
            case Nfs4Operation.CREATE -> {
                in.skip(CHANGE_INFO);
                Xdr.skipWords(in);
            }
            case Nfs4Operation.OPEN -> open();
            case Nfs4Operation.READ -> {
                Nfs.Nfs4ReadResult read = in.read(Headers.NFS4_READ_RESULT);
                call.dataAt = in.position();
                bytesRead = read == null ? 0 : read.count();
                return Xdr.skipData(in, bytesRead, call.resultInChunk);
            }
            case Nfs4Operation.WRITE, Nfs4Operation.COMMIT -> {
                if (operation == Nfs4Operation.WRITE) {
                    in.enter(Headers.NFS4_WRITE_RESULT);
                }
                Nfs.Nfs4Verifier written = in.read(Headers.NFS4_VERIFIER);
                verifier = written == null ? null : written.verifier();
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void open() {
        in.skip(Nfs4Arguments.STATE_ID + CHANGE_INFO + Xdr.WORD);
        Xdr.skipWords(in);
        long delegation = Xdr.word(in);
        if (delegation == Nfs4Delegation.READ || delegation == Nfs4Delegation.WRITE) {
            in.skip(Nfs4Arguments.STATE_ID
                    + Xdr.WORD
                    + (delegation == Nfs4Delegation.WRITE ? SPACE_LIMIT : 0)
                    + ACCESS_ENTRY);
            Xdr.skipOpaque(in);
        } else if (delegation == Nfs4Delegation.NONE_WITH_REASON) {
            long reason = Xdr.word(in);
            in.skip(reason == Nfs4NoDelegation.CONTENTION || reason == Nfs4NoDelegation.RESOURCE ? Xdr.WORD : 0);
        }
    }
}
