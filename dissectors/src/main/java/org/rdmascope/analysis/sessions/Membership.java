package org.rdmascope.analysis.sessions;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Ending;
import org.rdmascope.model.Moment;
import org.rdmascope.model.PortEvent.Sign;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.SessionLog;
import org.rdmascope.transport.event.Connection;

/** One connection's part in its session. It joins one as late as it can, since its login may yet name it. */
public final class Membership implements SessionLog {
    private static final int MOST_UNITS = 1024;

    final Connection connection;
    final Side initiator;
    final Supplier<List<Command>> openCommands;
    int queue = -1;

    /** Whether a read or a write has succeeded on it. */
    boolean hasCarriedData;

    /** The last that the initiator sent before the connection began to end. */
    @Nullable
    Command lastCommand;

    /** The initiator's last keep-alive, or else its login. Null where any command renews the target's timer. */
    @Nullable
    Moment timerRenewed;

    private final Peers peers;
    private @Nullable StorageSession session;
    private long keepAliveTimeout;
    private Limits limits = Limits.NONE;
    private boolean loggedIn;
    private boolean refused;
    private boolean gone;

    Membership(Peers peers, Connection connection, Side initiator, Supplier<List<Command>> openCommands) {
        this.peers = peers;
        this.connection = connection;
        this.initiator = initiator;
        this.openCommands = openCommands;
    }

    private StorageSession session() {
        return session != null ? session : enter(peers.sessionFor(this));
    }

    private StorageSession enter(StorageSession chosen) {
        session = chosen;
        chosen.add(this);
        return chosen;
    }

    @Override
    public void named(@Nullable String initiatorName, String targetName, boolean isDiscovery) {
        if (session == null) {
            enter(peers.sessionNamed(new StorageSession.Name(initiatorName, targetName, isDiscovery), this));
        }
    }

    @Override
    public void queue(int id) {
        queue = id;
    }

    @Override
    public void keepAliveTimeout(long nanos) {
        keepAliveTimeout = nanos;
    }

    @Override
    public void countsOnlyKeepAlives(boolean only) {
        timerRenewed = !only
                ? null
                : timerRenewed != null ? timerRenewed : new Moment(connection.lastFrame, connection.lastTime);
    }

    @Override
    public void pathDown(long group, Moment at, String what) {
        session().availability.pathDown(group, connection, at, what);
    }

    @Override
    public void pathUp(long group, Moment at, String what) {
        session().availability.pathUp(group, connection, at, what);
    }

    long keepAliveTimeout() {
        return keepAliveTimeout;
    }

    @Override
    public void limits(Limits agreed) {
        limits = agreed;
        session().limits = agreed;
    }

    /** Its own, or else those that another queue of the session was told. */
    public Limits limits() {
        return limits.any() || session == null || queue <= 0 ? limits : session.limits;
    }

    @Override
    public void note(Sign sign, Side by, Moment at, String what) {
        if (sign != Sign.LOGIN && sign != Sign.CONTROL_LOGIN) {
            session().note(this, sign, connection.end(by).address, at, what);
        } else if (!loggedIn) {
            loggedIn = true;
            session().loggedIn(this, at, what, sign == Sign.CONTROL_LOGIN);
        }
    }

    @Override
    public void abort(Command request, int victimQueue, long tag) {
        session().abort(request, victimQueue, tag);
    }

    @Override
    public void says(String subject, String value, Moment at) {
        session().says(this, subject, value, at);
    }

    @Override
    public void bootVerifier(long verifier, Moment at) {
        session().bootVerifier(this, verifier, at);
    }

    public void sawInvalidation() {
        peers.targetInvalidates = true;
    }

    public void loginRefused(String answer, Moment at) {
        refused = true;
        session().attemptFailed(new Attempt(Attempt.Kind.REFUSED, answer, at), connection);
    }

    public void began(Command command) {
        command.usualNanos = peers.pace.usualNanos();
        if (!loggedIn && connection.setup == Setup.INFERRED && command.purpose != CommandPurpose.LOGIN) {
            loggedIn = true;
            session().firstSeen(this, command.sent);
        }
        if (command.from == initiator && !hasEndedBefore(command)) {
            if (command.purpose == CommandPurpose.KEEP_ALIVE && lastCommand != null && session != null) {
                session.keepAliveAfter(command.sent.time() - lastCommand.sent.time());
            }
            if (command.purpose == CommandPurpose.KEEP_ALIVE && timerRenewed != null) {
                timerRenewed = command.sent;
            }
            lastCommand = command;
        }
    }

    private boolean hasEndedBefore(Command command) {
        return connection.ending != null && connection.ending.at().frame() < command.sent.frame();
    }

    /** Adds what the session's other commands say of one that has ended, or waited until now. */
    public void testify(Command command) {
        command.peerInvalidates = peers.targetInvalidates;
        if (command.hasStalled() || command.abortRequest != null) {
            command.meanwhile = peers.pace.during(command);
        }
    }

    /** About once a second while the connection is busy. */
    public void tick() {
        if (session != null) {
            session.changed(connection.lastTime);
        }
    }

    public void ended(Command command) {
        testify(command);
        CommandStatus status = command.status;
        if (status != null && command.from == initiator) {
            peers.pace.answered(command);
            boolean served = status.kind() != CommandStatus.Kind.STATE_LOST && command.purpose != CommandPurpose.LOGIN;
            if (!loggedIn && !refused && served) {
                note(Sign.LOGIN, initiator, command.ended, "had its first answer");
            }
        }
        if (!gone || session != null) {
            session().ended(this, command);
        }
    }

    /** Before its open commands are ended. */
    public void closed() {
        if (gone) {
            return;
        }
        Attempt attempt = loggedIn || refused ? null : Attempt.of(connection, initiator);
        if (attempt != null) {
            session().attemptFailed(attempt, connection);
        }
        session().remove(this);
        leave();
    }

    /** The connection is of no session after all. */
    public void leave() {
        if (!gone) {
            gone = true;
            peers.left();
        }
    }

    /** Null while nothing shows its end. */
    @Nullable
    Moment end() {
        Ending ending = connection.ending;
        return ending != null
                ? ending.at()
                : connection.state == ConnectionState.FAILED
                        ? new Moment(connection.lastFrame, connection.lastTime)
                        : null;
    }

    /** The command of either side that had waited longest by then, if that is long enough to have timed out. */
    @Nullable
    Command overdue(Moment at) {
        return openCommands.get().stream()
                .filter(command -> command.isDue() && at.time() - command.sent.time() >= Command.STALL_NANOS)
                .filter(command -> command.isSeenToWait() || connection.failure != null)
                .min(Comparator.comparingLong(command -> command.sent.frame()))
                .orElse(null);
    }

    @Override
    public void blockSize(long unit, int bytes) {
        if (session().blockSizes.size() < MOST_UNITS || session().blockSizes.containsKey(unit)) {
            session().blockSizes.put(unit, bytes);
        }
    }

    @Override
    public int blockSize(long unit) {
        return session == null ? 0 : session.blockSizes.getOrDefault(unit, 0);
    }

    @Override
    public void forgetBlockSizes() {
        session().blockSizes.clear();
    }
}
