package org.rdmascope.protocol.rpc;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.FileNames;
import org.rdmascope.wire.gen.Codes.Nfs4ClaimType;
import org.rdmascope.wire.gen.Codes.Nfs4CreateMode;
import org.rdmascope.wire.gen.Codes.Nfs4FileType;
import org.rdmascope.wire.gen.Codes.Nfs4Operation;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Nfs;

/** Steps over the arguments of one COMPOUND's operations, and keeps track of the file that they act on. */
final class Nfs4Arguments {
    static final int STATE_ID = 16;
    private static final int SESSION_ID = 16;
    private static final int HYPER = 8;

    private final Cursor in;
    private final FileNames files;
    private final boolean hasReadChunk;

    /** The current file, as a handle or a look-up has set it; and the name that the last operation gave. */
    @Nullable
    String current;

    @Nullable
    String named;

    long handle;
    long offset;
    long length;

    int dataAt;

    Nfs4Arguments(Cursor in, FileNames files, boolean hasReadChunk) {
        this.in = in;
        this.files = files;
        this.hasReadChunk = hasReadChunk;
    }

    static void skipAttributes(Cursor in) {
        Xdr.skipWords(in);
        Xdr.skipOpaque(in);
    }

    /** False if nothing says where the next operation starts. */
    boolean read(int operation) {
        named = null;
        offset = Command.NONE;
        length = Command.NONE;
        switch (operation) {
            case Nfs4Operation.GETFH, Nfs4Operation.SAVEFH, Nfs4Operation.READLINK -> {}
            case Nfs4Operation.PUTPUBFH, Nfs4Operation.PUTROOTFH, Nfs4Operation.RESTOREFH, Nfs4Operation.LOOKUPP ->
                current = null;
            case Nfs4Operation.SEQUENCE -> {
                in.enter(Headers.NFS4_SEQUENCE);
                in.skip(Xdr.WORD);
            }
            case Nfs4Operation.PUTFH -> {
                handle = Xdr.handle(in);
                current = files.get(handle);
            }
            case Nfs4Operation.LOOKUP -> current = name();
            case Nfs4Operation.REMOVE, Nfs4Operation.LINK, Nfs4Operation.SECINFO -> named = name();
            case Nfs4Operation.RENAME -> {
                named = name();
                name();
            }
            case Nfs4Operation.OPEN -> open();
            case Nfs4Operation.CREATE -> create();
            case Nfs4Operation.GETATTR -> Xdr.skipWords(in);
            case Nfs4Operation.VERIFY, Nfs4Operation.NVERIFY -> skipAttributes(in);
            case Nfs4Operation.SETATTR -> {
                in.skip(STATE_ID);
                skipAttributes(in);
            }
            case Nfs4Operation.READDIR -> {
                in.skip(3 * HYPER);
                Xdr.skipWords(in);
            }
            case Nfs4Operation.ACCESS, Nfs4Operation.SECINFO_NO_NAME, Nfs4Operation.RECLAIM_COMPLETE ->
                in.skip(Xdr.WORD);
            case Nfs4Operation.CLOSE, Nfs4Operation.OPEN_CONFIRM -> in.skip(Xdr.WORD + STATE_ID);
            case Nfs4Operation.OPEN_DOWNGRADE -> in.skip(STATE_ID + 3 * Xdr.WORD);
            case Nfs4Operation.DELEGRETURN, Nfs4Operation.FREE_STATEID -> in.skip(STATE_ID);
            case Nfs4Operation.DESTROY_SESSION -> in.skip(SESSION_ID);
            case Nfs4Operation.RENEW, Nfs4Operation.DESTROY_CLIENTID -> in.enter(Headers.NFS4_CLIENT);
            case Nfs4Operation.ALLOCATE, Nfs4Operation.DEALLOCATE -> in.skip(STATE_ID + 2 * HYPER);
            case Nfs4Operation.CLONE -> in.skip(2 * STATE_ID + 3 * HYPER);
            case Nfs4Operation.READ, Nfs4Operation.READ_PLUS, Nfs4Operation.COMMIT ->
                range(operation != Nfs4Operation.COMMIT);
            case Nfs4Operation.WRITE -> {
                return write();
            }
            case Nfs4Operation.EXCHANGE_ID, Nfs4Operation.SETCLIENTID -> {
                in.enter(Headers.NFS4_VERIFIER);
                Xdr.opaque(in, Fields.NFS_CLIENT_OWNER);
                return false;
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private @Nullable String name() {
        return Xdr.name(in, Fields.NFS_PATHNAME_COMPONENT);
    }

    private void range(boolean reads) {
        in.skip(reads ? STATE_ID : 0);
        Nfs.Nfs4Range range = in.read(Headers.NFS4_RANGE);
        if (range != null) {
            offset = range.offset();
            length = reads ? range.count() : Command.NONE;
        }
    }

    private boolean write() {
        in.skip(STATE_ID);
        Nfs.Nfs4Write write = in.read(Headers.NFS4_WRITE);
        if (write != null) {
            offset = write.offset();
            length = write.count();
            dataAt = in.position();
        }
        return write == null || Xdr.skipData(in, length, hasReadChunk);
    }

    private void create() {
        long type = Xdr.word(in);
        if (type == Nfs4FileType.LINK) {
            Xdr.skipOpaque(in);
        }
        in.skip(type == Nfs4FileType.BLOCK_DEVICE || type == Nfs4FileType.CHARACTER_DEVICE ? HYPER : 0);
        current = name();
        skipAttributes(in);
    }

    private void open() {
        in.enter(Headers.NFS4_OPEN);
        in.enter(Headers.NFS4_CLIENT);
        Xdr.skipOpaque(in);
        if (Xdr.follows(in)) {
            long mode = Xdr.word(in);
            in.skip(mode >= Nfs4CreateMode.EXCLUSIVE ? HYPER : 0);
            if (mode != Nfs4CreateMode.EXCLUSIVE) {
                skipAttributes(in);
            }
        }
        Nfs.Nfs4Claim claim = in.read(Headers.NFS4_CLAIM);
        switch (claim == null ? Nfs4ClaimType.BY_HANDLE : (int) claim.claimType()) {
            case Nfs4ClaimType.BY_NAME, Nfs4ClaimType.PREVIOUS_DELEGATION -> current = name();
            case Nfs4ClaimType.PREVIOUS -> in.skip(Xdr.WORD);
            case Nfs4ClaimType.DELEGATION -> {
                in.skip(STATE_ID);
                current = name();
            }
            case Nfs4ClaimType.DELEGATION_BY_HANDLE -> in.skip(STATE_ID);
            default -> {}
        }
    }
}
