package org.rdmascope.analysis.sessions;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;

/** A session that is established again and again, each time after an answer that would be routine if it came once. */
final class ReconnectLoop {
    private static final int FEWEST_TURNS = 3;

    /** Initiators back off for up to 15 s between tries. */
    private static final long LONGEST_TURN = 20_000_000_000L;

    private final Peers peers;

    /** The last command that was answered, if it failed. */
    private @Nullable Command failed;

    /** The first of the like failures that were each followed by a reconnect. */
    private @Nullable Command first;

    private FrameCount turns = FrameCount.NONE;

    ReconnectLoop(Peers peers) {
        this.peers = peers;
    }

    boolean isRunning() {
        return turns.count() >= FEWEST_TURNS;
    }

    void answered(Command command, CommandStatus status) {
        failed = status.succeeded() || command.purpose == CommandPurpose.LOGIN ? null : command;
        if (first != null && status.succeeded() && (command.purpose.movesData() || command.name.equals(first.name))) {
            end();
        }
    }

    void reconnected(Connection connection, Moment at) {
        Command cause = failed;
        failed = null;
        if (cause == null
                || first == null
                || at.time() - turns.lastTime() > LONGEST_TURN
                || !status(cause).name().equals(status(first).name())) {
            end();
            first = cause;
        }
        if (cause != null && connection.start.time() - cause.ended.time() <= LONGEST_TURN) {
            turns = turns.and(at);
        }
    }

    private static CommandStatus status(Command answered) {
        return Objects.requireNonNull(answered.status);
    }

    void end() {
        troubles().forEach(peers.reviews::publish);
        first = null;
        turns = FrameCount.NONE;
    }

    List<Trouble> troubles() {
        Command cause = first;
        if (cause == null || !isRunning()) {
            return List.of();
        }
        TimeSpan span = TimeSpan.between(cause.sent.time(), turns.lastTime());
        Sentence words = Sentence.of(
                        "{initiator} reconnected {reconnects} in {duration}, each time after {target} had answered a command with {status}, first {}")
                .host(peers.initiator)
                .count(turns.count(), "time")
                .nanos(span.nanos())
                .host(peers.target)
                .text(status(cause).words())
                .clause(cause.described());
        return List.of(new Trouble(
                Trouble.Kind.LOOPING,
                cause.connection,
                peers.target,
                status(cause).name(),
                words,
                List.of(cause.sent.frame(), cause.ended.frame(), turns.first(), turns.last()),
                span,
                span.nanos()));
    }
}
