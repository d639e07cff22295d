package org.rdmascope.protocol.rpc;

import java.util.ArrayList;
import java.util.List;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Rpc;

/**
 * The three lists of an RPC-over-RDMA header.
 *
 * @param call the read chunk at position 0, which holds a call too long to send inline
 */
record Chunks(List<Buffer> call, List<Buffer> reads, List<Buffer> writes, List<Buffer> reply) {
    /** As far as the cursor gets. */
    static Chunks read(Cursor in) {
        Chunks chunks = new Chunks(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        while (Xdr.follows(in)) {
            Rpc.RpcordmaPosition at = in.read(Headers.RPCORDMA_POSITION);
            segment(in, Buffer.Direction.READ, at != null && at.position() == 0 ? chunks.call : chunks.reads);
        }
        count(in, Fields.RPCORDMA_READS_COUNT, chunks.call.size() + chunks.reads.size());
        int writeChunks = 0;
        for (; Xdr.follows(in); writeChunks++) {
            segments(in, chunks.writes);
        }
        count(in, Fields.RPCORDMA_WRITES_COUNT, writeChunks);
        boolean hasReply = Xdr.follows(in);
        if (hasReply) {
            segments(in, chunks.reply);
        }
        count(in, Fields.RPCORDMA_REPLY_COUNT, hasReply ? 1 : 0);
        return chunks;
    }

    private static void count(Cursor in, Field field, int count) {
        if (Xdr.isReading(in)) {
            in.dissection().addNumber(field, count);
        }
    }

    private static void segments(Cursor in, List<Buffer> into) {
        Rpc.RpcordmaChunk chunk = in.read(Headers.RPCORDMA_CHUNK);
        for (long i = 0; chunk != null && i < chunk.numSegments() && Xdr.isReading(in); i++) {
            segment(in, Buffer.Direction.WRITE, into);
        }
    }

    private static void segment(Cursor in, Buffer.Direction direction, List<Buffer> into) {
        Rpc.RpcordmaSegment segment = in.read(Headers.RPCORDMA_SEGMENT);
        if (segment != null) {
            into.add(new Buffer(segment.key(), segment.address(), segment.length(), direction));
        }
    }

    void advertise(Exchange exchange, Command command) {
        for (List<Buffer> list : List.of(call, reads, writes, reply)) {
            for (Buffer buffer : list) {
                if (buffer.length() > 0) {
                    exchange.advertise(command, buffer);
                }
            }
        }
    }
}
