package org.rdmascope.diagnosis.connection;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Noticed;
import org.rdmascope.analysis.commands.Housekeeping;
import org.rdmascope.analysis.sessions.Interruption;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CommandOutcome;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Cost;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.model.rule.Need;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.model.rule.SessionRule;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;

/** Commands that stalled, were aborted or never completed, with where they waited; and waits for credits. */
final class WaitCheck implements Check {
    private final Findings findings;

    WaitCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        events.on(Command.class, this::command)
                .on(Housekeeping.class, event -> command(event.request()))
                .on(Noticed.class, event -> {
                    Anomaly.Kind kind = event.anomaly().kind();
                    if (kind == Anomaly.Kind.CREDIT_STALL || kind == Anomaly.Kind.AT_CREDIT_LIMIT) {
                        creditStall(event.connection(), event.anomaly());
                    }
                });
    }

    private void command(Command command) {
        if (!command.isDue()) {
            return;
        }
        CommandStatus status = command.status;
        if (command.outcome == CommandOutcome.UNDELIVERED) {
            undelivered(command);
        } else if (command.abortRequest != null || (status != null && status.kind() == CommandStatus.Kind.ABORTED)) {
            aborted(command);
        } else if (command.completed == null) {
            incomplete(command);
        } else if (command.hasStalled() && command.purpose != CommandPurpose.MANAGEMENT) {
            stalled(command);
        }
    }

    private void stalled(Command command) {
        Sentence words = subject(command).and(" took {wait}").nanos(command.waited());
        if (command.usualNanos > 0) {
            words = words.and(", where {usual} was usual").nanos(command.usualNanos);
        }
        LatencySplit.Wait wait = mainWait(command);
        String doubt = command.mayBeMispaired
                ? "; but the capture has gaps or disorder there, so the completion may be a later command's"
                : command.waitedInSilence && wait != null && wait.party() == LatencySplit.Party.NETWORK
                        ? "; but no sender's time-out ended in that silence, so the capture's clock may have stepped"
                        : null;
        Claim claim = doubt == null
                ? claim(CommandRule.COMMAND_STALLED, Severity.WARNING, command, words.and(where(command)), "")
                : claim(CommandRule.COMMAND_STALLED, Severity.INFO, command, words.and(doubt), doubt)
                        .likely();
        // Without acknowledgments, nothing would show that the capture missed a completion and then a command.
        findings.raise(command.split == null ? claim.likely().ifChecked(Need.UNBROKEN) : claim);
    }

    private void aborted(Command command) {
        Command request = command.abortRequest;
        CommandStatus status = command.status;
        Sentence words = subject(command);
        if (request == null) {
            words = words.and(" was aborted by the target after {wait}, with {status}")
                    .nanos(command.waited())
                    .text(Objects.requireNonNull(status).words());
        } else {
            words = words.and(
                            " had waited {wait} when its sender asked to abort it, with {request} (frame {request_frame})")
                    .nanos(request.sent.time() - command.sent.time())
                    .text(request.name)
                    .frame(request.sent.frame());
            if (status != null && status.kind() != CommandStatus.Kind.ABORTED) {
                words = words.and(", and then completed with {status}").text(status.words());
            }
        }
        findings.raise(claim(
                CommandRule.COMMAND_ABORTED,
                Severity.WARNING,
                command,
                words.and(where(command)),
                request == null ? "" : request.name));
    }

    private void undelivered(Command command) {
        Sentence words = subject(command).and(" was answered, but that answer or its data never reached it");
        findings.raise(claim(CommandRule.COMMAND_INCOMPLETE, Severity.WARNING, command, words, "undelivered"));
    }

    private void incomplete(Command command) {
        Connection connection = command.connection;
        boolean cutOff = command.outcome == CommandOutcome.CUT_OFF;
        // A ping or a logout is often on its way at a disconnect, and nobody waits for its answer.
        boolean isWork = !command.isHousekeeping()
                && command.purpose != CommandPurpose.KEEP_ALIVE
                && command.purpose != CommandPurpose.LOGOUT;
        if (!command.hasStalled() && !(cutOff && isWork && command.sent.frame() < command.ended.frame())) {
            return;
        }
        boolean dataMoved =
                command.dataEnd != null && connection.failure == null && command.bytesMoved() >= command.length;
        boolean mayBeUnrecorded = (command.transferFellSilent || command.endMayBeUnrecorded)
                && connection.state != ConnectionState.FAILED;
        String state = mayBeUnrecorded
                ? " had no completion, but its connection falls silent with no retry, so the capture may lack the rest"
                : dataMoved
                        ? " moved its data, but its completion never came"
                        : cutOff ? " was still open when the connection ended" : " had no completion";
        Sentence words = subject(command).and(state + ", after {wait}").nanos(command.waited());
        if (!mayBeUnrecorded) {
            words = words.and(where(command));
        }
        if (dataMoved && command.asksForInvalidation && !command.peerInvalidates && connection.isComplete()) {
            words = words.and(
                    "; it asks for remote invalidation, and the target has sent no Send with Invalidate, so it may be unable to");
        }
        Claim claim = claim(
                CommandRule.COMMAND_INCOMPLETE,
                mayBeUnrecorded ? Severity.INFO : Severity.WARNING,
                command,
                words,
                state);
        if (!command.hasStalled() && Interruption.wasEndedBy(connection, command.from.peer())) {
            claim.causedBy(SessionRule.TARGET_DISCONNECTED);
        }
        findings.raise(claim.ifChecked());
    }

    private static Sentence subject(Command command) {
        return command.described().and(" from {sender}").host(command.connection.end(command.from).address);
    }

    private static LatencySplit.@Nullable Wait mainWait(Command command) {
        return command.split == null || command.waited() < Command.STALL_NANOS ? null : command.split.mainWait();
    }

    /** Where it waited, and what still worked. */
    private static Sentence where(Command command) {
        LatencySplit.Wait wait = mainWait(command);
        if (wait == null) {
            return Sentence.EMPTY;
        }
        long nanos = Objects.requireNonNull(command.split).nanos(wait.party());
        Sentence words = wait.party() == LatencySplit.Party.NETWORK
                ? Sentence.of("; it waited {network_wait} on the network: {phase}")
                        .nanos(nanos)
                        .text(wait.reason().words())
                : Sentence.of("; it waited {host_wait} in the {party}, {phase}")
                        .nanos(nanos)
                        .text(Words.of(wait.party()))
                        .text(wait.reason().words());
        if (command.meanwhile.isEmpty()) {
            return words.and(
                    wait.party() == LatencySplit.Party.NETWORK
                            ? ""
                            : "; it had been acknowledged, and no other command was answered meanwhile");
        }
        String joint = "; meanwhile ";
        for (Command.Witness witness : command.meanwhile) {
            words = words.and(joint + "{answered} (frame {answered_frame})")
                    .text(witness.name())
                    .frame(witness.answered().frame());
            joint = " and ";
        }
        return words.and(command.meanwhile.size() == 1 ? " was still answered" : " were still answered");
    }

    private static Claim claim(Rule rule, Severity severity, Command command, Sentence words, String state) {
        LatencySplit.Wait wait = mainWait(command);
        Command abort = command.abortRequest;
        Claim claim = new Claim(rule, severity, words)
                .during(command.sent.time(), command.ended.time())
                .on(command.connection)
                .alsoOnOthers()
                .variant(command.connection.end(command.from.peer()).address + " " + command.name + " " + state + " "
                        + (wait == null ? "" : wait.party()))
                .frames(
                        command.sent.frame(),
                        command.dataEnd == null ? 0 : command.dataEnd.frame(),
                        abort == null ? 0 : abort.sent.frame(),
                        command.outcome == CommandOutcome.OPEN ? 0 : command.ended.frame())
                .cost(new Cost(wait == null ? 0 : command.waited(), 0, 0));
        // A wait in a host that had all it needed is not for loss at another time to explain.
        boolean inHost = wait != null
                && wait.party() != LatencySplit.Party.NETWORK
                && wait.reason() != LatencySplit.Reason.NOT_READY
                && command.completed != null;
        return wait == null ? claim : (inHost ? claim.uncaused() : claim).advice(advice(wait.party()));
    }

    private static String advice(LatencySplit.Party party) {
        return switch (party) {
            case TARGET ->
                "The target had all that it needed, so look at its disk or back end and at its log. Only a packet of its own that was lost before the capture point would look the same.";
            case NETWORK -> "Look at the path, and at the findings on loss or silence between these hosts.";
            case INITIATOR ->
                "Look for what held the initiator up: its load, a paused virtual machine, or receive buffers that it did not post.";
        };
    }

    /** Running at the credit limit is how a full queue looks; only a long wait is a stall to warn of. */
    private void creditStall(Connection connection, Anomaly anomaly) {
        findings.raise(new Claim(
                        CommandRule.CREDIT_STALL,
                        anomaly.kind() == Anomaly.Kind.CREDIT_STALL ? Severity.WARNING : Severity.INFO,
                        Sentence.of("{sender} ran out of credits: {detail}")
                                .host(connection.end(anomaly.by()).address)
                                .text(anomaly.detail()))
                .on(connection)
                .variant(anomaly.by().name())
                .frames(anomaly.frames())
                .cost(new Cost(anomaly.nanos(), 0, 0))
                .ifChecked());
    }
}
