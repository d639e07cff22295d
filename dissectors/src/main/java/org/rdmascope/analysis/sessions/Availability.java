package org.rdmascope.analysis.sessions;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.SessionEvent.Kind;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;

/** Follows whether a session's target serves I/O while its connections are up. */
final class Availability {
    private final Peers peers;
    private final History history;
    private @Nullable Blockage path;
    private @Nullable Blockage busy;

    Availability(Peers peers, History history) {
        this.peers = peers;
        this.history = history;
    }

    boolean isPathDown() {
        return path != null;
    }

    void pathDown(Connection connection, Moment at, Sentence words) {
        history.add(Kind.PATH, at, connection, words);
        if (path == null) {
            path = new Blockage(connection, at, words, null);
        }
    }

    void pathUp(Connection connection, Moment at, Sentence words) {
        if (path != null) {
            history.add(Kind.PATH, at, connection, words);
            endPath(path, at, true);
        }
    }

    void answered(Command command, CommandStatus status) {
        if (busy != null && busy.isForgottenBy(command)) {
            endBusy(busy, busy.last(), false);
        }
        if (status.kind() == CommandStatus.Kind.BUSY) {
            busy = busy != null ? busy : turnedAway(command, status);
            busy.refused(command);
        } else if (status.kind() == CommandStatus.Kind.PATH && command.purpose.movesData()) {
            if (path == null) {
                path = turnedAway(command, status);
                history.add(Kind.PATH, command.ended, command.connection, answer(command, status));
            }
            path.refused(command);
        } else if (status.succeeded()) {
            if (busy != null && isOver(busy, command)) {
                endBusy(busy, command.sent, true);
            }
            if (path != null && isOver(path, command)) {
                endPath(path, command.sent, true);
            }
        }
    }

    private static boolean isOver(Blockage blockage, Command success) {
        boolean isOver = blockage.isEndedBy(success);
        blockage.isPartial |= !isOver
                && success.purpose.movesData()
                && success.sent.time() - blockage.since.time() >= Command.STALL_NANOS;
        return isOver;
    }

    private Blockage turnedAway(Command command, CommandStatus status) {
        return new Blockage(command.connection, command.ended, answer(command, status), command);
    }

    private Sentence answer(Command command, CommandStatus status) {
        return Sentence.of("{target} answered {} with {status}")
                .host(peers.target)
                .clause(command.described())
                .text(status.words());
    }

    private void endPath(Blockage blockage, Moment end, boolean isOver) {
        path = null;
        report(Trouble.Kind.PATH_INACCESSIBLE, blockage, end, isOver);
    }

    private void endBusy(Blockage blockage, Moment end, boolean isOver) {
        busy = null;
        if (blockage.heldWorkUp(end)) {
            history.add(Kind.BUSY, blockage.since, blockage.connection, blockage.words(end, isOver));
            report(Trouble.Kind.BUSY, blockage, end, isOver);
        }
    }

    private void report(Trouble.Kind kind, Blockage blockage, Moment end, boolean isOver) {
        long nanos = end.time() - blockage.since.time();
        if (!blockage.isPartial) {
            history.outage(blockage.since.time(), end.time());
        }
        if (isOver && !blockage.isPartial) {
            history.add(
                    Kind.RESUMED,
                    end,
                    null,
                    Sentence.of("I/O was possible again after {outage}").nanos(nanos));
        }
        Command first = blockage.first;
        String variant = first == null || first.status == null ? "" : first.status.name();
        peers.events.publish(new Trouble(
                kind,
                blockage.connection,
                peers.target,
                variant,
                blockage.words(end, isOver),
                List.of(blockage.since.frame(), end.frame()),
                nanos));
    }

    /** What the target announced holds until it says otherwise. A refusal shows only its own time. */
    void finish(long now) {
        if (busy != null) {
            endBusy(busy, busy.last(), false);
        }
        if (path != null) {
            endPath(
                    path,
                    path.first == null
                            ? new Moment(
                                    path.last().frame(),
                                    Math.max(now, path.last().time()))
                            : path.last(),
                    false);
        }
    }
}
