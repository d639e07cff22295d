package org.rdmascope.analysis.sessions;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.SessionEvent.Reason;
import org.rdmascope.model.Side;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.SessionLog;
import org.rdmascope.transport.event.Connection;

/** A session's time without its connections: who hung up after what, the attempts to come back, and the likely reason. */
final class Interruption {
    /** File servers close a connection that has been idle for minutes. */
    private static final long IDLE = 60_000_000_000L;

    /** The shortest keep-alive time-out in common use. */
    private static final long USUAL_KEEP_ALIVE = 5_000_000_000L;

    /** A logout is followed by the hang-up within this. */
    private static final long LOGOUT_TO_HANG_UP = 5_000_000_000L;

    /** Something that a side said, as a clause. */
    record Remark(Moment at, String what) {}

    final Connection connection;
    final Moment at;
    private final Side initiator;
    private final Peers peers;

    /** Whether no end was seen, and a new login replaced the connections. */
    private final boolean replaced;

    /** What the session knew when it happened. */
    @Nullable
    Command lastCommand;

    /** Null where any command renews the target's timer. */
    @Nullable
    Moment timerRenewed;

    long keepAliveTimeout;
    long keepAliveInterval;
    boolean pathWasDown;
    boolean isDiscovery;

    @Nullable
    Remark logout;

    @Nullable
    Remark reset;

    /** What was learnt afterwards. */
    @Nullable
    Remark restart;

    @Nullable
    Moment reestablished;

    @Nullable
    Moment resumed;

    private @Nullable Command overdue;
    private @Nullable Attempt lastAttempt;
    private long attempts;
    private boolean listenerWasGone;

    Interruption(Peers peers, Membership member, Moment at, boolean replaced) {
        this.peers = peers;
        this.at = at;
        this.replaced = replaced;
        connection = member.connection;
        initiator = member.initiator;
    }

    /** Whether this side chose to hang up, as against a transport that had failed. */
    static boolean wasEndedBy(Connection connection, Side side) {
        return connection.ending != null && connection.ending.by() == side && transportFailure(connection) == null;
    }

    /** A reset with work open fails the connection too, but it is only an abrupt way to hang up. */
    private static @Nullable String transportFailure(Connection connection) {
        return connection.ending != null && connection.ending.abortedWork() ? null : connection.failure;
    }

    private boolean isByTarget() {
        return wasEndedBy(connection, initiator.peer());
    }

    /** A stall is known to have failed only some time after the hang-up that it led to. */
    private @Nullable String failure() {
        return transportFailure(connection);
    }

    void cutOff(@Nullable Command command) {
        if (command != null && (overdue == null || command.sent.frame() < overdue.sent.frame())) {
            overdue = command;
        }
    }

    void failed(Attempt attempt) {
        attempts++;
        lastAttempt = attempt;
        listenerWasGone |= attempt.kind() == Attempt.Kind.NO_LISTENER;
    }

    private long silence() {
        return lastCommand == null ? 0 : at.time() - lastCommand.sent.time();
    }

    private boolean keepAliveRanOut() {
        if (overdue != null && overdue.from != initiator) {
            return overdue.purpose == CommandPurpose.KEEP_ALIVE;
        }
        long timeout = keepAliveTimeout != SessionLog.UNKNOWN_TIMEOUT
                ? keepAliveTimeout
                : keepAliveInterval > 0 ? Math.max(2 * keepAliveInterval, Command.STALL_NANOS) : USUAL_KEEP_ALIVE;
        // The target's timer starts when it has dealt with the last command, and is not exact.
        return (timeout > 0 && silence() >= timeout - timeout / 10 && !mayLackAfterLastCommand(initiator))
                || keepAlivesStopped();
    }

    private boolean mayLackAfterLastCommand(Side sender) {
        return connection.mayLack(sender, lastCommand == null ? 0 : lastCommand.sent.frame());
    }

    private long sinceKeepAlive() {
        return timerRenewed == null ? 0 : at.time() - timerRenewed.time();
    }

    /**
     * Other commands went on, and the hang-up fits a timer that they do not renew. SPDK looks at its timer once in each
     * period, so it takes up to two; a target that waited longer does count other commands.
     */
    private boolean keepAlivesStopped() {
        long slack = keepAliveTimeout / 10;
        return keepAliveTimeout > 0
                && silence() < keepAliveTimeout - slack
                && sinceKeepAlive() >= keepAliveTimeout - slack
                && sinceKeepAlive() <= 2 * keepAliveTimeout + slack;
    }

