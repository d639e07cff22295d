package org.rdmascope.protocol.rpc;

import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.wire.gen.Codes.RpcGssService;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Rpc;

/** What a call's credential says has been done to its arguments and its results (RFC 2203 section 5.3). */
enum Wrapping {
    NONE,
    /** They have a length and a sequence number before them, and a checksum after them. */
    CHECKSUMMED,
    /** They are encrypted, or a security token, or in a form that is not known here. */
    OPAQUE;

    /** The RPCSEC_GSS procedure of every call that does not set up or destroy a context. */
    private static final int DATA = 0;

    static Wrapping ofFlavor(long flavor) {
        return Names.RPC_FLAVOR.find(flavor) != null ? NONE : OPAQUE;
    }

    static Wrapping of(Rpc.RpcGssCredential credential) {
        if (credential.procedure() != DATA) {
            return OPAQUE;
        }
        return switch ((int) credential.service()) {
            case RpcGssService.AUTHENTICATION_ONLY, RpcGssService.CHANNEL_PROTECTION -> NONE;
            case RpcGssService.INTEGRITY -> CHECKSUMMED;
            default -> OPAQUE;
        };
    }

    /** Narrows the cursor to the arguments or results. False if they cannot be read. */
    boolean open(Cursor in) {
        Rpc.RpcGssIntegrity prefix = this == CHECKSUMMED ? in.read(Headers.RPC_GSS_INTEGRITY) : null;
        if (prefix != null) {
            // Only the start of a long message is at hand.
            in.setRemaining((int) Math.min(in.remaining(), prefix.lenData() - Xdr.WORD));
        }
        return this != OPAQUE;
    }
}
