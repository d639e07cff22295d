package org.rdmascope.protocol.iser;

import java.util.Set;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.Protocol;
import org.rdmascope.protocol.spi.Session;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.wire.gen.Codes.IscsiOpcode;
import org.rdmascope.wire.gen.Codes.IserOpcode;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Iser;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Views;

/** iSCSI Extensions for RDMA (RFC 7145), and the older 12-byte header of RFC 5046. */
public final class IserProtocol implements Protocol {
    static final int LONG_HEADER = Headers.ISER_FLAGS.size() + Headers.ISER_KEYS.size();
    static final int SHORT_HEADER = Headers.ISER_FLAGS.size() + Headers.ISER_ZERO_BASED_KEYS.size();

    private static final int PORT = 3260;

    @Override
    public String name() {
        return "iser";
    }

    @Override
    public String title() {
        return "iSER";
    }

    @Override
    public boolean claims(Connection connection, Cursor privateData) {
        Payload data = privateData.rest();
        return connection.passive.port == PORT && (data.captured() == 0 || (data.byteAt(0) & 0x3f) == 0);
    }

    @Override
    public Set<Integer> ports() {
        return Set.of(PORT);
    }

    @Override
    public Match probe(Cursor message) {
        Iser.IserFlags flags = message.peek(Headers.ISER_FLAGS);
        if (flags == null) {
            return message.remaining() > 0 && message.remaining() < SHORT_HEADER ? Match.NO : Match.UNSURE;
        }
        if (flags.opcode() == IserOpcode.HELLO || flags.opcode() == IserOpcode.HELLOREPLY) {
            return message.remaining() == LONG_HEADER || message.remaining() == SHORT_HEADER ? Match.UNSURE : Match.NO;
        }
        if (flags.opcode() != IserOpcode.ISCSI_CONTROL_PDU
                || flags.reserved()
                || message.remaining() < SHORT_HEADER + IscsiPdus.HEADER_SIZE) {
            return Match.NO;
        }
        int size = headerSize(message);
        Iser.IscsiHeader header = size == 0 ? null : message.peek(Headers.ISCSI_HEADER, size);
        if (header == null) {
            return message.captured() < LONG_HEADER + Headers.ISCSI_HEADER.size() ? Match.UNSURE : Match.NO;
        }
        return header.opcode() < IscsiPdus.FIRST_TARGET_OPCODE ? Match.FROM_INITIATOR : Match.FROM_TARGET;
    }

    /** Nothing in the header gives its size; the one with which the PDU's lengths add up is right. 0 if neither. */
    static int headerSize(Cursor message) {
        return fits(message, LONG_HEADER) ? LONG_HEADER : fits(message, SHORT_HEADER) ? SHORT_HEADER : 0;
    }

    private static boolean fits(Cursor message, int headerSize) {
        Views.IscsiHeader header = new Views.IscsiHeader();
        if (!message.peek(header, headerSize) || Names.ISCSI_OPCODE.find(header.opcode()) == null) {
            return false;
        }
        long pad =
                message.remaining() - headerSize - IscsiPdus.HEADER_SIZE - 4L * header.numAhsWords() - header.lenData();
        return pad >= 0 && pad <= 3;
    }

    @Override
    public Session open(Exchange exchange) {
        return new IserSession(exchange);
    }

    @Override
    public boolean isOpening(Cursor message) {
        Iser.IscsiHeader header = message.peek(Headers.ISCSI_HEADER, headerSize(message));
        return header != null && header.opcode() == IscsiOpcode.LOGIN_COMMAND;
    }
}