    Reason reason() {
        boolean cutOffWork = isByTarget()
                && lastCommand != null
                && lastCommand.isDue()
                && lastCommand.completed == null
                && !mayLackAfterLastCommand(initiator.peer());
        if (overdue == null && (logout != null || (isDiscovery && failure() == null && !cutOffWork))) {
            return Reason.ORDERLY;
        }
        if (restart != null) {
            return Reason.SERVER_RESTART;
        }
        if (failure() != null) {
            return Reason.TRANSPORT_FAILURE;
        }
        return isByTarget() ? targetsReason() : initiatorsReason();
    }

    private Reason targetsReason() {
        if (listenerWasGone) {
            boolean cameBack =
                    reestablished != null || (lastAttempt != null && lastAttempt.kind() == Attempt.Kind.REFUSED);
            return cameBack ? Reason.SERVER_RESTART : Reason.TARGET_GONE;
        }
        if (keepAliveRanOut()) {
            return Reason.KEEP_ALIVE_EXPIRY;
        }
        if (reestablished == null && lastAttempt != null && lastAttempt.kind() == Attempt.Kind.UNANSWERED) {
            return Reason.TARGET_GONE;
        }
        if (pathWasDown) {
            return Reason.PATH_INACCESSIBLE;
        }
        return overdue == null && attempts == 0 && silence() >= IDLE ? Reason.IDLE : Reason.UNKNOWN;
    }

    private Reason initiatorsReason() {
        if (overdue != null && overdue.from == initiator) {
            return Reason.COMMAND_TIMEOUT;
        }
        if (pathWasDown && reestablished != null) {
            return Reason.PATH_INACCESSIBLE;
        }
        return reset != null ? Reason.CONTROLLER_RESET : replaced ? Reason.UNKNOWN : Reason.ORDERLY;
    }

    boolean isHarmless() {
        return reason() == Reason.ORDERLY || reason() == Reason.IDLE;
    }

    /** Since when I/O was out: a command that is never answered begins the outage. */
    long outSince() {
        return overdue != null && overdue.from == initiator ? overdue.sent.time() : at.time();
    }

    /** An initiator that stops trying and has nothing waiting is not kept from any I/O. */
    long outUntil(long now) {
        Moment back = resumed != null ? resumed : reestablished;
        return back != null
                ? back.time()
                : attempts > 0 || overdue != null || isByTarget() || failure() != null ? now : at.time();
    }

    /** Who hung up, how soon after what, and why. */
    Sentence hangUp() {
        String failure = failure();
        Sentence words;
        if (replaced) {
            words = Sentence.of("the session of {initiator} fell silent, and its end is not in the capture")
                    .host(peers.initiator);
        } else if (failure != null) {
            words = Sentence.of("the connection of {initiator} to {target} failed ({failure})")
                    .host(peers.initiator)
                    .host(peers.target)
                    .text(failure);
        } else {
            words = isByTarget()
                    ? Sentence.of("the target {target} hung up on {initiator}")
                            .host(peers.target)
                            .host(peers.initiator)
                    : Sentence.of("the initiator {initiator} hung up on {target}")
                            .host(peers.initiator)
                            .host(peers.target);
        }
        return words.and(after()).and(why());
    }

    private Sentence after() {
        Command command = overdue != null ? overdue : lastCommand;
        if (command == null || (replaced && overdue == null) || (logout != null && overdue == null)) {
            return Sentence.EMPTY;
        }
        boolean answered = command.completed != null && command.completed.frame() < at.frame();
        return Sentence.of(" {after} after {} (frame {command_frame}){}")
                .nanos(at.time() - command.sent.time())
                .clause(command.described())
                .frame(command.sent.frame())
                .clause(Sentence.of(
                        answered || command.mayStayOpen
                                ? ", the initiator's last command"
                                : !command.connection.mayLack(command.from.peer(), command.sent.frame())
                                        ? ", which was not answered"
                                        : ", whose answer is not in the capture"));
    }

