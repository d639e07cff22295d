package org.rdmascope.protocol.iser;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Iser;

/** The rules of the iSER header. They apply once a message has shown which of its two sizes is in use. */
final class IserRules {
    private final Exchange exchange;
    private boolean isSizeKnown;
    private @Nullable Operation hello;
    private int helloIrd;

    IserRules(Exchange exchange) {
        this.exchange = exchange;
    }

    void sizeIsKnown() {
        isSizeKnown = true;
    }

    private void report(Breached breach) {
        if (isSizeKnown) {
            exchange.report(breach);
        }
    }

    void unknownOpcode(Operation send, long opcode) {
        report(Breached.in(
                send,
                Breach.ISER_OPCODE,
                Sentence.of("sent iSER opcode {seen}, where {due} is due")
                        .number(opcode)
                        .text("1, 2 or 3")));
    }

    /** {@code pdu} is at the iSCSI header. */
    void length(Operation send, Cursor pdu) {
        Iser.IscsiHeader header = pdu.peek(Headers.ISCSI_HEADER);
        long announced = IscsiPdus.HEADER_SIZE + (header == null ? 0 : 4L * header.numAhsWords() + header.lenData());
        if (pdu.remaining() < announced) {
            report(Breached.in(
                    send,
                    Breach.ISER_LENGTH,
                    Sentence.of("sent {seen} of an iSCSI PDU whose header calls for {due}")
                            .count(pdu.remaining(), "byte")
                            .number(announced)));
        }
    }

    void unused(Operation send, Iser.IserFlags flags, long reserved, long writeKey, long readKey) {
        long bits = (flags.reserved() ? 2L << 24 : 0) | (flags.rejected() ? 1L << 24 : 0) | reserved;
        boolean hasWriteKey = !flags.writeValid() && writeKey != 0;
        if (bits != 0) {
            report(Breached.in(
                    send,
                    Breach.ISER_RESERVED,
                    Sentence.of("set the reserved bits {seen} in the first word of the iSER header, where {due} is due")
                            .key(bits)
                            .number(0)));
        } else if (hasWriteKey || (!flags.readValid() && readKey != 0)) {
            report(Breached.in(
                            send,
                            Breach.ISER_RESERVED,
                            Sentence.of("sent STag {seen} without its flag, where {due} is due")
                                    .key(hasWriteKey ? writeKey : readKey)
                                    .number(0))
                    .marking(hasWriteKey ? "iser.write_stag" : "iser.read_stag"));
        }
    }

    void command(Operation send, Iser.IserFlags flags, IscsiPdus.NewCommand begun) {
        Command command = begun.command();
        if (isSizeKnown && begun.reads() && begun.readLength() > 0 && !flags.readValid()) {
            exchange.report(
                    command,
                    Breached.in(
                            send,
                            Breach.ISER_STAG_FLAG,
                            Sentence.of(
                                            "sent a {command} with RSV {seen}, where {due} is due, so the target has nowhere to put the data")
                                    .text(command.name)
                                    .number(0)
                                    .number(1)));
        } else if (isSizeKnown && command.immediateBytes > command.length) {
            exchange.report(
                    command,
                    Breached.in(
                                    send,
                                    Breach.COMMAND_LENGTH,
                                    Sentence.of(
                                                    "sent a {command} with {seen} of immediate data, and an expected length of {due}")
                                            .text(command.name)
                                            .count(command.immediateBytes, "byte")
                                            .number(command.length))
                            .marking("iscsi.datasegmentlength"));
        }
    }

    /** {@code rest} is what follows the first word. */
    void hello(Operation send, Iser.IserFlags flags, int ird, Payload rest) {
        hello = send;
        helloIrd = ird;
        unusedInHello(send, flags, flags.rejected(), rest);
    }

    private void unusedInHello(Operation send, Iser.IserFlags flags, boolean hasStrayReject, Payload rest) {
        long bits = (flags.writeValid() ? 8 : 0)
                | (flags.readValid() ? 4 : 0)
                | (flags.reserved() ? 2 : 0)
                | (hasStrayReject ? 1 : 0);
        long stray = bits != 0
                ? bits
                : IntStream.range(0, rest.captured())
                        .map(rest::byteAt)
                        .filter(value -> value != 0)
                        .findFirst()
                        .orElse(0);
        if (stray != 0) {
            report(Breached.in(
                            send,
                            Breach.ISER_RESERVED,
                            Sentence.of("set a reserved part of a Hello or its reply to {seen}, where {due} is due")
                                    .number(stray)
                                    .number(0))
                    .marking(bits != 0 ? Breach.ISER_RESERVED.field : ""));
        }
    }

    void helloReply(Operation send, Iser.IserFlags flags, int ord, Payload rest) {
        unusedInHello(send, flags, false, rest);
        if (hello != null && !flags.rejected() && (ord > helloIrd || (ord == 0 && helloIrd > 0))) {
            exchange.report(Breached.in(
                            send,
                            Breach.ISER_HELLO,
                            (ord == 0
                                    ? Sentence.of("accepted a Hello with ORD {seen}, where {due} is due")
                                            .number(0)
                                            .text("a reject, or an ORD from 1 to " + helloIrd)
                                    : Sentence.of(
                                                    "answered a Hello with ORD {seen}, where its IRD allows at most {due}")
                                            .number(ord)
                                            .number(helloIrd)))
                    .after(hello.firstFrame));
        }
    }
}
