package org.rdmascope.diagnosis.storage;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Noticed;
import org.rdmascope.analysis.commands.Housekeeping;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.diagnosis.contrast.Trial;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.model.rule.Symptom;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.Limit;
import org.rdmascope.protocol.spi.Violation;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Holes;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Review;

/** Upper-protocol commands that failed, or broke their protocol's rules. {@link WaitCheck} has those that waited. */
public final class CommandCheck implements Check {
    /** No initiator waits longer than this for a command. */
    private static final long LONGEST_COMMAND = TimeUnit.MINUTES.toNanos(10);

    /** Reads past a unit's end that came close together. */
    private static final class Run {
        int reads;
        int unsettled;
    }

    private final Map<HostPair, Run> pastTheEnd = new HashMap<>();
    private final Ledger ledger;

    public CommandCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {

        events.on(Command.class, this::command)
                .on(Housekeeping.class, event -> command(event.request()))
                .on(Violation.TooLong.class, this::tooLong)
                .on(Violation.WrongQueue.class, this::wrongQueue)
                .on(Noticed.class, event -> {
                    if (event.anomaly().kind() == Anomaly.Kind.UNMATCHED_COMPLETION) {
                        unmatched(event.connection(), event.anomaly());
                    }
                });
    }

    private void command(Command command) {
        CommandStatus status = command.status;
        Severity severity = status == null ? null : severity(command.purpose, status.kind());
        if (status == null || severity == null) {
            return;
        }
        Observation observed = Observation.during(command.sent.time(), command.ended.time())
                .on(command.connection)
                .frames(command.sent.frame(), command.ended.frame());
        if (status.kind() != CommandStatus.Kind.PAST_THE_END || ledger.isReviewing()) {
            ledger.settle(observed, claim(command, status, severity));
            return;
        }
        HostPair hosts = HostPair.of(command.connection.active.address, command.connection.passive.address);
        Run run = pastTheEnd.computeIfAbsent(hosts, unused -> new Run());
        run.reads++;
        run.unsettled++;
        ledger.settleAfter(Review.INTERVAL_NANOS, observed, () -> {
            if (--run.unsettled == 0) {
                pastTheEnd.remove(hosts);
            }
            return claim(command, status, run.reads > 1 ? Severity.ERROR : severity);
        });
    }

    /** The same command and status from one target and unit are one finding, on however many connections. */
    private static Claim claim(Command command, CommandStatus status, Severity severity) {
        Address target = command.connection.end(command.from.peer()).address;
        Sentence words = Sentence.of("{target} answered {} with {status}")
                .host(target)
                .clause(command.described())
                .text(status.words());
        Claim claim = new Claim(CommandRule.COMMAND_FAILED, severity, words);
        if (command.breaksRule) {
            claim.is(Symptom.REFUSED_COMMAND);
        }
        // A refusal is how programs probe, unless it singles somebody out.
        return (severity != Severity.INFO || (status.kind() == CommandStatus.Kind.REFUSED && command.user != null)
                        ? claim.of(Trial.of(command))
                        : claim)
                .alsoOnOthers()
                .variant(target + " " + command.unit + " " + command.name + " " + status.name())
                .seenAs(
                        severity == Severity.ERROR && command.purpose.movesData()
                                ? (command.purpose == CommandPurpose.READ ? "a read that fails" : "a write that fails")
                                        + ", unless a retry succeeds"
                                : null);
    }

    /** Null for what is no failure, and for what another rule tells: refused logins and aborts. */
    private static @Nullable Severity severity(CommandPurpose purpose, CommandStatus.Kind kind) {
        if (purpose == CommandPurpose.LOGIN) {
            return null;
        }
        return switch (kind) {
            case OK, NOT_CAPTURED, ABORTED -> null;
            case ROUTINE, PAST_THE_END, BUSY, ATTENTION, PATH, STATE_LOST -> Severity.INFO;
            case REFUSED -> purpose.movesData() ? Severity.ERROR : Severity.INFO;
            case GONE -> purpose.movesData() ? Severity.ERROR : Severity.WARNING;
            case FAULT ->
                purpose.movesData() || purpose == CommandPurpose.MODIFY || purpose == CommandPurpose.FLUSH
                        ? Severity.ERROR
                        : Severity.WARNING;
        };
    }

    private void tooLong(Violation.TooLong tooLong) {
        Operation message = tooLong.message();
        Address sender = message.connection.end(message.from).address;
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
        ledger.settle(
                observed(message).frames(limit.frame(), message.firstFrame, message.dataEndFrame),
                new Claim(
                                CommandRule.LENGTH_EXCEEDED,
                                refused ? Severity.ERROR : Severity.WARNING,
                                refused ? words.and("; its receiver refused it") : words)
                        .breaks(Breach.LENGTH_EXCEEDED, sender)
                        .alsoOnOthers()
                        .variant(sender + " " + tooLong.what() + " " + limit.name()));
    }

    private void wrongQueue(Violation.WrongQueue wrong) {
        Operation message = wrong.message();
        Address sender = message.connection.end(message.from).address;
        Sentence words = Sentence.of("{sender} sent a completion on queue {queue} that names queue {named}")
                .host(sender)
                .number(wrong.queue())
                .number(wrong.named());
        ledger.settle(
                observed(message).frames(message.dataEndFrame),
                new Claim(CommandRule.COMPLETION_WRONG_QUEUE, Severity.WARNING, words)
                        .alsoOnOthers()
                        .variant(sender.toString()));
    }

    private static Observation observed(Operation message) {
        return Observation.during(message.firstTime, message.dataEndTime).on(message.connection);
    }

    private void unmatched(Connection connection, Anomaly anomaly) {
        long time = connection.lastTime;
        Sentence words = Sentence.of("{sender} sent a completion with {detail} that matches no open command")
                .host(connection.end(anomaly.by()).address)
                .text(anomaly.detail());
        ledger.settleAfter(
                Holes.SHOW_WITHIN,
                Observation.during(TimeSpan.at(time)).on(connection).frames(anomaly.frames()),
                () -> connection.active.offer == null
                                || connection.passive.offer == null
                                || connection.end(anomaly.by().peer()).holes().wasCutSince(0)
                                || !connection.isWholeDuring(new TimeSpan(time - LONGEST_COMMAND, time))
                        ? new Settlement.Benign("completions of commands that the capture missed")
                        : new Claim(CommandRule.COMPLETION_UNMATCHED, Severity.WARNING, words));
    }
}
