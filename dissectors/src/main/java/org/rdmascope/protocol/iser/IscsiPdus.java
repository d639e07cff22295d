package org.rdmascope.protocol.iser;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.scsi.ScsiCommands;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.CreditMeter;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.IscsiAhsType;
import org.rdmascope.wire.gen.Codes.IscsiFunction;
import org.rdmascope.wire.gen.Codes.IscsiOpcode;
import org.rdmascope.wire.gen.Codes.ScsiStatus;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Iser;
import org.rdmascope.wire.gen.Names;

/** The iSCSI PDUs of one connection. */
final class IscsiPdus {
    static final int HEADER_SIZE = 48;

    /** {@code readLength} differs from the command's length only if it is bidirectional. */
    record NewCommand(Command command, long readLength) {}

    static final int FIRST_TARGET_OPCODE = IscsiOpcode.NOP_IN;

    private static final int REDIRECT_CLASS = 1;

    private final Exchange exchange;
    private final IscsiLogin login;
    private final CreditMeter window;
    private @Nullable Command aborting;

    /** The highest CmdSN that the target takes, once it has said so, and that of the last command. */
    private @Nullable Integer maxNumber;

    private int lastNumber;

    IscsiPdus(Exchange exchange) {
        this.exchange = exchange;
        login = new IscsiLogin(exchange);
        window = new CreditMeter(exchange, exchange.initiator());
    }

    void close() {
        window.close();
    }

    /** The command window is iSCSI's credit. Its numbers wrap. */
    private void targetNumbers(Operation send, Cursor in) {
        Iser.IscsiTargetNumbers numbers = in.read(Headers.ISCSI_TARGET_NUMBERS);
        if (numbers != null) {
            maxNumber = (int) numbers.maxcmdsn();
            if (maxNumber - lastNumber > 0) {
                window.granted(send);
            }
        }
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
        switch (opcode) {
            case IscsiOpcode.SCSI_COMMAND -> {
                return command(header, send, in, start);
            }
            case IscsiOpcode.SCSI_RESPONSE -> response(header, send, in, start, data);
            case IscsiOpcode.SCSI_DATA_OUT -> {
                in.enter(Headers.ISCSI_DATA_OUT);
                Command command = exchange.find(send.from, header.taskTag());
                if (command != null) {
                    command.unsolicitedBytes += header.lenData();
                }
            }
            case IscsiOpcode.LOGIN_COMMAND -> {
                view(start).enter(Headers.ISCSI_LOGIN_START);
                in.enter(Headers.ISCSI_LOGIN_REQUEST);
                login.keys(data, true);
            }
            case IscsiOpcode.LOGIN_RESPONSE -> loginResponse(send, in, start, data);
            case IscsiOpcode.TASK_MANAGEMENT_FUNCTION -> {
                Iser.IscsiTaskFunction function = view(start).read(Headers.ISCSI_TASK_FUNCTION);
                Iser.IscsiTaskRequest task = in.read(Headers.ISCSI_TASK_REQUEST);
                aborting = function != null && task != null && function.function() == IscsiFunction.ABORT_TASK
                        ? exchange.find(send.from, task.referencedTaskTag())
                        : null;
            }
            case IscsiOpcode.TASK_MANAGEMENT_FUNCTION_RESPONSE -> {
                Iser.IscsiTaskOutcome outcome = view(start).read(Headers.ISCSI_TASK_OUTCOME);
                targetNumbers(send, in);
                if (aborting != null && outcome != null && outcome.response() == 0) {
                    exchange.cancel(aborting);
                }
                aborting = null;
            }
            case IscsiOpcode.NOP_OUT, IscsiOpcode.TEXT_COMMAND, IscsiOpcode.LOGOUT_COMMAND ->
                in.enter(Headers.ISCSI_INITIATOR_NUMBERS);
            default -> {
                if (opcode >= FIRST_TARGET_OPCODE) {
                    targetNumbers(send, in);
                }
            }
        }
        if (opcode == IscsiOpcode.TEXT_COMMAND || opcode == IscsiOpcode.TEXT_RESPONSE) {
            login.pairs(data);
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
        command.offset = cdb.block();
        command.immediateBytes = header.lenData();
        boolean bidirectional = flags.reads() && flags.writes();
        return new NewCommand(
                command,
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
        String status = outcome.response() == 0 ? ScsiCommands.status(outcome.status(), sense) : "target failure";
        Command command = exchange.find(send.from.peer(), header.taskTag());
        if (command != null) {
            in.dissection().addNumber(Fields.ISCSI_REQUEST_FRAME, command.sent.frame());
            in.dissection().addNumber(Fields.ISCSI_TIME, send.dataEndTime - command.sent.time());
            in.dissection().addNumber(Fields.SCSI_TIME, send.dataEndTime - command.sent.time());
            exchange.notes().at(command.sent.frame()).addNumber(Fields.ISCSI_RESPONSE_FRAME, send.dataEndFrame);
        }
        exchange.complete(
                header.taskTag(),
                send,
                CommandStatus.of(status, outcome.response() == 0 && outcome.status() == ScsiStatus.GOOD));
    }

    private void loginResponse(Operation send, Cursor in, Payload start, Payload data) {
        view(start).enter(Headers.ISCSI_LOGIN_START);
        targetNumbers(send, in);
        Iser.IscsiLoginStatus status = in.read(Headers.ISCSI_LOGIN_STATUS);
        login.keys(data, false);
        if (status != null && status.status() >> 8 > REDIRECT_CLASS) {
            String detail = "iSCSI login status 0x" + HexFormat.of().toHexDigits((short) status.status()) + ", "
                    + Names.ISCSI_LOGIN_OUTCOME.of(status.status());
            exchange.report(Anomaly.at(Anomaly.Kind.LOGIN_FAILED, send.from, send.firstFrame, detail));
        }
    }
}
