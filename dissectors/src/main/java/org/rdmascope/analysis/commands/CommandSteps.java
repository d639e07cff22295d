package org.rdmascope.analysis.commands;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.keys.KeyTracker;
import org.rdmascope.model.CommandStep;
import org.rdmascope.model.CommandStep.Kind;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Side;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Operation;

/** Lays out one command's chain: what its messages show, and the registrations and invalidations that they imply. */
final class CommandSteps {
    private CommandSteps() {}

    static List<CommandStep> of(Trail trail) {
        Command command = trail.command;
        List<CommandStep> steps = new ArrayList<>();
        for (long key : trail.freshKeys) {
            steps.add(CommandStep.inferred(Kind.REGISTER, command.from, key, "its owner advertised it", command.sent));
        }
        steps.add(message(Kind.COMMAND, trail.send));
        for (Buffer buffer : command.buffers) {
            steps.add(CommandStep.at(
                    Kind.ADVERTISE, command.from, command.sent, buffer.key(), buffer.address(), buffer.length()));
        }
        for (Trail.Piece piece : trail.pieces) {
            sink(piece, steps);
            steps.add(piece(piece, command.from));
        }
        Command abort = command.abortRequest;
        if (abort != null) {
            steps.add(CommandStep.at(Kind.ABORT, command.from, abort.sent, null, null, 0));
        }
        if (trail.completion != null) {
            completion(trail, trail.completion, steps);
        }
        return Collections.unmodifiableList(steps);
    }

    private static void sink(Trail.Piece piece, List<CommandStep> steps) {
        KeyTracker.Sink sink = piece.sink;
        if (sink == null) {
            return;
        }
        Operation read = piece.message;
        String reason = "the sink of a READ must be registered";
        if (sink.previousKey() != Operation.NONE) {
            steps.add(CommandStep.inferred(
                    Kind.INVALIDATE, read.from, sink.previousKey(), "its index came back with a new tag", first(read)));
            reason = "a known index has a new tag, as after a fast registration";
        }
        steps.add(CommandStep.inferred(Kind.REGISTER, read.from, read.sinkKey(), reason, first(read)));
    }

    private static void completion(Trail trail, Operation completion, List<CommandStep> steps) {
        Command command = trail.command;
        Moment at = last(completion);
        steps.add(message(Kind.COMPLETION, completion));
        if (completion.invalidates != Operation.NONE && command.advertises(completion.invalidates)) {
            steps.add(CommandStep.at(Kind.INVALIDATE, completion.from, at, completion.invalidates, null, 0));
        }
        for (long key : trail.freshKeys) {
            if (key != completion.invalidates) {
                steps.add(CommandStep.inferred(
                        Kind.INVALIDATE,
                        command.from,
                        key,
                        "no Send with Invalidate named it, which leaves that to the owner",
                        at));
            }
        }
    }

    private static CommandStep message(Kind kind, Operation send) {
        return new CommandStep(
                kind,
                send.from,
                null,
                first(send),
                last(send),
                null,
                null,
                null,
                Math.max(0, send.length),
                1,
                acknowledged(send),
                send.status == Status.FAILED);
    }

    private static CommandStep piece(Trail.Piece piece, Side sender) {
        Operation message = piece.message;
        Kind kind = message.kind == OperationKind.SEND
                ? (message.from == sender ? Kind.DATA : Kind.COMPLETION)
                : message.kind == OperationKind.WRITE ? Kind.WRITE : Kind.READ;
        return new CommandStep(
                kind,
                message.from,
                null,
                first(message),
                last(piece.last),
                Operation.known(message.key),
                message.key == Operation.NONE ? null : message.address,
                Operation.known(message.sinkKey()),
                Math.max(0, message.length) + piece.moreBytes,
                piece.count,
                acknowledged(piece.last),
                piece.last.status == Status.FAILED);
    }

    private static Moment first(Operation message) {
        return new Moment(message.firstFrame, message.firstTime);
    }

    private static Moment last(Operation message) {
        return new Moment(message.dataEndFrame, message.dataEndTime);
    }

    private static @Nullable Moment acknowledged(Operation message) {
        return message.responseFrame == 0 || message.kind.needsResponse()
                ? null
                : new Moment(message.responseFrame, message.responseTime);
    }
}
