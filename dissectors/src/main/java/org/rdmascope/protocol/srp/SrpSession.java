package org.rdmascope.protocol.srp;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.scsi.ScsiCommands;
import org.rdmascope.protocol.scsi.ScsiStatuses;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.CreditMeter;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.Limit;
import org.rdmascope.protocol.spi.Session;
import org.rdmascope.protocol.spi.SessionLog;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.SrpFormat;
import org.rdmascope.wire.gen.Codes.SrpFunction;
import org.rdmascope.wire.gen.Codes.SrpOpcode;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Srp;

/** The information units of one SRP channel. */
final class SrpSession implements Session {
    private static final int LARGEST_TABLE = 64 * 1024;

    /** Initiators keep the last credit for task management. */
    private static final int RESERVED_CREDITS = 1;

    private final Exchange exchange;
    private final CreditMeter meter;
    private long credits;

    /** Credits can be counted only from the login on, and while no message is missing. */
    private boolean countingCredits;

    private @Nullable Limit longestRequest;

    /** An indirect table that the target has to fetch, of which the command itself listed the first entries. */
    private record IndirectTable(int listed, Buffer.Direction direction) implements Command.Context {}

    SrpSession(Exchange exchange) {
        this.exchange = exchange;
        meter = new CreditMeter(exchange, exchange.initiator());
    }

    @Override
    public void offered(Side side, Offer offer, Cursor privateData) {
        Srp.SrpLoginResponse granted = SrpLogin.read(exchange, side, offer, privateData);
        credits = granted == null ? 0 : granted.credits();
        longestRequest = granted == null
                ? null
                : new Limit(
                        "the longest request", granted.maxRequest(), offer.at().frame());
        countingCredits = credits > RESERVED_CREDITS;
    }

    @Override
    public void message(Operation send, Cursor in) {
        switch (in.captured() == 0 ? 0 : in.rest().byteAt(0)) {
            case SrpOpcode.SRP_CMD -> command(send, in);
            case SrpOpcode.SRP_TSK_MGMT -> task(send, in);
            case SrpOpcode.SRP_RSP -> response(send, in);
            case SrpOpcode.SRP_CRED_REQ, SrpOpcode.SRP_AER_REQ -> grant(send, in);
            case SrpOpcode.SRP_T_LOGOUT -> {
                Srp.SrpRefusal logout = in.read(Headers.SRP_REFUSAL);
                if (logout != null) {
                    exchange.fact(
                            Fact.Topic.LOGIN, "target logged out", "reason " + Names.SRP_REASON.of(logout.reason()));
                    exchange.log()
                            .note(
                                    SessionLog.Sign.NOTICE,
                                    send.from,
                                    send.dataEnd(),
                                    "logged the initiator out: " + Names.SRP_REASON.of(logout.reason()));
                }
            }
            default -> in.enter(Headers.SRP_UNIT);
        }
    }

    private void spend(Operation send) {
        if (countingCredits) {
            meter.spent(send, --credits <= RESERVED_CREDITS);
        }
    }

    private Srp.@Nullable SrpGrant grant(Operation send, Cursor in) {
        Srp.SrpGrant grant = in.read(Headers.SRP_GRANT);
        credits += grant == null ? 0 : (int) grant.credits();
        if (credits > RESERVED_CREDITS) {
            meter.granted(send);
        }
        return grant;
    }

    private void command(Operation send, Cursor in) {
        Srp.SrpCommand header = in.read(Headers.SRP_COMMAND);
        if (header == null) {
            return;
        }
        long unit = ScsiCommands.unit(header.lun());
        in.dissection().addNumber(Fields.SCSI_LUN, unit);
        ScsiCommands.Cdb cdb = ScsiCommands.read(exchange.notes().cursor(in.ahead(ScsiCommands.CDB_SIZE)));
        in.skip(ScsiCommands.CDB_SIZE + 4 * header.numExtraCdbWords());
        Command command = exchange.begin(send, header.tag(), cdb.name());
        command.unit = unit;
        cdb.describe(command);
        exchange.checkLength(send, "SRP_CMD", send.length, longestRequest);
        spend(send);
        long length = data(command, send, header.outFormat(), header.numOut(), Buffer.Direction.READ, in)
                + data(command, send, header.inFormat(), header.numIn(), Buffer.Direction.WRITE, in);
        command.length = in.state() == Cursor.State.READING ? length : Command.NONE;
    }

