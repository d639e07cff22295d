package org.rdmascope.protocol.iser;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Fact;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Side;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.Session;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.IserOpcode;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Iser;

/** The iSER layer of one connection: private data, Hello, and the keys in front of each iSCSI PDU. */
final class IserSession implements Session {
    private final Exchange exchange;
    private final IscsiPdus pdus;
    private final IserRules rules;
    private Iser.@Nullable IserPrivateData request;
    private int headerSize = IserProtocol.LONG_HEADER;

    /** Whether a write's advertised address is that of its first solicited byte; null until a READ shows it. */
    private @Nullable Boolean baseIsSolicited;

    IserSession(Exchange exchange) {
        this.exchange = exchange;
        pdus = new IscsiPdus(exchange);
        rules = new IserRules(exchange);
    }

    @Override
    public void offered(Side side, Offer offer, Cursor privateData) {
        if (offer.isRejection()) {
            return;
        }
        Iser.IserPrivateData flags = privateData.remaining() >= Headers.ISER_PRIVATE_DATA.size()
                ? privateData.read(Headers.ISER_PRIVATE_DATA)
                : null;
        if (privateData.state() != Cursor.State.READING) {
            return;
        }
        exchange.fact(
                Fact.Topic.PRIVATE_DATA, side == Side.ACTIVE ? "initiator flags" : "target flags", describe(flags));
        if (side == Side.ACTIVE) {
            request = flags;
        } else if (exchange.connection().active.offer != null) {
            agree(request, flags, offer.at().frame());
        }
    }

    private static String describe(Iser.@Nullable IserPrivateData flags) {
        if (flags == null) {
            return "none sent";
        }
        if (!flags.noZeroBased() && !flags.noInvalidate()) {
            return "0x00 (everything supported, or nothing sent)";
        }
        String value = !flags.noInvalidate() ? "0x80" : flags.noZeroBased() ? "0xc0" : "0x40";
        return value + " (" + (flags.noZeroBased() ? "no " : "") + "zero-based addresses, "
                + (flags.noInvalidate() ? "no " : "") + "Send with Invalidate)";
    }

    /** The bits are negative, and the CM pads with zeros, so a side that sent nothing seems to support everything. */
    private void agree(Iser.@Nullable IserPrivateData asked, Iser.@Nullable IserPrivateData answered, long frame) {
        boolean initiatorRefuses = asked != null && asked.noInvalidate();
        boolean targetRefuses = answered != null && answered.noInvalidate();
        boolean initiatorSpoke = initiatorRefuses || (asked != null && asked.noZeroBased());
        boolean targetSpoke = targetRefuses || (answered != null && answered.noZeroBased());
        String invalidation;
        if (initiatorRefuses) {
            invalidation = targetSpoke && !targetRefuses
                    ? "not allowed: the initiator refused it, though the target's reply says it is used"
                    : "not allowed by the initiator";
        } else if (targetRefuses) {
            invalidation = "declined by the target";
        } else {
            invalidation = targetSpoke
                    ? "agreed"
                    : initiatorSpoke ? "allowed; the target did not say whether it uses it" : "unknown";
        }
        exchange.fact(Fact.Topic.PRIVATE_DATA, "remote invalidation", invalidation);
        boolean virtual = (asked != null && asked.noZeroBased()) || (answered != null && answered.noZeroBased());
        exchange.fact(Fact.Topic.PRIVATE_DATA, "addresses", virtual ? "virtual" : "unknown");
        exchange.remoteInvalidation(!initiatorRefuses && !targetRefuses, frame);
    }

    @Override
    public void message(Operation send, Cursor in) {
        int fitting = IserProtocol.headerSize(in);
        if (fitting != 0) {
            rules.sizeIsKnown();
        }
        if (fitting != 0 && fitting != headerSize) {
            headerSize = fitting;
            exchange.fact(
                    Fact.Topic.PRIVATE_DATA,
                    "addresses",
                    fitting == IserProtocol.SHORT_HEADER ? "zero-based (12-byte headers)" : "virtual");
        }
        Iser.IserFlags flags = in.read(Headers.ISER_FLAGS);
        if (flags == null) {
            return;
        }
        switch ((int) flags.opcode()) {
            case IserOpcode.ISCSI_CONTROL_PDU -> control(flags, send, in, fitting != 0);
            case IserOpcode.HELLO -> hello(flags, send, in);
            case IserOpcode.HELLOREPLY -> helloReply(flags, send, in);
            default -> {
                rules.unknownOpcode(send, flags.opcode());
                in.malformed("unknown iSER opcode");
            }
        }
    }

