package org.rdmascope.protocol.nvme;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.rdmascope.model.Fact.Topic.LOGIN;
import static org.rdmascope.model.Fact.Topic.PRIVATE_DATA;

import org.rdmascope.model.Fact;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Side;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.Limit;
import org.rdmascope.protocol.spi.SessionLog;
import org.rdmascope.protocol.spi.Violation;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.NvmeOperation;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Nvme;

/** What the private data and the set-up commands say about one queue and its controller. */
final class NvmeQueue {
    static final int UNKNOWN = -1;

    /** From here up, an id asks for any controller. */
    private static final int FIRST_RESERVED_CONTROLLER = 0xfff0;

    private static final long ALL_NAMESPACES = 0xffff_ffffL;
    private static final int CAPSULE_UNIT = 16;
    private static final String DISCOVERY = "nqn.2014-08.org.nvmexpress.discovery";

    private final Exchange exchange;
    private int id = UNKNOWN;

    /** The most commands that may be outstanding. */
    private int depth = Integer.MAX_VALUE;

    private boolean looksAdministrative;
    private int controller = UNKNOWN;
    private String subsystem = "";

    NvmeQueue(Exchange exchange) {
        this.exchange = exchange;
        exchange.log().keepAliveTimeout(SessionLog.UNKNOWN_TIMEOUT);
    }

    int id() {
        return id;
    }

    int depth() {
        return depth;
    }

    static boolean isOneNamespace(long namespace) {
        return namespace != 0 && namespace != ALL_NAMESPACES;
    }

    /** Admin and I/O opcodes overlap, so without the set-up the commands must show which kind of queue this is. */
    boolean isAdmin(Nvme.NvmeCommand command) {
        if (id != UNKNOWN) {
            return id == 0;
        }
        int asAdmin = NvmeOperations.ADMIN | command.opcode();
        looksAdministrative |= asAdmin == NvmeOperation.KEEP_ALIVE
                || asAdmin == NvmeOperation.IDENTIFY
                || asAdmin == NvmeOperation.GET_FEATURES;
        return looksAdministrative
                || (command.opcode() != NvmeOperation.FLUSH && !isOneNamespace(command.namespaceId()));
    }

    /** A target need not fill the field in, so 0 proves nothing. */
    void namedInCompletion(int queue, Operation completion) {
        if (queue != 0 && id == UNKNOWN) {
            is(queue);
        } else if (queue != 0 && queue != id) {
            exchange.report(new Violation.WrongQueue(completion, id, queue));
        }
    }

    private void is(int queue) {
        id = queue;
        exchange.log().queue(queue);
    }

    void offered(Side side, Offer offer, Cursor in) {
        if (offer.isRejection()) {
            Nvme.NvmeCmReject reject = in.remaining() == 0 ? null : in.read(Headers.NVME_CM_REJECT);
            if (reject != null && reject.status() != 0) {
                exchange.fact(Fact.Topic.REJECTION, "NVMe-oF status", Names.NVME_REJECT_STATUS.of(reject.status()));
            }
        } else if (side == Side.ACTIVE) {
            Nvme.NvmeCmRequest request = in.read(Headers.NVME_CM_REQUEST);
            if (request != null) {
                is(request.queue());
                exchange.fact(PRIVATE_DATA, "queue id", Integer.toString(id));
                exchange.fact(PRIVATE_DATA, "host send queue", Integer.toString(request.hostSendSize() + 1));
                exchange.fact(PRIVATE_DATA, "host receive queue", Integer.toString(request.hostReceiveSize()));
            }
        } else {
            Nvme.NvmeCmReply reply = in.read(Headers.NVME_CM_REPLY);
            if (reply != null) {
                exchange.fact(PRIVATE_DATA, "controller receive queue", Integer.toString(reply.receiveSize()));
            }
        }
    }

    void connect(Nvme.NvmeConnect connect) {
        is(connect.queue());
        exchange.log().keepAliveTimeout(id == 0 ? connect.keepAlive() * 1_000_000 : 0);
        exchange.log().countsOnlyKeepAlives(id == 0);
        // The size is one less than the entries, and a full queue leaves one entry empty.
        depth = Math.max(1, connect.queueSize());
        exchange.fact(LOGIN, "queue depth", Integer.toString(depth));
        if (id == 0) {
            exchange.fact(
                    LOGIN,
                    "keep-alive time-out",
                    connect.keepAlive() == 0 ? "none" : Words.duration(connect.keepAlive() * 1_000_000));
        }
    }

    void connectData(Cursor in) {
        Nvme.NvmeConnectData data = in.read(Headers.NVME_CONNECT_DATA);
        if (data != null) {
            subsystem = text(data.subsystem());
            exchange.fact(LOGIN, "subsystem NQN", subsystem);
            exchange.fact(LOGIN, "host NQN", text(data.host()));
            controllerIs(data.controller());
            exchange.log().named(text(data.host()), subsystem, subsystem.equals(DISCOVERY));
        }
    }

    void controllerIs(int number) {
        if (number < FIRST_RESERVED_CONTROLLER) {
            controller = number;
        }
    }

    void controllerData(Cursor in, long page, Moment at) {
        long frame = at.frame();
        Nvme.NvmeController data = in.read(Headers.NVME_CONTROLLER);
        if (data == null) {
            return;
        }
        exchange.log().countsOnlyKeepAlives(!data.trafficRenewsKeepAlive());
        exchange.log().says("serial number", text(data.serialNumber()), at);
        exchange.log().says("firmware", text(data.firmware()), at);
        exchange.fact(LOGIN, "controller model", text(data.model()) + ", firmware " + text(data.firmware()));
        exchange.fact(
                LOGIN, "largest transfer", data.maxTransfer() == 0 ? "no limit" : "2^" + data.maxTransfer() + " pages");
        exchange.fact(LOGIN, "most commands per queue", Integer.toString(data.maxCommands()));
        Limit transfer = data.maxTransfer() == 0 || data.maxTransfer() > Integer.SIZE
                ? null
                : new Limit("MDTS", page << data.maxTransfer(), frame);
        exchange.log()
                .limits(new SessionLog.Limits(
                        data.capsuleSize() == 0
                                ? null
                                : new Limit(
                                        "IOCCSZ", data.capsuleSize() * CAPSULE_UNIT - NvmeProtocol.COMMAND_SIZE, frame),
                        transfer,
                        transfer));
        if (data.capsuleSize() > 0) {
            exchange.fact(
                    LOGIN,
                    "data in a capsule",
                    Words.size(Math.max(0, data.capsuleSize() * CAPSULE_UNIT - NvmeProtocol.COMMAND_SIZE)));
        }
    }

    /** Both counts are one less than the number. */
    void queuesGranted(long counts) {
        exchange.fact(LOGIN, "I/O queues granted", Long.toString(Math.min(counts & 0xffff, counts >>> 16) + 1));
    }

    void close() {
        if (id != UNKNOWN || looksAdministrative) {
            String group = controller == UNKNOWN ? "an unidentified NVMe controller" : "NVMe controller " + controller;
            exchange.fact(
                    Fact.Topic.GROUP,
                    group + (subsystem.isEmpty() ? "" : " (" + subsystem + ")"),
                    id > 0 ? "I/O queue " + id : "admin queue");
        }
    }

    private static String text(byte[] padded) {
        int end = 0;
        while (end < padded.length && padded[end] != 0) {
            end++;
        }
        return new String(padded, 0, end, UTF_8).strip();
    }
}
