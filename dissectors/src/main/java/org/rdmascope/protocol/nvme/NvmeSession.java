package org.rdmascope.protocol.nvme;

import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.CreditMeter;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.FrameLinks;
import org.rdmascope.protocol.spi.Session;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.NvmeFeature;
import org.rdmascope.wire.gen.Codes.NvmeIdentifyStructure;
import org.rdmascope.wire.gen.Codes.NvmeLog;
import org.rdmascope.wire.gen.Codes.NvmeOperation;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Nvme;

/** The command and response capsules of one NVMe queue. */
final class NvmeSession implements Session {
    private static final FrameLinks LINKS = new FrameLinks(Fields.NVME_CMD_PKT, Fields.NVME_CQE_PKT, Fields.NVME_TIME);

    private final Exchange exchange;
    private final NvmeQueue queue;
    private final CreditMeter slots;
    private final ControllerState controller;
    private final NvmeLogin login;
    private final AnaGroups paths;

    private static final int KEPT_OF_ANA_LOG = 16 * 1024;

    /** Asks for an ANA log without its lists of namespaces. */
    private static final int GROUPS_ONLY = 1;

    /** {@code subject} is the property, feature or structure that it names, or the flags of a log page, or -1. */
    private record Request(int operation, long subject) implements Command.Context {}

    private static int operationOf(Command command) {
        return command.context instanceof Request request ? request.operation() : NvmeOperations.IO;
    }

    NvmeSession(Exchange exchange) {
        this.exchange = exchange;
        queue = new NvmeQueue(exchange);
        paths = new AnaGroups(exchange);
        controller = new ControllerState(exchange, paths);
        login = new NvmeLogin(exchange, queue);
        slots = new CreditMeter(exchange, exchange.initiator());
    }

    @Override
    public void offered(Side side, Offer offer, Cursor privateData) {
        queue.offered(side, offer, privateData);
    }

    @Override
    public void message(Operation send, Cursor in) {
        if (send.from == exchange.initiator()) {
            command(send, in);
        } else {
            completion(send, in);
        }
        if (queue.id() != NvmeQueue.UNKNOWN) {
            in.dissection().addNumber(Fields.NVME_RDMA_CMD_QID, queue.id());
        }
    }

    private void command(Operation send, Cursor in) {
        Nvme.NvmeCommand header = in.peek(Headers.NVME_COMMAND);
        if (header == null) {
            in.enter(Headers.NVME_COMMAND);
            return;
        }
        Nvme.NvmeFabricsCommand fabrics =
                header.opcode() == NvmeOperations.FABRICS_OPCODE ? in.peek(Headers.NVME_FABRICS_COMMAND) : null;
        int operation = fabrics != null
                ? NvmeOperations.FABRICS | fabrics.commandType()
                : (queue.isAdmin(header) ? NvmeOperations.ADMIN : NvmeOperations.IO) | header.opcode();
        Payload capsuleData = in.rest().from(NvmeProtocol.COMMAND_SIZE);
        in.dissection().addNumber(Fields.NVME_OPERATION, operation);
        in.enter(fabrics != null ? Headers.NVME_FABRICS_COMMAND : Headers.NVME_COMMAND);
        Command command = exchange.begin(send, header.commandId(), NvmeOperations.name(operation));
        command.context = new Request(operation, -1);
        command.purpose = NvmeOperations.purpose(operation);
        command.unit =
                fabrics == null && NvmeQueue.isOneNamespace(header.namespaceId()) ? header.namespaceId() : Command.NONE;
        if (operation == NvmeOperation.ASYNCHRONOUS_EVENT_REQUEST) {
            exchange.awaitsEvent(command);
        }
        slots.spent(send, exchange.outstanding(send.from) >= queue.depth());
        in.enter(Headers.NVME_METADATA);
        Payload inCapsule = descriptor(command, send, in, capsuleData);
        if (in.state() == Cursor.State.READING) {
            // With a cursor of their own, since a cut here hides no key.
            arguments(command, send, exchange.notes().cursor(in.ahead(Headers.NVME_DWORDS.size())), inCapsule);
        }
    }