    /** Reads the descriptors of one direction, and returns the length of its data. */
    private long data(Command command, Operation send, long format, int listed, Buffer.Direction direction, Cursor in) {
        if (format == SrpFormat.DIRECT) {
            return advertise(command, in, direction);
        }
        Srp.SrpBuffer table = format == SrpFormat.INDIRECT ? in.read(Headers.SRP_BUFFER) : null;
        Srp.SrpLength total =
                format == SrpFormat.INDIRECT || format == SrpFormat.IMMEDIATE ? in.read(Headers.SRP_LENGTH) : null;
        if (total == null) {
            return 0;
        }
        if (table == null) {
            command.immediateBytes = total.length();
            if (command.data != null) {
                command.data.inline(send, Math.max(0, send.length - total.length()), total.length(), 0);
            }
            if (total.length() > in.remaining()) {
                exchange.report(
                        command,
                        Breached.in(
                                send,
                                Breach.COMMAND_LENGTH,
                                Sentence.of(
                                                "sent a {command} with at most {seen} of immediate data, and announced {due}")
                                        .text(command.name)
                                        .count(in.remaining(), "byte")
                                        .number(total.length())));
            }
            return total.length();
        }
        for (int i = 0; i < listed; i++) {
            advertise(command, in, direction);
        }
        if (table.length() > (long) listed * Headers.SRP_BUFFER.size()) {
            // The command holds only the start of the table, so the target will READ it.
            Buffer whole = new Buffer(table.key(), table.address(), table.length(), Buffer.Direction.READ);
            exchange.advertise(command, whole);
            if (command.data != null) {
                command.data.notData(List.of(whole));
            }
            exchange.collect(command, List.of(whole), LARGEST_TABLE);
            command.context = new IndirectTable(listed, direction);
        }
        return total.length();
    }

    private long advertise(Command command, Cursor in, Buffer.Direction direction) {
        Srp.SrpBuffer buffer = in.read(Headers.SRP_BUFFER);
        if (buffer == null || buffer.length() == 0) {
            return 0;
        }
        exchange.advertise(command, new Buffer(buffer.key(), buffer.address(), buffer.length(), direction));
        return buffer.length();
    }

    @Override
    public void collected(Command command, Cursor table) {
        if (!(command.context instanceof IndirectTable indirect)) {
            return;
        }
        table.skip((long) indirect.listed() * Headers.SRP_BUFFER.size());
        while (table.remaining() > 0 && table.state() == Cursor.State.READING) {
            advertise(command, table, indirect.direction());
        }
        if (table.state() != Cursor.State.READING) {
            exchange.opaque(command.from);
        }
    }

    private void task(Operation send, Cursor in) {
        Srp.SrpUnit unit = in.read(Headers.SRP_UNIT);
        Srp.SrpTask request = in.read(Headers.SRP_TASK);
        if (unit == null || request == null) {
            return;
        }

        Command command = exchange.begin(send, unit.tag(), Names.SRP_FUNCTION.of(request.function()));
        command.unit = ScsiCommands.unit(request.lun());
        command.purpose = CommandPurpose.MANAGEMENT;
        exchange.abort(
                command,
                victim -> victim.purpose != CommandPurpose.MANAGEMENT
                        && (request.function() == SrpFunction.ABORT_TASK
                                ? victim.tag == request.tag()
                                : request.function() != SrpFunction.CLEAR_ACA && victim.unit == command.unit));
        spend(send);
    }

    private void response(Operation send, Cursor in) {
        Srp.SrpGrant start = grant(send, in);
        if (start == null) {
            return;
        }
        Command command = exchange.find(send.from.peer(), start.tag());
        Cursor rest = exchange.notes().cursor(in.rest());
        Srp.SrpResponse response = rest.read(Headers.SRP_RESPONSE);
        if (response == null) {
            exchange.complete(start.tag(), send, CommandStatus.NOT_CAPTURED);
            return;
        }
        if (command != null) {
            in.dissection().addNumber(Fields.SCSI_TIME, send.dataEndTime - command.sent.time());
        }
        Srp.SrpResponseData outcome = response.hasResponse() ? rest.read(Headers.SRP_RESPONSE_DATA) : null;
        boolean isTask = command != null && command.purpose == CommandPurpose.MANAGEMENT;
        if (outcome != null && (outcome.code() != 0 || isTask)) {
            if (command != null && outcome.code() == 0) {
                exchange.aborted(command, send);
            }
            exchange.complete(
                    start.tag(),
                    send,
                    CommandStatus.of(Names.SRP_RESPONSE_CODE.of(outcome.code()), outcome.code() == 0));
            return;
        }
        Cursor sense = response.hasSense() ? rest : exchange.notes().probe(Payload.EMPTY);
        exchange.complete(start.tag(), send, ScsiStatuses.of(command, response.status(), sense));
    }

    @Override
    public void gap(Side sender) {
        countingCredits = false;
    }

    @Override
    public void tellWaits() {
        meter.tellWaits();
    }
}
