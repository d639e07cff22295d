package org.rdmascope.diagnosis.storage;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Explanation;
import org.rdmascope.diagnosis.Explanation.Fit;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.diagnosis.delivery.BlockageCause;
import org.rdmascope.model.Address;
import org.rdmascope.model.CommandOutcome;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Cost;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Severity;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;

/** What became of a command that waited, and whether the capture may only make it seem so. */
public final class WaitCause {
    public static final List<Explanation<Wait>> ALL = List.of(
            WaitCause::undelivered,
            WaitCause::aborted,
            WaitCause::completionMissed,
            WaitCause::restUnrecorded,
            WaitCause::firstLargeTransfer,
            WaitCause::mispaired,
            WaitCause::clockStepped);

    private WaitCause() {}

    /** All that is known is how long it waited, and where. */
    static Claim ifNoneFits(Wait wait) {
        Command command = wait.command();
        if (command.completed != null) {
            Claim claim = wait.claim(CommandRule.COMMAND_STALLED, took(wait).and(wait.where()), "");
            return command.split == null ? claim.likely() : claim;
        }
        boolean dataMoved =
                command.dataEnd != null && wait.connection().failure == null && command.bytesMoved() >= command.length;
        String state = dataMoved
                ? " moved its data, but its completion never came"
                : command.outcome == CommandOutcome.CUT_OFF
                        ? " was still open when the connection ended"
                        : " had no completion";
        Sentence words = wait.subject()
                .and(state + ", after {wait}")
                .nanos(command.waited())
                .and(wait.where());
        if (dataMoved
                && command.asksForInvalidation
                && !command.peerInvalidates
                && wait.connection().isComplete()) {
            words = words.and(
                    "; it asks for remote invalidation, and the target has sent no Send with Invalidate, so it may be unable to");
        }
        return wait.claim(CommandRule.COMMAND_INCOMPLETE, words, state);
    }

    private static Sentence took(Wait wait) {
        Command command = wait.command();
        Sentence words = wait.subject().and(" took {wait}").nanos(command.waited());
        return command.usualNanos > 0 ? words.and(", where {usual} was usual").nanos(command.usualNanos) : words;
    }

    private static Claim lacksCompletion(Wait wait) {
        return wait.claim(
                        CommandRule.COMMAND_INCOMPLETE,
                        wait.subject()
                                .and(" has no completion after {wait}")
                                .nanos(wait.command().waited()),
                        "")
                .cost(Cost.NONE)
                .advice("Capture again, both directions, and with fewer drops.");
    }

    private static @Nullable Fit undelivered(Wait wait) {
        return wait.command().outcome == CommandOutcome.UNDELIVERED
                ? Fit.proven(wait.claim(
                        CommandRule.COMMAND_INCOMPLETE,
                        wait.subject().and(" was answered, but that answer or its data never reached it"),
                        "undelivered"))
                : null;
    }

    private static @Nullable Fit aborted(Wait wait) {
        Command command = wait.command();
        if (!command.wasAborted()) {
            return null;
        }
        Command request = command.abortRequest;
        CommandStatus status = command.status;
        Sentence words = wait.subject();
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
        return Fit.proven(
                wait.claim(CommandRule.COMMAND_ABORTED, words.and(wait.where()), request == null ? "" : request.name));
    }

    private static @Nullable Fit completionMissed(Wait wait) {
        Command command = wait.command();
        if (command.isSeenToWait()) {
            return null;
        }
        if (command.absence == Command.Absence.MISSED) {
            return Fit.proven(
                    new Settlement.Benign("commands whose completion the capture missed, and their sender got"));
        }
        if (!command.isStall(command.surelyOpenUntil - command.sent.time())) {
            return Fit.proven(lacksCompletion(wait).unless("the capture may have missed it"));
        }
        long least = command.surelyOpenUntil - command.sent.time();
        Sentence words = wait.subject()
                .and(" had no completion for at least {wait}; after that the capture may have missed it")
                .nanos(least);
        return Fit.proven(
                wait.claim(CommandRule.COMMAND_STALLED, words, "at least").cost(new Cost(least, 0, 0)));
    }