    /** Returns the command's data, if the capsule holds it. */
    private Payload descriptor(Command command, Operation send, Cursor in, Payload capsuleData) {
        Nvme.NvmePlainDescriptor plain = in.peek(Headers.NVME_PLAIN_DESCRIPTOR);
        int identifier = plain == null ? NvmeProtocol.KEYED : NvmeProtocol.identifier(plain);
        if (plain == null || identifier == NvmeProtocol.KEYED || identifier == NvmeProtocol.KEYED_TO_INVALIDATE) {
            command.asksForInvalidation = identifier == NvmeProtocol.KEYED_TO_INVALIDATE;
            keyed(command, in);
            return Payload.EMPTY;
        }
        in.enter(Headers.NVME_PLAIN_DESCRIPTOR);
        Payload named = capsuleData.slice(clamped(plain.offset()), clamped(plain.length()));
        if (identifier == NvmeProtocol.DATA_IN_CAPSULE) {
            command.length = plain.length();
            command.immediateBytes = named.length();
            if (command.data != null) {
                command.data.inline(send, NvmeProtocol.COMMAND_SIZE + plain.offset(), named.length(), 0);
            }
            return named;
        }
        if (identifier == NvmeProtocol.SEGMENT_IN_CAPSULE || identifier == NvmeProtocol.LAST_SEGMENT_IN_CAPSULE) {
            Cursor list = exchange.notes().cursor(named);
            while (list.remaining() > 0 && list.state() == Cursor.State.READING) {
                keyed(command, list);
            }
            if (list.state() != Cursor.State.READING) {
                in.cut("the list of descriptors");
            }
        }
        return Payload.EMPTY;
    }

    private static int clamped(long unsigned) {
        return unsigned < 0 || unsigned > Integer.MAX_VALUE ? Integer.MAX_VALUE : (int) unsigned;
    }

    private void keyed(Command command, Cursor in) {
        Nvme.NvmeKeyedDescriptor block = in.read(Headers.NVME_KEYED_DESCRIPTOR);
        if (block == null || (block.identifier() & 0xf0) != NvmeProtocol.KEYED) {
            return;
        }
        int length = block.lengthHigh() << 16 | block.lengthLow();
        command.length = Math.max(0, command.length) + length;
        if (length > 0) {
            exchange.advertise(
                    command,
                    new Buffer(block.key(), block.address(), length, NvmeOperations.direction(operationOf(command))));
        }
    }

