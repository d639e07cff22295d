package org.rdmascope.protocol.tcp;

import static java.util.Objects.requireNonNull;

import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Obstacle.Kind;
import org.rdmascope.protocol.spi.PlainFlow;
import org.rdmascope.wire.gen.Codes.NvmeLog;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Nvme;
import org.rdmascope.wire.gen.PlainTcp;

/** NVMe/TCP, for the kind of its queue and for the transports in a discovery log. */
final class NvmeReader {
    private static final int CONNECT_REQUEST = 0;
    private static final int CONNECT_RESPONSE = 1;
    private static final int COMMAND = 4;
    private static final int COMPLETION = 5;
    private static final int DATA_TO_TARGET = 6;
    private static final int DATA_TO_HOST = 7;
    private static final int READY_TO_TRANSFER = 9;
    private static final int KNOWN_FLAGS = 0x0f;
    private static final int LONGEST_PDU = 1 << 24;

    private static final int GET_LOG_PAGE = 2;
    private static final int FABRICS = 0x7f;
    private static final int CONNECT = 1;

    /** Where the part of a command begins that depends on its opcode. */
    private static final int SPECIFIC = 40;

    private static final int ENTRY = 1024;
    private static final int RDMA = 1;
    private static final int STORAGE_SUBSYSTEM = 2;
    private static final int HEADER = Headers.NVME_TCP_HEADER.size();

    private final PlainFlow flow;
    private int logCommand = -1;
    private long logOffset;
    private long entries = -1;

    /** The log has been read without a hole up to this entry. The header is number 0. */
    private long nextEntry;

    private boolean listsRdma;
    private boolean listsStorage;

    NvmeReader(PlainFlow flow) {
        this.flow = flow;
    }

    /** Only the opening messages have enough constant bits to do without the usual port. */
    static boolean recognises(Cursor in, boolean isUsualPort) {
        PlainTcp.NvmeTcpHeader header = in.peek(Headers.NVME_TCP_HEADER);
        return header != null && isValid(header) && (isUsualPort || header.pduType() <= CONNECT_RESPONSE);
    }

    private static boolean isValid(PlainTcp.NvmeTcpHeader header) {
        int size = switch (header.pduType()) {
            case CONNECT_REQUEST, CONNECT_RESPONSE -> 128;
            case COMMAND -> 72;
            case COMPLETION, DATA_TO_TARGET, DATA_TO_HOST, READY_TO_TRANSFER -> 24;
            default -> -1;
        };
        return header.lenHeader() == size
                && (header.flags() & ~KNOWN_FLAGS) == 0
                && header.lenPdu() >= size
                && header.lenPdu() <= (header.pduType() <= CONNECT_RESPONSE ? size : LONGEST_PDU)
                && (header.ofsData() == 0 || header.ofsData() >= size);
    }

    void read(Excerpts stream) {
        stream.messages(HEADER, (in, position) -> {
            PlainTcp.NvmeTcpHeader header = requireNonNull(in.read(Headers.NVME_TCP_HEADER));
            if (flow.isForData || !isValid(header)) {
                return;
            }
            long end = position + header.lenPdu();
            stream.expect(position + HEADER, header.lenHeader() - HEADER, (rest, unused) -> {
                stream.nextMessageAt(end);
                if (header.pduType() == COMMAND) {
                    command(rest);
                } else if (header.pduType() == DATA_TO_HOST) {
                    data(stream, rest, position + header.ofsData(), end);
                }
            });
        });
    }

    private void command(Cursor in) {
        Nvme.NvmeCommand command = requireNonNull(in.peek(Headers.NVME_COMMAND));
        if (command.opcode() == FABRICS
                && requireNonNull(in.peek(Headers.NVME_FABRICS_COMMAND)).commandType() == CONNECT) {
            flow.isForData =
                    requireNonNull(in.peek(Headers.NVME_CONNECT, SPECIFIC)).queue() > 0;
            flow.isAuxiliary = !flow.isForData;
        }
        // On an I/O queue the same opcode is a Read, which always names a namespace.
        Nvme.NvmeLogPage log = requireNonNull(in.peek(Headers.NVME_LOG_PAGE, SPECIFIC));
        if (command.opcode() == GET_LOG_PAGE
                && log.page() == NvmeLog.DISCOVERY
                && (flow.isAuxiliary || command.namespaceId() == 0)) {
            flow.isAuxiliary = true;
            logCommand = command.commandId();
            logOffset = log.offset();
        } else if (command.commandId() == logCommand) {
            logCommand = -1;
        }
    }

    private void data(Excerpts stream, Cursor in, long start, long end) {
        PlainTcp.NvmeTcpData data = requireNonNull(in.read(Headers.NVME_TCP_DATA));
        long offset = logOffset + data.offset();
        long dataEnd = Math.min(end, start + data.lenData());
        if (data.commandId() != logCommand) {
            return;
        }
        if (offset != 0) {
            entry(stream, start, offset, dataEnd, end);
        } else if (start + Headers.NVME_DISCOVERY_LOG.size() <= dataEnd) {
            stream.expect(start, Headers.NVME_DISCOVERY_LOG.size(), (log, unused) -> {
                entries = requireNonNull(log.read(Headers.NVME_DISCOVERY_LOG)).numEntries();
                nextEntry = 1;
                listsRdma = false;
                listsStorage = false;
                entry(stream, start, offset, dataEnd, end);
            });
        }
    }

    /** Reads the next entry if it lies in this PDU, whose data is at {@code start} in the stream and at {@code offset} in the log. */
    private void entry(Excerpts stream, long start, long offset, long dataEnd, long end) {
        long at = start + nextEntry * ENTRY - offset;
        int size = Headers.NVME_DISCOVERY_ENTRY.size();
        stream.nextMessageAt(end);
        if (nextEntry > entries || at < start || at > dataEnd - size) {
            return;
        }
        stream.expect(at, size, (in, unused) -> {
            PlainTcp.NvmeDiscoveryEntry entry = requireNonNull(in.read(Headers.NVME_DISCOVERY_ENTRY));
            listsStorage |= entry.subsystemType() == STORAGE_SUBSYSTEM;
            listsRdma |= entry.transport() == RDMA;
            if (listsRdma) {
                flow.obstacle = stream.obstacle(Kind.LOG_WITH_RDMA, "");
            } else if (nextEntry == entries && listsStorage) {
                flow.obstacle = stream.obstacle(Kind.LOG_WITHOUT_RDMA, "");
            }
            nextEntry++;
            entry(stream, start, offset, dataEnd, end);
        });
    }
}