    private Sentence why() {
        return switch (reason()) {
            case ORDERLY -> Sentence.of(logout != null ? ", in order" : ", with no command overdue");
            case IDLE -> Sentence.of(", as servers do with an idle connection");
            case CONTROLLER_RESET -> Sentence.of("; it was resetting the controller");
            case COMMAND_TIMEOUT ->
                Sentence.of(
                        reestablished != null || attempts > 0
                                ? "; most likely that timed out, and it reset the session"
                                : "; most likely that timed out");
            case KEEP_ALIVE_EXPIRY ->
                keepAlivesStopped()
                        ? Sentence.of(
                                        "; no keep-alive had come for {silence}, so most likely its time-out of {timeout} expired, which other commands do not renew on every target")
                                .nanos(sinceKeepAlive())
                                .nanos(keepAliveTimeout)
                        : keepAliveTimeout > 0
                                ? Sentence.of("; most likely its keep-alive time-out of {timeout} expired")
                                        .nanos(keepAliveTimeout)
                                : Sentence.of("; most likely its keep-alive timer expired");
            case SERVER_RESTART ->
                restart != null
                        ? Sentence.of("; the server restarted: in frame {restart_frame} it {evidence}")
                                .frame(restart.at().frame())
                                .text(restart.what())
                        : Sentence.of("; nothing listened for a while, so most likely its service restarted");
            case PATH_INACCESSIBLE -> Sentence.of("; the path was inaccessible");
            case TARGET_GONE -> Sentence.of("; the target is gone");
            case TRANSPORT_FAILURE -> Sentence.EMPTY;
            case UNKNOWN -> Sentence.of("; the wire shows no reason");
        };
    }

    private Sentence story(long now) {
        Sentence words = hangUp();
        if (lastAttempt != null) {
            words = words.and(
                            lastAttempt.kind() == Attempt.Kind.UNANSWERED
                                    ? "; {attempts} to reconnect failed ({answer})"
                                    : attempts == 1
                                            ? "; {attempts} to reconnect was refused ({answer})"
                                            : "; {attempts} to reconnect were refused (the last: {answer})")
                    .count(attempts, "attempt")
                    .text(lastAttempt.answer());
        }
        return reestablished != null || resumed != null
                ? words.and("; I/O was out for {outage}").nanos(outUntil(now) - outSince())
                : words.and("; the session was not established again in the capture");
    }

    /** What the checks are to hear of. A proven restart is the cause of the hang-up, and so has its own. */
    List<Trouble> troubles(long now) {
        if (isHarmless()) {
            return List.of();
        }
        Reason reason = reason();
        Trouble.Kind kind;
        if (failure() != null) {
            kind = Trouble.Kind.TRANSPORT_FAILED;
        } else if (isByTarget()) {
            kind = reason == Reason.KEEP_ALIVE_EXPIRY
                    ? Trouble.Kind.KEEP_ALIVE_EXPIRED
                    : reestablished == null && attempts > 0 ? Trouble.Kind.TARGET_GONE : Trouble.Kind.TARGET_HUNG_UP;
        } else {
            kind = overdue != null ? Trouble.Kind.TIMED_OUT : Trouble.Kind.RESET;
        }
        if (kind == Trouble.Kind.TARGET_HUNG_UP
                && reason == Reason.UNKNOWN
                && reestablished == null
                && !connection.isWholeDuring(TimeSpan.between(at.time() - LOGOUT_TO_HANG_UP, connection.lastTime))) {
            return List.of(trouble(
                    Trouble.Kind.MAYBE_ORDERLY,
                    story(now).and("; the capture has gaps, and may lack a logout"),
                    now,
                    0));
        }
        if (restart == null) {
            return List.of(trouble(kind, story(now), now, outUntil(now) - outSince()));
        }
        Sentence hungUp = Sentence.of("the session of {initiator} with {target} ended in frame {end_frame}")
                .host(peers.initiator)
                .host(peers.target)
                .frame(at.frame());
        return List.of(
                trouble(Trouble.Kind.TARGET_RESTARTED, story(now), now, outUntil(now) - outSince()),
                trouble(kind, hungUp, now, 0));
    }

    private Trouble trouble(Trouble.Kind kind, Sentence sentence, long now, long nanos) {
        Command command = overdue != null ? overdue : lastCommand;
        List<Long> frames = Stream.of(
                        command == null ? null : command.sent,
                        at,
                        lastAttempt == null ? null : lastAttempt.at(),
                        restart == null ? null : restart.at(),
                        reestablished)
                .filter(Objects::nonNull)
                .map(Moment::frame)
                .toList();
        // A server that restarts is gone from its last answer on.
        long since = kind == Trouble.Kind.TARGET_RESTARTED && command != null ? command.sent.time() : at.time();
        long until = reestablished != null || resumed != null
                ? outUntil(now)
                : lastAttempt != null ? lastAttempt.at().time() : at.time();
        return new Trouble(
                kind,
                connection,
                peers.target,
                reason().name(),
                sentence,
                frames,
                TimeSpan.between(since, until),
                nanos);
    }
}
