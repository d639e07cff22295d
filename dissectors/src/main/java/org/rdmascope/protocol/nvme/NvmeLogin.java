package org.rdmascope.protocol.nvme;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.Side;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.SessionLog;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.NvmeAuthenticationMessage;
import org.rdmascope.wire.gen.Codes.NvmeOperation;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Nvme;

/** A queue's login: its Connect and, where the controller asks for it, in-band authentication. */
final class NvmeLogin {
    /** Enough of an authentication message to tell a failure and its reason. No challenge or response is kept. */
    static final int KEPT_OF_MESSAGE = Headers.NVME_AUTHENTICATION.size() + Headers.NVME_AUTHENTICATION_FAILURE.size();

    private final Exchange exchange;
    private final NvmeQueue queue;

    /** The completion that asked for authentication, until the login is done or has failed. */
    private @Nullable Operation demand;

    private int messagesSent;
    private int messagesReceived;

    NvmeLogin(Exchange exchange, NvmeQueue queue) {
        this.exchange = exchange;
        this.queue = queue;
    }

    void connected(boolean mustAuthenticate, Operation completion) {
        if (mustAuthenticate) {
            demand = completion;
        } else {
            done(completion);
        }
    }

    /** The data of Authentication Send or Receive. Both commands succeed when they carry a failure. */
    void message(Command command, Cursor data) {
        Nvme.NvmeAuthentication message = data.read(Headers.NVME_AUTHENTICATION);
        if (message == null
                || (message.message() != NvmeAuthenticationMessage.FAILURE_FROM_HOST
                        && message.message() != NvmeAuthenticationMessage.FAILURE_FROM_CONTROLLER)) {
            return;
        }
        Nvme.NvmeAuthenticationFailure failure = data.read(Headers.NVME_AUTHENTICATION_FAILURE);
        failed(
                message.message() == NvmeAuthenticationMessage.FAILURE_FROM_HOST ? command.from : command.from.peer(),
                List.of(command.sent.frame(), data.rest().frame()),
                "in-band authentication failed with " + Names.NVME_AUTHENTICATION_MESSAGE.of(message.message())
                        + (failure == null
                                ? ""
                                : " (" + Names.NVME_AUTHENTICATION_REASON.of(failure.explanation()) + ")"));
    }

    void completed(int operation, Command command, CommandStatus status, Operation completion) {
        boolean isStep = operation == NvmeOperation.CONNECT
                || operation == NvmeOperation.AUTHENTICATION_SEND
                || operation == NvmeOperation.AUTHENTICATION_RECEIVE;
        if (isStep && !status.succeeded()) {
            failed(
                    completion.from,
                    List.of(command.sent.frame(), completion.firstFrame),
                    "the NVMe-oF " + command.name + " command failed with " + status.name());
        } else if (demand != null && status.succeeded()) {
            messagesSent += operation == NvmeOperation.AUTHENTICATION_SEND ? 1 : 0;
            messagesReceived += operation == NvmeOperation.AUTHENTICATION_RECEIVE ? 1 : 0;
            // The controller's first message is its challenge, and the second its verdict.
            if (!isStep || messagesReceived == 2) {
                done(completion);
            }
        }
    }

    /** A host that has no secret for this subsystem sends no authentication message at all. */
    void close() {
        Connection connection = exchange.connection();
        if (demand != null
                && messagesSent == 0
                && exchange.outstanding(exchange.initiator()) == 0
                && connection.ending != null
                && !connection.mayLack(exchange.initiator(), demand.firstFrame)) {
            failed(
                    demand.from,
                    List.of(demand.firstFrame, connection.ending.at().frame()),
                    "the controller requires in-band authentication, and the host never began it");
        }
    }

    private void done(Operation completion) {
        demand = null;
        exchange.log()
                .note(
                        queue.id() == 0 ? SessionLog.Sign.CONTROL_LOGIN : SessionLog.Sign.LOGIN,
                        completion.from,
                        completion.dataEnd(),
                        queue.id() == 0 ? "connected its admin queue" : "connected an I/O queue");
    }

    private void failed(Side by, List<Long> frames, String detail) {
        demand = null;
        exchange.report(new Anomaly(Anomaly.Kind.LOGIN_FAILED, by, frames, detail, 0));
    }
}
