package org.rdmascope.protocol.iser;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.scsi.ScsiCommands;
import org.rdmascope.protocol.scsi.ScsiStatuses;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.CreditMeter;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.IscsiAhsType;
import org.rdmascope.wire.gen.Codes.IscsiOpcode;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Iser;
import org.rdmascope.wire.gen.Names;

/** The iSCSI PDUs of one connection. */
final class IscsiPdus {
    static final int HEADER_SIZE = 48;

    /** {@code readLength} differs from the command's length only if it is bidirectional. */
    record NewCommand(Command command, boolean reads, long readLength) {}

    static final int FIRST_TARGET_OPCODE = IscsiOpcode.NOP_IN;

    private final Exchange exchange;
    private final IscsiLogin login;
    private final CreditMeter window;
    private final IscsiHousekeeping housekeeping;

    /** The highest CmdSN that the target takes, once it has said so, and that of the last command. */
    private @Nullable Integer maxNumber;

    private int lastNumber;

    IscsiPdus(Exchange exchange) {
        this.exchange = exchange;
        login = new IscsiLogin(exchange);
        housekeeping = new IscsiHousekeeping(exchange, login);
        window = new CreditMeter(exchange, exchange.initiator());
    }

    void tellWaits() {
        window.tellWaits();
    }

    /** The command window is iSCSI's credit. Its numbers wrap. */
    private Iser.@Nullable IscsiTargetNumbers targetNumbers(Operation send, Cursor in) {
        Iser.IscsiTargetNumbers numbers = in.read(Headers.ISCSI_TARGET_NUMBERS);
        if (numbers != null) {
            maxNumber = (int) numbers.maxcmdsn();
            if (maxNumber - lastNumber > 0) {
                window.granted(send);
            }
        }
        return numbers;
    }

    /** Returns the SCSI command, if the PDU begins one. */
    @Nullable
    NewCommand read(Operation send, Cursor in) {
        Payload start = in.rest();
        Iser.IscsiHeader header = in.read(Headers.ISCSI_HEADER);
        if (header == null) {
            return null;
        }
        int dataStart = HEADER_SIZE + 4 * header.numAhsWords();
        Payload data = start.slice(dataStart, (int) header.lenData());
        int opcode = (int) header.opcode();
        if (opcode != IscsiOpcode.LOGIN_COMMAND && opcode != IscsiOpcode.LOGIN_RESPONSE && header.lenData() > 0) {
            exchange.checkLength(
                    send,
                    Names.ISCSI_OPCODE.of(opcode),
                    header.lenData(),
                    login.segmentLimit(opcode >= FIRST_TARGET_OPCODE));
        }
        switch (opcode) {
            case IscsiOpcode.SCSI_COMMAND -> {
                NewCommand begun = command(header, send, in, start);
                if (begun != null && begun.command.data != null) {
                    begun.command.data.inline(send, send.length - start.length() + dataStart, header.lenData(), 0);
                }
                return begun;
            }
            case IscsiOpcode.SCSI_RESPONSE -> response(header, send, in, start, data);
            case IscsiOpcode.SCSI_DATA_OUT -> {
                Iser.IscsiDataOut place = in.read(Headers.ISCSI_DATA_OUT);
                Command command = exchange.find(send.from, header.taskTag());
                if (command != null) {
                    command.unsolicitedBytes += header.lenData();
                    exchange.continued(command, send);
                    if (command.data != null && place != null) {
                        command.data.inline(
                                send, send.length - start.length() + dataStart, header.lenData(), place.bufferOffset());
                    }
                }
            }
            default -> {
                Iser.IscsiTargetNumbers numbers = opcode < FIRST_TARGET_OPCODE ? null : targetNumbers(send, in);
                if (numbers != null) {
                    housekeeping.fromTarget(header, numbers.transferTag(), send, in, start, data);
                } else if (opcode < FIRST_TARGET_OPCODE) {
                    housekeeping.fromInitiator(header, send, in, start, data);
                }
            }
        }
        return null;
    }

    /** The first bytes of the header mean something different for each opcode, and so are read a second time. */
    private Cursor view(Payload bytes) {
        return exchange.notes().cursor(bytes);
    }

    private @Nullable NewCommand command(Iser.IscsiHeader header, Operation send, Cursor in, Payload start) {
        Iser.IscsiCommandFlags flags = view(start).read(Headers.ISCSI_COMMAND_FLAGS);
        Iser.IscsiCommand body = in.read(Headers.ISCSI_COMMAND);
        if (flags == null || body == null) {
            return null;
        }
        long unit = ScsiCommands.unit(header.lun());
        in.dissection().addNumber(Fields.SCSI_LUN, unit);
        ScsiCommands.Cdb cdb = ScsiCommands.read(view(in.take(ScsiCommands.CDB_SIZE)));
        Command command = exchange.begin(send, header.taskTag(), cdb.name());
        if (!header.immediate()) {
            lastNumber = (int) body.cmdsn();
            window.spent(send, maxNumber != null && maxNumber == lastNumber);
        }
        command.length = body.lenTransfer();
        command.unit = unit;
        cdb.describe(command);
        command.immediateBytes = header.lenData();
        boolean bidirectional = flags.reads() && flags.writes();
        return new NewCommand(
                command,
                flags.reads(),
                bidirectional ? readLength(view(in.take(4 * header.numAhsWords())), command.length) : command.length);
    }

    private static long readLength(Cursor segments, long otherwise) {
        for (Iser.IscsiAhs next = segments.peek(Headers.ISCSI_AHS);
                next != null;
                next = segments.peek(Headers.ISCSI_AHS)) {
            Iser.IscsiReadLength length =
                    next.ahsType() == IscsiAhsType.READ_LENGTH ? segments.read(Headers.ISCSI_READ_LENGTH) : null;
            if (length != null) {
                return length.lenRead();
            }
            segments.skip((Headers.ISCSI_AHS.size() + next.lenSpecific() + 3) & ~3);
        }
        return otherwise;
    }

    private void response(Iser.IscsiHeader header, Operation send, Cursor in, Payload start, Payload data) {
        Iser.IscsiResponseStart outcome = view(start).read(Headers.ISCSI_RESPONSE_START);
        if (outcome == null) {
            return;
        }
        targetNumbers(send, in);
        in.enter(Headers.ISCSI_RESIDUALS);
        Cursor sense = view(data);
        if (sense.remaining() > 0) {
            sense.enter(Headers.ISCSI_SENSE_LENGTH);
        }
        Command command = exchange.find(send.from.peer(), header.taskTag());
        CommandStatus status = outcome.response() == 0
                ? ScsiStatuses.of(command, outcome.status(), sense)
                : new CommandStatus(CommandStatus.Kind.FAULT, "target failure");
        if (command != null) {
            in.dissection().addNumber(Fields.ISCSI_REQUEST_FRAME, command.sent.frame());
            in.dissection().addNumber(Fields.ISCSI_TIME, send.dataEndTime - command.sent.time());
            in.dissection().addNumber(Fields.SCSI_TIME, send.dataEndTime - command.sent.time());
            exchange.notes().at(command.sent.frame()).addNumber(Fields.ISCSI_RESPONSE_FRAME, send.dataEndFrame);
        }
        exchange.complete(header.taskTag(), send, status);
    }
}