    private void arguments(Command command, Operation send, Cursor in, Payload inCapsule) {
        switch (operationOf(command)) {
            case NvmeOperation.READ,
                    NvmeOperation.WRITE,
                    NvmeOperation.COMPARE,
                    NvmeOperation.WRITE_ZEROES,
                    NvmeOperation.WRITE_UNCORRECTABLE,
                    NvmeOperation.VERIFY,
                    NvmeOperation.ZONE_APPEND -> {
                Nvme.NvmeBlocks blocks = in.read(Headers.NVME_BLOCKS);
                if (blocks != null) {
                    command.offset = blocks.start();
                    in.dissection().addNumber(Fields.NVME_CMD_NLB, blocks.numBlocks() + 1L);
                    checkLength(command, send, blocks.numBlocks() + 1L);
                }
            }
            case NvmeOperation.CONNECT -> connect(command, in, inCapsule);
            case NvmeOperation.AUTHENTICATION_SEND, NvmeOperation.AUTHENTICATION_RECEIVE -> {
                in.enter(Headers.NVME_DWORDS);
                if (inCapsule.length() > 0) {
                    login.message(command, exchange.notes().cursor(inCapsule));
                } else {
                    exchange.collect(command, command.buffers, NvmeLogin.KEPT_OF_MESSAGE);
                }
            }
            case NvmeOperation.IDENTIFY -> {
                Nvme.NvmeIdentify identify = in.read(Headers.NVME_IDENTIFY);
                int structure = identify == null ? -1 : identify.structure();
                int wanted = switch (structure) {
                    case NvmeIdentifyStructure.CONTROLLER -> Headers.NVME_CONTROLLER.size();
                    case NvmeIdentifyStructure.NAMESPACE -> Namespaces.KEPT_OF_NAMESPACE;
                    case NvmeIdentifyStructure.ACTIVE_NAMESPACES -> Namespaces.KEPT_OF_LIST;
                    default -> 0;
                };
                if (wanted > 0) {
                    command.context = new Request(NvmeOperation.IDENTIFY, structure);
                    exchange.collect(command, command.buffers, wanted);
                }
            }
            case NvmeOperation.SET_FEATURES -> {
                Nvme.NvmeSetFeatures set = in.read(Headers.NVME_SET_FEATURES);
                command.context = new Request(NvmeOperation.SET_FEATURES, set == null ? -1 : set.feature());
            }
            case NvmeOperation.FORMAT_NVM, NvmeOperation.NAMESPACE_MANAGEMENT -> {
                exchange.log().forgetBlockSizes();
                in.enter(Headers.NVME_DWORDS);
            }
            case NvmeOperation.GET_FEATURES -> in.enter(Headers.NVME_GET_FEATURES);
            case NvmeOperation.GET_LOG_PAGE -> {
                Nvme.NvmeLogPage log = in.read(Headers.NVME_LOG_PAGE);
                if (log != null && log.page() == NvmeLog.ASYMMETRIC_NAMESPACE_ACCESS && log.offset() == 0) {
                    command.context = new Request(NvmeOperation.GET_LOG_PAGE, log.flags());
                    exchange.collect(command, command.buffers, KEPT_OF_ANA_LOG);
                }
            }
            case NvmeOperation.PROPERTY_GET, NvmeOperation.PROPERTY_SET -> {
                Nvme.NvmeProperty property = in.read(Headers.NVME_PROPERTY);
                command.context = new Request(operationOf(command), property == null ? -1 : property.offset());
                if (property != null && operationOf(command) == NvmeOperation.PROPERTY_SET) {
                    controller.propertySet(property.offset(), exchange.notes().cursor(in.behind(Long.BYTES)), send);
                }
            }
            case NvmeOperation.ABORT -> {
                Nvme.NvmeAbort abort = in.read(Headers.NVME_ABORT);
                if (abort != null) {
                    exchange.log().abort(command, abort.queue(), abort.commandId());
                }
            }
            default -> in.enter(Headers.NVME_DWORDS);
        }
    }

    private void checkLength(Command command, Operation send, long blocks) {
        long offered = command.immediateBytes > 0 ? command.immediateBytes : command.length;
        int known = exchange.log().blockSize(command.unit);
        long blockSize = Math.max(known, Namespaces.SMALLEST_BLOCK);
        if (command.purpose.movesData() && offered >= 0 && offered < blocks * blockSize) {
            exchange.report(
                    command,
                    Breached.in(
                                    send,
                                    Breach.COMMAND_LENGTH,
                                    Sentence.of("sent a {command} of {blocks} with an SGL of {seen}, where "
                                                    + (known == 0 ? "at least " : "") + "{due} are due")
                                            .text(command.name)
                                            .count(blocks, "block")
                                            .count(offered, "byte")
                                            .number(blocks * blockSize))
                            .marking("nvme.cmd.sgl1.len"));
        }
    }