    /** A connection's last packets leave no hole behind if the capture drops them. Its neighbours show that it dropped some then. */
    private static @Nullable Fit restUnrecorded(Wait wait) {
        Command command = wait.command();
        Connection connection = wait.connection();
        TimeSpan soonAfter = new TimeSpan(connection.lastTime, connection.lastTime + 3 * Command.STALL_NANOS);
        boolean othersLackPackets = command.outcome == CommandOutcome.OPEN
                && connection.setup != Setup.INFERRED
                && wait.all().stream()
                        .filter(ends -> ends.connection() != connection)
                        .anyMatch(ends -> (ends.connection().missing > 1
                                        && (ends.from().holes().anyDuring(soonAfter)
                                                || ends.to().holes().anyDuring(soonAfter)))
                                || (ends.connection().setup == Setup.INFERRED
                                        && soonAfter.holds(
                                                ends.connection().start.time())));
        return command.completed == null
                        && (command.transferFellSilent || othersLackPackets)
                        && connection.state != ConnectionState.FAILED
                ? Fit.specific(lacksCompletion(wait)
                        .unless("its connection falls silent with no retry, so the capture may lack the rest"))
                : null;
    }

    /** Its data never appears, and would have been the first large packets from its target. */
    private static @Nullable Fit firstLargeTransfer(Wait wait) {
        Command command = wait.command();
        Connection connection = wait.connection();
        SetupMessage.CmRequest terms = connection.cmTerms();
        if (command.completed != null
                || command.bytesMoved() > 0
                || terms == null
                || connection.failure != null
                || connection.lastTime - command.sent.time() < Command.STALL_NANOS
                || connection.mayLack(command.from.peer(), command.sent.frame())
                || command.buffers.stream().noneMatch(buffer -> buffer.allows(OperationKind.WRITE))) {
            return null;
        }
        long size = Math.min(command.length, terms.mtu());
        int passed = wait.all().stream()
                .mapToInt(ends -> ends.from().largestSent)
                .max()
                .orElse(0);
        if (!connection.transport.mayExceedMtu(size) || connection.transport.mayExceedMtu(passed)) {
            return null;
        }
        Address target = connection.end(command.from.peer()).address;
        Address initiator = connection.end(command.from).address;
        Sentence words = Sentence.of(
                        "the data of {command}, the first to need packets of {failed} from {target} to {initiator}, never appears, while packets of up to {passed} pass: the target's link or one before the capture point may have a smaller MTU")
                .text(command.name)
                .count(size, "byte")
                .host(target)
                .host(initiator)
                .count(passed, "byte");
        return Fit.specific(new Settlement.CauseAndEffect(
                new Claim(BlockageCause.PATH_MTU, Severity.WARNING, words)
                        .alsoOnOthers()
                        .variant(target + " " + initiator)
                        .likely(),
                ifNoneFits(wait)));
    }

    private static @Nullable Fit mispaired(Wait wait) {
        Command command = wait.command();
        Connection connection = wait.connection();
        TimeSpan open = TimeSpan.between(command.sent.time(), command.ended.time());
        // It takes a missed completion, and then a missed command with the same tag.
        boolean mayBe = connection.isDisorderedSince(command.sent.frame())
                || (connection.active.holes().maySendDuring(open)
                        && connection.passive.holes().maySendDuring(open));
        return command.completed != null && mayBe
                ? Fit.specific(wait.claim(CommandRule.COMMAND_STALLED, took(wait), "")
                        .unless("the capture has gaps or disorder there, so the completion may be a later command's"))
                : null;
    }

    private static @Nullable Fit clockStepped(Wait wait) {
        LatencySplit.Wait part = wait.mainPart();
        return wait.command().completed != null
                        && wait.command().waitedInSilence
                        && part != null
                        && part.party() == LatencySplit.Party.NETWORK
                ? Fit.specific(wait.claim(CommandRule.COMMAND_STALLED, took(wait), "")
                        .unless("no sender's time-out ended in that silence, so the capture's clock may have stepped"))
                : null;
    }
}
