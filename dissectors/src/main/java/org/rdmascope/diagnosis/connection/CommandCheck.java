package org.rdmascope.diagnosis.connection;

import org.rdmascope.analysis.Noticed;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Ending;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.model.rule.Need;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;

/** Upper-protocol commands that failed, never completed or had to wait. */
public final class CommandCheck implements Check {
    /** Where the capture just ends, a command is overdue only after this long. */
    private static final long OVERDUE_NANOS = 10_000_000_000L;

    private final Findings findings;
    private final CaptureFacts capture;

    public CommandCheck(Findings findings, CaptureFacts capture) {
        this.findings = findings;
        this.capture = capture;
    }

    @Override
    public void watch(Bus events) {
        events.on(Command.class, this::command).on(Noticed.class, event -> {
            switch (event.anomaly().kind()) {
                case UNMATCHED_COMPLETION -> unmatched(event.connection(), event.anomaly());
                case CREDIT_STALL, AT_CREDIT_LIMIT -> creditStall(event.connection(), event.anomaly());
                default -> {}
            }
        });
    }

    private void command(Command command) {
        Connection connection = command.connection;
        Moment completed = command.completed;
        if (completed != null) {
            CommandStatus status = command.status;
            if (status != null && status.failed()) {
                findings.raise(new Claim(
                                CommandRule.COMMAND_FAILED,
                                Severity.INFO,
                                Sentence.of("{summary}")
                                        .text(Phrases.host(connection, command.from.peer()) + " answered "
                                                + command.name + " with " + status.name()))
                        .on(connection)
                        .frames(command.sent.frame(), completed.frame()));
            }
            return;
        }
        Ending ending = connection.ending;
        boolean ended = ending != null || connection.state == ConnectionState.FAILED;
        long waited = (ended ? connection.lastTime : capture.now) - command.sent.time();
        if (command.mayStayOpen || command.aborted || (!ended && waited < OVERDUE_NANOS)) {
            return;
        }
        boolean dataMoved = command.dataEnd != null && command.bytesMoved() >= command.length;
        boolean doubtful = command.transferFellSilent && connection.state != ConnectionState.FAILED;
        String state = doubtful
                ? " had no completion, but its transfer stops with no retry, so the capture may lack the rest"
                : dataMoved
                        ? " moved its data, but its completion never came"
                        : ended ? " was still open when the connection ended" : " had no completion";
        findings.raise(new Claim(
                        CommandRule.COMMAND_INCOMPLETE,
                        doubtful ? Severity.INFO : Severity.WARNING,
                        Sentence.of("{summary}")
                                .text(command.name + " from " + Phrases.host(connection, command.from) + state
                                        + ", after " + Words.duration(waited)))
                .on(connection)
                .variant(state)
                .frames(
                        command.sent.frame(),
                        command.dataEnd == null ? 0 : command.dataEnd.frame(),
                        ending == null ? 0 : ending.at().frame())
                .ifChecked());
    }

    private void unmatched(Connection connection, Anomaly anomaly) {
        findings.raise(new Claim(
                        CommandRule.COMPLETION_UNMATCHED,
                        Severity.WARNING,
                        Sentence.of("{summary}")
                                .text(Phrases.host(connection, anomaly.by()) + " sent a completion with "
                                        + anomaly.detail() + " that matches no open command"))
                .on(connection)
                .frames(anomaly.frames())
                .ifChecked(Need.SETUP));
    }

    /** Running at the credit limit is how a full queue looks; only a long wait is a stall to warn of. */
    private void creditStall(Connection connection, Anomaly anomaly) {
        findings.raise(new Claim(
                        CommandRule.CREDIT_STALL,
                        anomaly.kind() == Anomaly.Kind.CREDIT_STALL ? Severity.WARNING : Severity.INFO,
                        Sentence.of("{summary}")
                                .text(Phrases.host(connection, anomaly.by()) + " ran out of credits: "
                                        + anomaly.detail()))
                .on(connection)
                .variant(anomaly.by().name())
                .frames(anomaly.frames())
                .cost(new Cost(anomaly.nanos(), 0, 0))
                .ifChecked());
    }
}
