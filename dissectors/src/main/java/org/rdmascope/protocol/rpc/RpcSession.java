package org.rdmascope.protocol.rpc;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Side;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.CreditMeter;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.FrameLinks;
import org.rdmascope.protocol.spi.Limit;
import org.rdmascope.protocol.spi.Session;
import org.rdmascope.protocol.spi.SessionLog;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.RpcType;
import org.rdmascope.wire.gen.Codes.RpcordmaErrorCode;
import org.rdmascope.wire.gen.Codes.RpcordmaType;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Rpc;

/** The transport headers of one RPC-over-RDMA connection: private data, credits and chunks. */
final class RpcSession implements Session {
    private static final FrameLinks LINKS = new FrameLinks(Fields.RPC_REPFRAME, Fields.RPC_REQFRAME, Fields.RPC_TIME);

    /** Enough of a long call or reply to name it and find its status. */
    private static final int KEPT_OF_LONG_MESSAGE = 4096;

    private final Exchange exchange;
    private final RpcMessages messages;
    private final CreditMeter credits;
    private final Nfs4SessionFlags sessionFlags = new Nfs4SessionFlags();

    /** The server's latest grant, or 0 before the first. */
    private long granted;

    private long mostGranted;

    /** The position of the cursor at the start of the Send in hand. */
    private int messageAt;

    /** Null until the request's private data has been read. */
    private @Nullable Inline client;

    /** By receiver, where its private data said so. */
    private final Map<Side, Limit> receiveSizes = new EnumMap<>(Side.class);

    /** A side's inline sizes in KiB. */
    private record Inline(int send, int receive) {}

    RpcSession(Exchange exchange) {
        this.exchange = exchange;
        messages = new RpcMessages(exchange);
        credits = new CreditMeter(exchange, exchange.initiator());
    }

    @Override
    public void offered(Side side, Offer offer, Cursor privateData) {
        Rpc.RpcordmaPrivateData data =
                RpcProtocol.skipToMagic(privateData) ? privateData.read(Headers.RPCORDMA_PRIVATE_DATA) : null;
        if (offer.isRejection() || (data == null && !offer.privateData().isWhole())) {
            return;
        }
        Inline sizes = data == null ? new Inline(1, 1) : new Inline(data.sendSize() + 1, data.receiveSize() + 1);
        if (data != null) {
            receiveSizes.put(
                    side,
                    new Limit(
                            "the receive size in the private data",
                            1024L * sizes.receive(),
                            offer.at().frame()));
        }
        boolean invalidation = data != null && data.remoteInvalidation();
        exchange.fact(
                Fact.Topic.PRIVATE_DATA,
                side == Side.ACTIVE ? "client" : "server",
                data == null
                        ? "none sent"
                        : "sends " + sizes.send() + " KiB, receives " + sizes.receive() + " KiB, remote invalidation "
                                + (invalidation ? "set" : "not set"));
        if (side == Side.ACTIVE) {
            client = sizes;
            // RFC 8797 wants the bit from both sides, but Linux servers leave theirs clear and invalidate all the same.
            exchange.remoteInvalidation(invalidation, offer.at().frame());
        } else if (client != null) {
            exchange.fact(
                    Fact.Topic.PRIVATE_DATA, "largest inline call", Math.min(client.send(), sizes.receive()) + " KiB");
            exchange.fact(
                    Fact.Topic.PRIVATE_DATA, "largest inline reply", Math.min(sizes.send(), client.receive()) + " KiB");
        }
    }

    @Override
    public void message(Operation send, Cursor in) {
        exchange.checkLength(send, "message", send.length, receiveSizes.get(send.from.peer()));
        messageAt = in.position();
        Rpc.RpcordmaHeader header = in.read(Headers.RPCORDMA_HEADER);
        if (header == null || header.messageType() == RpcordmaType.RDMA_DONE) {
            return;
        }
        if (header.messageType() == RpcordmaType.RDMA_ERROR) {
            error(header, send, in);
            return;
        }
        if (header.version() != RpcProtocol.VERSION || header.messageType() > RpcordmaType.RDMA_ERROR) {
            in.malformed("unknown RPC-over-RDMA version or message type");
            return;
        }
        if (header.messageType() == RpcordmaType.RDMA_MSGP) {
            in.enter(Headers.RPCORDMA_PADDING);
        }
        Chunks chunks = Chunks.read(in);
        boolean inline = header.messageType() != RpcordmaType.RDMA_NOMSG;
        Rpc.RpcMessage start = inline ? in.peek(Headers.RPC_MESSAGE) : null;
        // Calls go both ways since NFS 4.1. Where the capture hides which this is, an open call with its XID tells.
        boolean isCall = start != null
                ? start.messageType() != RpcType.REPLY
                : send.from == exchange.initiator() && exchange.find(send.from.peer(), header.xid()) == null;
        // With a cursor of its own, since a cut there hides no key.
        Cursor body = inline && Xdr.isReading(in) ? exchange.notes().cursor(in.rest()) : null;
        if (isCall) {
            call(header, chunks, send, body);
        } else {
            reply(header, chunks, send, body);
        }
    }

