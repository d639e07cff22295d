package org.rdmascope.protocol.rpc;

import java.util.Set;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.Protocol;
import org.rdmascope.protocol.spi.Session;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.wire.gen.Codes.RpcType;
import org.rdmascope.wire.gen.Codes.RpcordmaType;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Rpc;

/** RPC-over-RDMA version 1 (RFC 8166), which carries NFS. */
public final class RpcProtocol implements Protocol {
    static final int VERSION = 1;

    private static final int PORT = 20049;
    private static final long MAGIC = 0xf6ab_0e18L;

    @Override
    public String name() {
        return "rpc";
    }

    @Override
    public String title() {
        return "RPC-over-RDMA";
    }

    @Override
    public boolean claims(Connection connection, Cursor privateData) {
        return connection.passive.port == PORT || skipToMagic(privateData);
    }

    /** RFC 8797 lets other data come first. */
    static boolean skipToMagic(Cursor privateData) {
        Payload bytes = privateData.rest();
        for (int at = 0; at < bytes.captured(); at++) {
            Rpc.RpcordmaPrivateData data =
                    bytes.byteAt(at) == MAGIC >>> 24 ? privateData.peek(Headers.RPCORDMA_PRIVATE_DATA, at) : null;
            if (data != null && data.magic() == MAGIC) {
                privateData.skip(at);
                return true;
            }
        }
        return false;
    }

    @Override
    public Set<Integer> ports() {
        return Set.of(PORT);
    }

    @Override
    public Match probe(Cursor message) {
        Rpc.RpcordmaHeader header = message.read(Headers.RPCORDMA_HEADER);
        if (header == null) {
            return message.remaining() == 0 ? Match.UNSURE : undecided(message);
        }
        if (header.version() != VERSION || header.messageType() > RpcordmaType.RDMA_ERROR) {
            return Match.NO;
        }
        if (header.messageType() > RpcordmaType.RDMA_NOMSG) {
            return Match.UNSURE;
        }
        Chunks chunks = Chunks.read(message);
        if (!Xdr.isReading(message)) {
            return undecided(message);
        }
        if (header.messageType() == RpcordmaType.RDMA_NOMSG) {
            return !chunks.call().isEmpty()
                    ? Match.FROM_INITIATOR
                    : chunks.reply().isEmpty() ? Match.NO : Match.FROM_TARGET;
        }
        Rpc.RpcMessage start = message.read(Headers.RPC_MESSAGE);
        if (start == null) {
            return undecided(message);
        }
        if (start.xid() != header.xid() || start.messageType() > RpcType.REPLY) {
            return Match.NO;
        }
        if (start.messageType() == RpcType.REPLY) {
            return Match.USUALLY_FROM_TARGET;
        }
        Rpc.RpcCall call = message.read(Headers.RPC_CALL);
        if (call == null) {
            return undecided(message);
        }
        return call.rpcVersion() != RpcMessages.VERSION
                ? Match.NO
                : RpcMessages.isCallback(call) ? Match.UNSURE : Match.FROM_INITIATOR;
    }

    private static Match undecided(Cursor stopped) {
        return stopped.state() == Cursor.State.CUT ? Match.UNSURE : Match.NO;
    }

    @Override
    public Session open(Exchange exchange) {
        return new RpcSession(exchange);
    }
}
