package org.rdmascope.protocol.iser;

import java.util.HexFormat;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.scsi.ScsiCommands;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.SessionLog;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.IscsiFunction;
import org.rdmascope.wire.gen.Codes.IscsiFunctionOutcome;
import org.rdmascope.wire.gen.Codes.IscsiOpcode;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Iser;
import org.rdmascope.wire.gen.Names;

/** The iSCSI PDUs that keep a session going and carry no SCSI command: login, logout, pings, task management and events. */
final class IscsiHousekeeping {
    private static final long NO_TAG = 0xffff_ffffL;
    private static final int REDIRECT_CLASS = 1;
    private static final int FULL_FEATURE_PHASE = 3;
    private static final CommandStatus ANSWERED = new CommandStatus(CommandStatus.Kind.OK, "answered");

    private final Exchange exchange;
    private final IscsiLogin login;

    IscsiHousekeeping(Exchange exchange, IscsiLogin login) {
        this.exchange = exchange;
        this.login = login;
    }

    private Cursor view(Payload bytes) {
        return exchange.notes().cursor(bytes);
    }

    /** {@code in} is past the common header, and {@code start} is the whole PDU. */
    void fromInitiator(Iser.IscsiHeader header, Operation send, Cursor in, Payload start, Payload data) {
        long tag = header.taskTag();
        switch ((int) header.opcode()) {
            case IscsiOpcode.LOGIN_COMMAND -> {
                view(start).enter(Headers.ISCSI_LOGIN_START);
                in.enter(Headers.ISCSI_LOGIN_REQUEST);
                login.keys(data, true);
                exchange.beginHousekeeping(send, tag, "Login", CommandPurpose.LOGIN);
            }
            case IscsiOpcode.TASK_MANAGEMENT_FUNCTION -> task(header, send, in, start);
            case IscsiOpcode.NOP_OUT -> {
                Iser.IscsiInitiatorNumbers numbers = in.read(Headers.ISCSI_INITIATOR_NUMBERS);
                if (tag != NO_TAG) {
                    exchange.beginHousekeeping(send, tag, "NOP-Out", CommandPurpose.KEEP_ALIVE);
                } else if (numbers != null) {
                    answer(numbers.transferTag(), send, ANSWERED);
                }
            }
            case IscsiOpcode.TEXT_COMMAND -> {
                in.enter(Headers.ISCSI_INITIATOR_NUMBERS);
                login.pairs(data);
                exchange.beginHousekeeping(send, tag, "Text Request", CommandPurpose.QUERY);
            }
            case IscsiOpcode.LOGOUT_COMMAND -> {
                view(start).enter(Headers.ISCSI_LOGOUT_START);
                in.enter(Headers.ISCSI_INITIATOR_NUMBERS);
                exchange.beginHousekeeping(send, tag, "Logout", CommandPurpose.LOGOUT);
                note(SessionLog.Sign.LOGOUT, send, "logged out");
            }
            default -> {}
        }
    }

    private void task(Iser.IscsiHeader header, Operation send, Cursor in, Payload start) {
        Iser.IscsiTaskFunction function = view(start).read(Headers.ISCSI_TASK_FUNCTION);
        Iser.IscsiTaskRequest task = in.read(Headers.ISCSI_TASK_REQUEST);
        if (function == null || task == null) {
            return;
        }
        long unit = ScsiCommands.unit(header.lun());
        Command request = exchange.beginHousekeeping(
                send, header.taskTag(), Names.ISCSI_FUNCTION.of(function.function()), CommandPurpose.MANAGEMENT);
        exchange.abort(request, command -> switch ((int) function.function()) {
            case IscsiFunction.ABORT_TASK -> command.tag == task.referencedTaskTag();
            case IscsiFunction.ABORT_TASK_SET, IscsiFunction.CLEAR_TASK_SET, IscsiFunction.LOGICAL_UNIT_RESET ->
                command.unit == unit;
            case IscsiFunction.TARGET_WARM_RESET, IscsiFunction.TARGET_COLD_RESET -> true;
            default -> false;
        });
    }