    private void connect(Command command, Cursor in, Payload inCapsule) {
        Nvme.NvmeConnect connect = in.read(Headers.NVME_CONNECT);
        if (connect != null) {
            queue.connect(connect);
        }
        if (inCapsule.length() > 0) {
            queue.connectData(exchange.notes().cursor(inCapsule));
        } else {
            exchange.collect(command, command.buffers, Headers.NVME_CONNECT_DATA.size());
        }
    }

    @Override
    public void collected(Command command, Cursor contents) {
        Moment at = new Moment(contents.rest().frame(), exchange.connection().lastTime);
        switch (operationOf(command)) {
            case NvmeOperation.CONNECT -> queue.connectData(contents);
            case NvmeOperation.AUTHENTICATION_SEND, NvmeOperation.AUTHENTICATION_RECEIVE ->
                login.message(command, contents);
            case NvmeOperation.GET_LOG_PAGE ->
                paths.log(
                        contents,
                        command.context instanceof Request request && (request.subject() & GROUPS_ONLY) != 0,
                        at);
            default -> identified(command, contents, at);
        }
    }

    private void identified(Command identify, Cursor contents, Moment at) {
        switch (identify.context instanceof Request request ? (int) request.subject() : -1) {
            case NvmeIdentifyStructure.NAMESPACE -> Namespaces.size(identify, contents, exchange.log(), at);
            case NvmeIdentifyStructure.ACTIVE_NAMESPACES -> Namespaces.list(identify, contents, exchange.log(), at);
            default -> queue.controllerData(contents, controller.smallestPage(), at);
        }
    }

    private void completion(Operation send, Cursor in) {
        Nvme.NvmeCompletion completion = in.peek(Headers.NVME_COMPLETION);
        Command command = completion == null ? null : exchange.find(send.from.peer(), completion.commandId());
        if (command != null) {
            in.dissection().addNumber(Fields.NVME_COMPLETES, operationOf(command));
        }
        Payload result = in.ahead(Long.BYTES);
        if (!in.enter(Headers.NVME_COMPLETION) || completion == null) {
            return;
        }
        int code = completion.status() >> 1;
        CommandStatus status = NvmeOperations.status(command == null ? NvmeOperations.IO : operationOf(command), code);
        in.dissection().addNumber(Fields.NVME_CQE_STATUS_SC, code & 0xff, in.behind(2));
        in.dissection().addText(Fields.NVME_STATUS, status.name());
        queue.namedInCompletion(completion.queue(), send);
        slots.granted(send);
        if (command != null) {
            LINKS.add(exchange.notes(), command, send);
            if (status.succeeded()
                    && command.context instanceof Request request
                    && request.operation() >= NvmeOperations.ADMIN) {
                result(
                        request,
                        command.sent.frame(),
                        completion,
                        exchange.notes().cursor(result),
                        send);
            }
            login.completed(operationOf(command), command, status, send);
        }
        exchange.complete(completion.commandId(), send, status);
    }

    private void result(Request request, long askedIn, Nvme.NvmeCompletion completion, Cursor result, Operation send) {
        switch (request.operation()) {
            case NvmeOperation.CONNECT -> {
                Nvme.NvmeConnected connected = result.read(Headers.NVME_CONNECTED);
                queue.controllerIs((int) completion.dword0() & 0xffff);
                login.connected(connected != null && connected.authentication() != 0, send);
            }
            case NvmeOperation.SET_FEATURES -> {
                if (request.subject() == NvmeFeature.NUMBER_OF_QUEUES) {
                    result.enter(Headers.NVME_QUEUES_GRANTED);
                    queue.queuesGranted(completion.dword0());
                }
            }
            case NvmeOperation.PROPERTY_GET -> controller.propertyRead(request.subject(), askedIn, result, send);
            case NvmeOperation.ASYNCHRONOUS_EVENT_REQUEST -> controller.event(result, send);
            default -> {}
        }
    }

    @Override
    public void tellWaits() {
        slots.tellWaits();
    }

    @Override
    public void closed() {
        login.close();
        queue.close();
    }
}