    private void control(Iser.IserFlags flags, Operation send, Cursor in, boolean lengthsAddUp) {
        Iser.IserKeys keys = headerSize == IserProtocol.LONG_HEADER ? in.read(Headers.ISER_KEYS) : null;
        Iser.IserZeroBasedKeys zeroBased =
                headerSize == IserProtocol.SHORT_HEADER ? in.read(Headers.ISER_ZERO_BASED_KEYS) : null;
        if (!lengthsAddUp && in.state() != Cursor.State.CUT) {
            rules.length(send, in);
        }
        if (keys != null) {
            rules.unused(send, flags, keys.reserved(), keys.writeStag(), keys.readStag());
        } else if (zeroBased != null) {
            rules.unused(send, flags, zeroBased.reserved(), zeroBased.writeStag(), zeroBased.readStag());
        }
        IscsiPdus.NewCommand begun = pdus.read(send, in);
        if (begun == null) {
            return;
        }
        rules.command(send, flags, begun);
        if (keys != null) {
            advertise(begun, flags, keys.writeStag(), keys.writeBase(), keys.readStag(), keys.readBase());
        } else if (zeroBased != null) {
            advertise(begun, flags, zeroBased.writeStag(), 0, zeroBased.readStag(), 0);
        }
    }

    /** The STags are named after the SCSI command, so the target writes to the Read STag and reads from the Write STag. */
    private void advertise(
            IscsiPdus.NewCommand begun,
            Iser.IserFlags flags,
            long writeKey,
            long writeBase,
            long readKey,
            long readBase) {
        Command command = begun.command();
        if (flags.readValid()) {
            exchange.advertise(command, new Buffer(readKey, readBase, begun.readLength(), Buffer.Direction.WRITE));
        }
        // Linux sets the bit with no key when all the data is immediate.
        if (flags.writeValid() && (writeKey != 0 || writeBase != 0)) {
            long skipped = baseIsSolicited == null ? 0 : Math.min(command.immediateBytes, command.length);
            long start = Boolean.FALSE.equals(baseIsSolicited) ? writeBase + skipped : writeBase;
            exchange.advertise(command, new Buffer(writeKey, start, command.length - skipped, Buffer.Direction.READ));
            if (command.data != null) {
                command.data.buffersStartAt(() -> Boolean.TRUE.equals(baseIsSolicited)
                        ? command.immediateBytes + command.unsolicitedBytes
                        : skipped);
            }
        }
    }

    @Override
    public void accessed(Operation access) {
        Command command =
                baseIsSolicited == null && access.kind == OperationKind.READ ? exchange.commandOf(access) : null;
        if (command == null || command.rdmaOperations > 0 || command.immediateBytes + command.unsolicitedBytes == 0) {
            return;
        }
        long offset =
                access.address - command.buffers.get(command.buffers.size() - 1).address();
        if (offset == 0 || offset == command.immediateBytes + command.unsolicitedBytes) {
            baseIsSolicited = offset == 0;
            exchange.fact(
                    Fact.Topic.LOGIN,
                    "write buffers start at",
                    offset == 0 ? "the first solicited byte" : "the first byte");
        }
    }

    @Override
    public void tellWaits() {
        pdus.tellWaits();
    }

    private void hello(Iser.IserFlags flags, Operation send, Cursor in) {
        Iser.IserHello hello = in.read(Headers.ISER_HELLO);
        if (hello != null) {
            exchange.fact(Fact.Topic.LOGIN, "iSER-IRD", Integer.toString(hello.ird()));
            exchange.depths(send.from, hello.ird(), Offer.NO_DEPTH);
            rules.hello(send, flags, hello.ird(), in.rest());
        }
    }

    private void helloReply(Iser.IserFlags flags, Operation send, Cursor in) {
        Iser.IserHelloReply reply = in.read(Headers.ISER_HELLO_REPLY);
        if (reply == null) {
            return;
        }
        exchange.fact(Fact.Topic.LOGIN, "iSER-ORD", Integer.toString(reply.ord()));
        exchange.depths(send.from, Offer.NO_DEPTH, reply.ord());
        rules.helloReply(send, flags, reply.ord(), in.rest());
        if (flags.rejected()) {
            exchange.report(Anomaly.at(
                    Anomaly.Kind.LOGIN_FAILED,
                    send.from,
                    send.firstFrame,
                    "the iSER HelloReply has the reject bit, with iSER-ORD " + reply.ord()));
        }
    }
}