    /** Here {@code in} is past the target's numbers too. */
    void fromTarget(Iser.IscsiHeader header, long transferTag, Operation send, Cursor in, Payload start, Payload data) {
        long tag = header.taskTag();
        switch ((int) header.opcode()) {
            case IscsiOpcode.LOGIN_RESPONSE -> loginResponse(tag, send, in, start, data);
            case IscsiOpcode.TASK_MANAGEMENT_FUNCTION_RESPONSE -> taskResponse(tag, send, start);
            case IscsiOpcode.NOP_IN -> {
                if (tag != NO_TAG) {
                    answer(tag, send, ANSWERED);
                } else if (transferTag != NO_TAG) {
                    exchange.beginHousekeeping(send, transferTag, "NOP-In", CommandPurpose.KEEP_ALIVE);
                }
            }
            case IscsiOpcode.TEXT_RESPONSE -> {
                login.pairs(data);
                answer(tag, send, ANSWERED);
            }
            case IscsiOpcode.LOGOUT_RESPONSE -> {
                view(start).enter(Headers.ISCSI_LOGOUT_OUTCOME);
                answer(tag, send, ANSWERED);
            }
            case IscsiOpcode.REJECT -> {
                Iser.IscsiRejectStart reject = view(start).read(Headers.ISCSI_REJECT_START);
                if (reject != null) {
                    note(
                            SessionLog.Sign.ALERT,
                            send,
                            "rejected a PDU: " + Names.ISCSI_REJECT_REASON.of(reject.reason()));
                }
            }
            case IscsiOpcode.ASYNCHRONOUS_MESSAGE -> {
                Iser.IscsiEvent event = in.read(Headers.ISCSI_EVENT);
                if (event != null) {
                    note(SessionLog.Sign.NOTICE, send, "sent an event: " + Names.ISCSI_EVENT_CODE.of(event.event()));
                }
            }
            default -> {}
        }
    }

    private void loginResponse(long tag, Operation send, Cursor in, Payload start, Payload data) {
        Iser.IscsiLoginStart stage = view(start).read(Headers.ISCSI_LOGIN_START);
        Iser.IscsiLoginStatus status = in.read(Headers.ISCSI_LOGIN_STATUS);
        login.keys(data, false);
        if (status != null && status.status() >> 8 > REDIRECT_CLASS) {
            String detail = "iSCSI login status 0x" + HexFormat.of().toHexDigits((short) status.status()) + ", "
                    + Names.ISCSI_LOGIN_OUTCOME.of(status.status());
            exchange.report(Anomaly.at(Anomaly.Kind.LOGIN_FAILED, send.from, send.firstFrame, detail));
        } else if (stage != null && stage.transit() && stage.nextStage() == FULL_FEATURE_PHASE) {
            note(SessionLog.Sign.LOGIN, send, "logged in");
        }
        answer(tag, send, ANSWERED);
    }

    private void taskResponse(long tag, Operation send, Payload start) {
        Iser.IscsiTaskOutcome outcome = view(start).read(Headers.ISCSI_TASK_OUTCOME);
        Command request = exchange.find(send.from.peer(), tag);
        if (outcome != null && request != null) {
            if (outcome.response() == IscsiFunctionOutcome.FUNCTION_COMPLETE) {
                exchange.aborted(request, send);
            }
            answer(
                    tag,
                    send,
                    CommandStatus.of(
                            Names.ISCSI_FUNCTION_OUTCOME.of(outcome.response()),
                            outcome.response() == IscsiFunctionOutcome.FUNCTION_COMPLETE));
        }
    }

    private void answer(long tag, Operation send, CommandStatus status) {
        Command request = exchange.find(send.from.peer(), tag);
        if (request != null && request.isHousekeeping()) {
            exchange.complete(tag, send, status);
        }
    }

    private void note(SessionLog.Sign sign, Operation send, String what) {
        exchange.log().note(sign, send.from, send.dataEnd(), what);
    }
}