    private void call(Rpc.RpcordmaHeader header, Chunks chunks, Operation send, @Nullable Cursor body) {
        Call call = body == null
                ? Call.unread()
                : messages.call(body, !chunks.reads().isEmpty());
        Command command = exchange.begin(send, header.xid(), call.name);
        call.describe(command);
        if (call.purpose == CommandPurpose.WRITE
                && call.length > 0
                && chunks.reads().isEmpty()) {
            command.immediateBytes = call.length;
        }
        chunks.advertise(exchange, command);
        if (command.data != null) {
            command.data.inline(send, call.dataAt - messageAt, command.immediateBytes, 0);
            command.data.notData(chunks.reads().isEmpty() ? List.of() : chunks.call());
            command.data.notData(
                    chunks.writes().isEmpty()
                                    && command.immediateBytes == 0
                                    && chunks.reads().isEmpty()
                            ? List.of()
                            : chunks.reply());
        }
        if (!chunks.call().isEmpty()) {
            exchange.collect(command, chunks.call(), KEPT_OF_LONG_MESSAGE);
        } else if (!chunks.reply().isEmpty()) {
            exchange.collect(command, chunks.reply(), KEPT_OF_LONG_MESSAGE);
        }
        if (send.from == exchange.initiator()) {
            credits.spent(send, granted > 0 && exchange.outstanding(send.from) >= granted);
        }
    }

    /** A long call is read as soon as the server has fetched it. A long reply waits for its Send. */
    @Override
    public void collected(Command command, Cursor contents) {
        Rpc.RpcMessage start = contents.peek(Headers.RPC_MESSAGE);
        if (start == null || start.messageType() == RpcType.REPLY) {
            return;
        }
        messages.call(contents, false).describe(command);
        // The reply chunk comes last, and is the only one to be written unless there are write chunks too.
        List<Buffer> written = command.buffers.stream()
                .filter(buffer -> buffer.direction() == Buffer.Direction.WRITE)
                .toList();
        if (!written.isEmpty()) {
            exchange.collect(command, written, KEPT_OF_LONG_MESSAGE);
        }
    }

    private void reply(Rpc.RpcordmaHeader header, Chunks chunks, Operation send, @Nullable Cursor inline) {
        Command command = exchange.find(send.from.peer(), header.xid());
        Cursor body = inline;
        if (header.messageType() == RpcordmaType.RDMA_NOMSG && command != null && command.contents != null) {
            Cursor written = exchange.notes().cursor(command.contents.at(send.dataEndFrame));
            Rpc.RpcMessage start = written.peek(Headers.RPC_MESSAGE);
            body = start != null && start.xid() == header.xid() && start.messageType() == RpcType.REPLY
                    ? written
                    : null;
        }
        Reply reply = body == null
                ? Reply.UNREAD
                : messages.reply(
                        body,
                        Call.of(command),
                        inline != null && !chunks.writes().isEmpty());
        if (command != null && chunks.writes().isEmpty() && inline != null) {
            command.immediateBytes += reply.dataBytes();
            if (command.data != null) {
                command.data.inline(send, Call.of(command).dataAt - messageAt, reply.dataBytes(), 0);
            }
        }
        complete(header, command, send, reply);
    }

    private void error(Rpc.RpcordmaHeader header, Operation send, Cursor in) {
        Rpc.RpcordmaError error = in.read(Headers.RPCORDMA_ERROR);
        if (error != null && error.code() == RpcordmaErrorCode.ERR_VERS) {
            in.enter(Headers.RPCORDMA_VERSIONS);
        }
        String status = error == null ? "RDMA_ERROR" : "RDMA_ERROR " + Names.RPCORDMA_ERROR_CODE.of(error.code());
        String meaning = error != null && error.code() == RpcordmaErrorCode.ERR_CHUNK
                ? "the call's chunks are malformed, or too small for its reply"
                : null;
        complete(header, exchange.find(send.from.peer(), header.xid()), send, Reply.unprocessed(status, meaning));
    }

    private void complete(Rpc.RpcordmaHeader header, @Nullable Command command, Operation send, Reply reply) {
        if (command != null) {
            LINKS.add(exchange.notes(), command, send);
            if (send.from != exchange.initiator()) {
                log(command, reply, send);
            }
        }
        exchange.complete(header.xid(), send, reply.status());
        if (send.from != exchange.initiator()) {
            granted = header.credits();
            if (granted > mostGranted) {
                mostGranted = granted;
                exchange.fact(Fact.Topic.LOGIN, "credits granted", Long.toString(granted));
            }
            if (exchange.outstanding(send.from.peer()) < granted) {
                credits.granted(send);
            }
        }
    }

    private void log(Command command, Reply reply, Operation send) {
        SessionLog log = exchange.log();
        if (reply.verifier() != null) {
            log.bootVerifier(reply.verifier(), send.dataEnd());
        }
        if (reply.sessionFlags() != null) {
            sessionFlags.seen(reply.sessionFlags(), send, log);
        }
        if (reply.meansRestart()) {
            log.note(
                    SessionLog.Sign.RESTART,
                    send.from,
                    send.dataEnd(),
                    "answered with " + reply.status().name());
        } else if (command.purpose == CommandPurpose.LOGOUT && reply.status().succeeded()) {
            log.note(SessionLog.Sign.LOGOUT, send.from.peer(), send.dataEnd(), "gave up its client id");
        }
    }

    @Override
    public void tellWaits() {
        credits.tellWaits();
    }
}
