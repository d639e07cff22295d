package org.rdmascope.protocol.rpc;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.Fact;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.FileNames;
import org.rdmascope.wire.gen.Codes.RpcAcceptState;
import org.rdmascope.wire.gen.Codes.RpcFlavor;
import org.rdmascope.wire.gen.Codes.RpcProgram;
import org.rdmascope.wire.gen.Codes.RpcRejectState;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Rpc;

/** ONC RPC calls and replies, up to the program's own part. */
final class RpcMessages {
    private static final int MOST_GROUPS = 16;

    static final int VERSION = 2;

    /** Clients take their callback program's number from the range that starts here. */
    private static final int FIRST_TRANSIENT_PROGRAM = RpcProgram.NFS_CALLBACK;

    private static final Reply SUCCESS = new Reply(CommandStatus.of("SUCCESS", true));

    private final Exchange exchange;
    private final Nfs4Compounds compounds;
    private final FileNames files = new FileNames();
    private long flavor = -1;

    /** Of the last call, if its credential names one. The words are made anew only when the numbers change. */
    private @Nullable String user;

    private long userNumbers = -1;
    private boolean sawNfs3;

    RpcMessages(Exchange exchange) {
        this.exchange = exchange;
        compounds = new Nfs4Compounds(exchange, files);
    }

    static boolean isCallback(Rpc.RpcCall call) {
        return call.program() >= FIRST_TRANSIENT_PROGRAM;
    }

    /** {@code hasReadChunk} if the transport header says that data was taken out of the message. */
    Call call(Cursor in, boolean hasReadChunk) {
        in.enter(Headers.RPC_MESSAGE);
        Rpc.RpcCall call = in.read(Headers.RPC_CALL);
        if (call == null) {
            return Call.unread();
        }
        Wrapping wrapping = credential(in, call.procedure() != 0 && !isCallback(call));
        skipVerifier(in);
        Call read = program(call, wrapping.open(in) ? in : null, hasReadChunk);
        read.header = call;
        read.user = user;
        read.wrapping = wrapping;
        return read;
    }

    private Call program(Rpc.RpcCall call, @Nullable Cursor arguments, boolean hasReadChunk) {
        if (call.program() == RpcProgram.NFS && call.version() == 3) {
            if (!sawNfs3) {
                sawNfs3 = true;
                exchange.fact(Fact.Topic.LOGIN, "NFS version", "3");
            }
            return Nfs3Procedures.call((int) call.procedure(), arguments, files);
        }
        if ((call.program() == RpcProgram.NFS && call.version() == 4) || isCallback(call)) {
            return compounds.call(call.procedure(), isCallback(call), arguments, hasReadChunk);
        }
        String program = Names.RPC_PROGRAM.find(call.program());
        return new Call(
                (program != null ? program : "program " + call.program()) + " v" + call.version()
                        + (call.procedure() == 0 ? " NULL" : " procedure " + call.procedure()),
                Call.Kind.OTHER,
                0);
    }

    /** Reads a call's credential. A session is described by those of its real work, and not of pings or callbacks. */
    private Wrapping credential(Cursor in, boolean describesSession) {
        Rpc.RpcAuthentication item = in.read(Headers.RPC_AUTHENTICATION);
        if (item == null) {
            return Wrapping.NONE;
        }
        long rest = Xdr.padded(item.lenBody());
        noteUser(item.flavor() == RpcFlavor.AUTH_UNIX ? exchange.notes().probe(in.rest()) : null);
        Rpc.RpcGssCredential gss = item.flavor() == RpcFlavor.RPCSEC_GSS ? in.read(Headers.RPC_GSS_CREDENTIAL) : null;
        in.skip(gss == null ? rest : rest - Headers.RPC_GSS_CREDENTIAL.size());
        if (describesSession && item.flavor() > flavor) {
            flavor = item.flavor();
            exchange.fact(
                    Fact.Topic.LOGIN,
                    "RPC security",
                    Names.RPC_FLAVOR.of(flavor)
                            + (gss == null ? "" : " with " + Names.RPC_GSS_SERVICE.of(gss.service())));
        }
        return gss != null ? Wrapping.of(gss) : Wrapping.ofFlavor(item.flavor());
    }

    private static void skipVerifier(Cursor in) {
        Rpc.RpcAuthentication item = in.read(Headers.RPC_AUTHENTICATION);
        if (item != null) {
            in.skip(Xdr.padded(item.lenBody()));
        }
    }

    Reply reply(Cursor in, Call call, boolean hasWriteChunk) {
        in.enter(Headers.RPC_MESSAGE);
        Rpc.RpcCall asked = call.header;
        if (asked != null) {
            in.dissection().addNumber(Fields.RPC_PROGRAM, asked.program());
            in.dissection().addNumber(Fields.RPC_PROGRAMVERSION, asked.version());
            in.dissection().addNumber(Fields.RPC_PROCEDURE, asked.procedure());
        }
        Rpc.RpcReply reply = in.read(Headers.RPC_REPLY);
        if (reply != null && reply.denied() != 0) {
            return denied(in);
        }
        skipVerifier(in);
        Rpc.RpcAccepted accepted = in.read(Headers.RPC_ACCEPTED);
        if (accepted == null) {
            return Reply.UNREAD;
        }
        if (accepted.state() != 0) {
            String state = Names.RPC_ACCEPT_STATE.of(accepted.state());
            // Clients probe for programs, versions and procedures.
            return accepted.state() <= RpcAcceptState.PROC_UNAVAIL
                    ? Reply.failed(state)
                    : Reply.unprocessed(state, null);
        }
        if (call.kind == Call.Kind.OTHER || !call.wrapping.open(in)) {
            return SUCCESS;
        }
        call.resultInChunk = hasWriteChunk;
        return call.kind == Call.Kind.NFS3 ? Nfs3Procedures.reply(call, in, files) : Nfs4Results.read(call, in, files);
    }

    private static Reply denied(Cursor in) {
        Rpc.RpcDenied denied = in.read(Headers.RPC_DENIED);
        Rpc.RpcAuthenticationError error = denied != null && denied.state() == RpcRejectState.AUTH_ERROR
                ? in.read(Headers.RPC_AUTHENTICATION_ERROR)
                : null;
        return Reply.failed(
                error != null
                        ? Names.RPC_AUTHENTICATION_STATE.of(error.state())
                        : denied != null ? Names.RPC_REJECT_STATE.of(denied.state()) : "denied");
    }

    private void noteUser(@Nullable Cursor credential) {
        long numbers = -1;
        if (credential != null) {
            credential.skip(Xdr.WORD);
            Xdr.skipOpaque(credential);
            long uid = Xdr.word(credential);
            credential.skip(Xdr.WORD);
            boolean isFull = Xdr.word(credential) >= MOST_GROUPS;
            numbers = Xdr.isReading(credential) ? 2 * uid + (isFull ? 1 : 0) : -1;
        }
        if (numbers != userNumbers) {
            userNumbers = numbers;
            user = numbers < 0
                    ? null
                    : "uid " + numbers / 2
                            + (numbers % 2 == 1
                                    ? " (with the " + MOST_GROUPS + " groups that AUTH_SYS can carry at most)"
                                    : "");
        }
    }
}
