package org.rdmascope.diagnosis.connection;

import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Noticed;
import org.rdmascope.analysis.commands.Housekeeping;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.model.rule.Need;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.Limit;
import org.rdmascope.protocol.spi.Violation;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;

/** Upper-protocol commands that failed, or broke their protocol's rules. {@link WaitCheck} has those that waited. */
public final class CommandCheck implements Check {
    private final Findings findings;

    public CommandCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        new WaitCheck(findings).watch(events);
        events.on(Command.class, this::command)
                .on(Housekeeping.class, event -> command(event.request()))
                .on(Violation.class, this::violation)
                .on(Noticed.class, event -> {
                    if (event.anomaly().kind() == Anomaly.Kind.UNMATCHED_COMPLETION) {
                        unmatched(event.connection(), event.anomaly());
                    }
                });
    }

    /** The same command and status from one target and unit are one finding, on however many connections. */
    private void command(Command command) {
        CommandStatus status = command.status;
        Severity severity = status == null ? null : severity(command.purpose, status.kind());
        if (status == null || severity == null) {
            return;
        }
        Address target = command.connection.end(command.from.peer()).address;
        findings.raise(new Claim(
                        CommandRule.COMMAND_FAILED,
                        severity,
                        Sentence.of("{target} answered {} with {status}")
                                .host(target)
                                .clause(command.described())
                                .text(status.words()))
                .on(command.connection)
                .alsoOnOthers()
                .variant(target + " " + command.unit + " " + command.name + " " + status.name())
                .frames(command.sent.frame(), command.ended.frame())
                .seenAs(
                        severity == Severity.ERROR && command.purpose.movesData()
                                ? (command.purpose == CommandPurpose.READ ? "a read that fails" : "a write that fails")
                                        + ", unless a retry succeeds"
                                : null));
    }

    /** Null for what is no failure, and for what another rule tells: refused logins and aborts. */
    private static @Nullable Severity severity(CommandPurpose purpose, CommandStatus.Kind kind) {
        if (purpose == CommandPurpose.LOGIN) {
            return null;
        }
        return switch (kind) {
            case OK, NOT_CAPTURED, ABORTED -> null;
            case ROUTINE, BUSY, ATTENTION, PATH, STATE_LOST -> Severity.INFO;
            case REFUSED -> purpose.movesData() ? Severity.ERROR : Severity.INFO;
            case GONE -> purpose.movesData() ? Severity.ERROR : Severity.WARNING;
            case FAULT ->
                purpose.movesData() || purpose == CommandPurpose.MODIFY || purpose == CommandPurpose.FLUSH
                        ? Severity.ERROR
                        : Severity.WARNING;
        };
    }

    private void violation(Violation violation) {
        Operation message = violation.message();
        Address sender = message.connection.end(message.from).address;
        if (violation instanceof Violation.TooLong tooLong) {
            Limit limit = tooLong.limit();
            boolean refused = message.status == Status.FAILED;
            Sentence words = Sentence.of(
                            "{sender} sent a {message} of {length}, and {limit_name} allows {limit} (frame {limit_frame})")
                    .host(sender)
                    .text(tooLong.what())
                    .count(tooLong.bytes(), "byte")
                    .text(limit.name())
                    .count(limit.bytes(), "byte")
                    .frame(limit.frame());
            findings.raise(new Claim(
                            CommandRule.LENGTH_EXCEEDED,
                            refused ? Severity.ERROR : Severity.WARNING,
                            refused ? words.and("; its receiver refused it") : words)
                    .on(message.connection)
                    .alsoOnOthers()
                    .variant(sender + " " + tooLong.what() + " " + limit.name())
                    .frames(limit.frame(), message.firstFrame, message.dataEndFrame));
        } else if (violation instanceof Violation.WrongQueue wrong) {
            findings.raise(new Claim(
                            CommandRule.COMPLETION_WRONG_QUEUE,
                            Severity.WARNING,
                            Sentence.of("{sender} sent a completion on queue {queue} that names queue {named}")
                                    .host(sender)
                                    .number(wrong.queue())
                                    .number(wrong.named()))
                    .on(message.connection)
                    .alsoOnOthers()
                    .variant(sender.toString())
                    .frames(message.dataEndFrame));
        }
    }

    private void unmatched(Connection connection, Anomaly anomaly) {
        findings.raise(new Claim(
                        CommandRule.COMPLETION_UNMATCHED,
                        Severity.WARNING,
                        Sentence.of("{sender} sent a completion with {detail} that matches no open command")
                                .host(connection.end(anomaly.by()).address)
                                .text(anomaly.detail()))
                .on(connection)
                .frames(anomaly.frames())
                .ifChecked(Need.SETUP));
    }
}
