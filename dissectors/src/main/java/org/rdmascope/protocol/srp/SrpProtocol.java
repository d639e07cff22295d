package org.rdmascope.protocol.srp;

import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.scsi.ScsiCommands;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.Protocol;
import org.rdmascope.protocol.spi.Session;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.wire.gen.Codes.SrpFormat;
import org.rdmascope.wire.gen.Codes.SrpOpcode;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Srp;

/** The SCSI RDMA Protocol. It has no port of its own, so its login request is what identifies it. */
public final class SrpProtocol implements Protocol {

    private static final int COMMAND_SIZE = Headers.SRP_COMMAND.size() + ScsiCommands.CDB_SIZE;
    private static final int RESPONSE_SIZE = Headers.SRP_GRANT.size() + Headers.SRP_RESPONSE.size();

    @Override
    public String name() {
        return "srp";
    }

    @Override
    public String title() {
        return "SRP";
    }

    @Override
    public boolean claims(Connection connection, Cursor privateData) {
        SrpLogin.Request login = SrpLogin.Request.read(privateData);
        return login != null && login.isPlausible();
    }

    @Override
    public Match probe(Cursor message) {
        Srp.SrpUnit unit = message.peek(Headers.SRP_UNIT);
        if (unit == null) {
            return message.remaining() > 0 && message.remaining() < Headers.SRP_UNIT.size() ? Match.NO : Match.UNSURE;
        }
        if (unit.opcode() == 0 || unit.reserved1() != 0 || Names.SRP_OPCODE.find(unit.opcode()) == null) {
            return Match.NO;
        }
        return unit.opcode() == SrpOpcode.SRP_CMD
                ? probeCommand(message)
                : unit.opcode() == SrpOpcode.SRP_RSP ? probeResponse(message) : Match.UNSURE;
    }

    private static Match probeCommand(Cursor message) {
        Srp.SrpCommand command = message.peek(Headers.SRP_COMMAND);
        if (command == null || message.remaining() < COMMAND_SIZE) {
            return message.remaining() < COMMAND_SIZE ? Match.NO : Match.UNSURE;
        }
        if (command.outFormat() > SrpFormat.IMMEDIATE
                || command.inFormat() > SrpFormat.INDIRECT
                || command.reserved1() != 0
                || command.reserved2() != 0) {
            return Match.NO;
        }
        long size = COMMAND_SIZE
                + 4 * command.numExtraCdbWords()
                + size(command.outFormat(), command.numOut())
                + size(command.inFormat(), command.numIn());
        if (size == message.remaining() || (size < message.remaining() && command.outFormat() == SrpFormat.IMMEDIATE)) {
            // With no descriptor it is little more than a 2 and zeros.
            return size == COMMAND_SIZE ? Match.UNSURE : Match.FROM_INITIATOR;
        }
        return size < message.remaining() ? Match.UNSURE : Match.NO;
    }

    private static int size(long format, int listed) {
        int buffer = Headers.SRP_BUFFER.size();
        return switch ((int) format) {
            case SrpFormat.DIRECT -> buffer;
            case SrpFormat.INDIRECT -> buffer + Headers.SRP_LENGTH.size() + listed * buffer;
            case SrpFormat.IMMEDIATE -> Headers.SRP_LENGTH.size();
            default -> 0;
        };
    }

    private static Match probeResponse(Cursor message) {
        Srp.SrpResponse response = message.peek(Headers.SRP_RESPONSE, Headers.SRP_GRANT.size());
        if (response == null) {
            return message.remaining() < RESPONSE_SIZE ? Match.NO : Match.UNSURE;
        }
        long size = RESPONSE_SIZE
                + (response.hasSense() ? response.lenSense() : 0)
                + (response.hasResponse() ? response.lenResponse() : 0);
        return size > message.remaining() || response.reserved1() != 0
                ? Match.NO
                : message.remaining() - size < 8 ? Match.FROM_TARGET : Match.UNSURE;
    }

    @Override
    public Session open(Exchange exchange) {
        return new SrpSession(exchange);
    }
}
