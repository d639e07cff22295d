package org.rdmascope.protocol.tcp;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.PlainFlow;
import org.rdmascope.wire.gen.Codes.RpcProgram;
import org.rdmascope.wire.gen.Codes.RpcType;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.PlainTcp;
import org.rdmascope.wire.gen.Rpc;

/** Tells a mount on TCP from the NULL call with which a client may probe the server before it mounts over RDMA. */
final class NfsReader {
    private static final int RPC_VERSION = 2;
    private static final int MARK = Headers.RPC_RECORD_MARK.size();
    private static final int CALL = MARK + Headers.RPC_MESSAGE.size();

    private NfsReader() {}

    static boolean recognises(Cursor in) {
        return call(in) != null;
    }

    private static Rpc.@Nullable RpcCall call(Cursor in) {
        Rpc.RpcMessage message = in.peek(Headers.RPC_MESSAGE, MARK);
        Rpc.RpcCall call = in.peek(Headers.RPC_CALL, CALL);
        return message != null
                        && message.messageType() == RpcType.CALL
                        && call != null
                        && call.rpcVersion() == RPC_VERSION
                        && call.program() == RpcProgram.NFS
                ? call
                : null;
    }

    static void read(PlainFlow flow, Excerpts stream) {
        stream.messages(CALL + Headers.RPC_CALL.size(), (in, position) -> {
            Rpc.RpcCall call = call(in);
            flow.isForData |= call != null && call.procedure() != 0;
            if (call != null && !flow.isForData) {
                PlainTcp.RpcRecordMark mark = requireNonNull(in.peek(Headers.RPC_RECORD_MARK));
                stream.nextMessageAt(position + MARK + mark.lenFragment());
            }
        });
    }
}
