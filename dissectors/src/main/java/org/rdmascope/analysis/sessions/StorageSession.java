package org.rdmascope.analysis.sessions;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Change;
import org.rdmascope.model.Address;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.SessionEvent;
import org.rdmascope.model.SessionEvent.Kind;
import org.rdmascope.model.SessionResult;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.SessionLog;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Review;

/** One session while it is followed: its connections, and the interruption that it may be in. */
final class StorageSession {
    private static final int MAX_CONNECTIONS_LISTED = 1024;
    private static final int MAX_STATEMENTS = 256;

    /** Within this, connections that end are part of one hang-up, and commands on the others prove nothing. */
    private static final long SAME_HANG_UP = 2_000_000_000L;

    record Name(@Nullable String initiator, String target, boolean isDiscovery) {
        // Written out because the generated ones are slow to link at start-up.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Name that
                    && Objects.equals(initiator, that.initiator)
                    && target.equals(that.target)
                    && isDiscovery == that.isDiscovery;
        }

        @Override
        public int hashCode() {
            return Objects.hash(initiator, target, isDiscovery);
        }
    }

    @Nullable
    Name name;

    SessionLog.Limits limits = SessionLog.Limits.NONE;
    final Availability availability;
    final Map<Long, Integer> blockSizes = new HashMap<>();

    private final Peers peers;
    private final Moment first;
    private final History history = new History();

    private final List<Integer> connections = new ArrayList<>();

    /** The connections that have logged in and were not yet seen to end. */
    private final Set<Membership> live = new LinkedHashSet<>();

    private int members;
    private int port = Endpoint.UNKNOWN;
    private long connectionCount;
    private long reconnects;
    private long failedAttempts;
    private long commands;
    private long keepAliveInterval;
    private boolean established;
    private boolean endedBadly;
    private final Review review;
    private final ReconnectLoop loop;
    private long lastChange;

    /** Whether its last review had something to say. */
    private boolean hasTold;

    private final Map<String, String> statements = new HashMap<>();
    private @Nullable Long bootVerifier;
    private Interruption.@Nullable Remark logout;
    private Interruption.@Nullable Remark reset;

    /** It is judged once I/O works again, since a restart shows only in the first answers. */
    private @Nullable Interruption interruption;

    StorageSession(Peers peers, Connection firstConnection) {
        this.peers = peers;
        first = firstConnection.start;
        availability = new Availability(peers, history);
        review = new Review(first.time());
        loop = new ReconnectLoop(peers);
    }

    boolean isDiscovery() {
        return name != null && name.isDiscovery();
    }

    boolean isUp() {
        noticeEnds();
        return isUpAsKnown();
    }

    private boolean isUpAsKnown() {
        return !live.isEmpty() && (interruption == null || interruption.reestablished != null);
    }

    /** Something happened to it or to one of its connections. */
    void changed(long time) {
        lastChange = Math.max(lastChange, time);
        if (hasTold
                || availability.isImpaired()
                || loop.isRunning()
                || (interruption != null && !interruption.isHarmless())
                || live.stream().anyMatch(member -> member.end() != null)) {
            peers.watched.add(this);
        }
    }

    /** Tells its troubles as they stand, if that is due. Returns whether another review is to come. */
    boolean review(long now) {
        if (review.isDue(now, lastChange)) {
            noticeEnds();
            List<Trouble> troubles = new ArrayList<>(availability.troubles(now));
            troubles.addAll(interruption == null ? List.of() : interruption.troubles(now));
            troubles.addAll(loop.troubles());
            hasTold = !troubles.isEmpty();
            peers.reviews.run(review, () -> troubles.forEach(peers.reviews::publish));
        }
        return review.isOpen(lastChange);
    }

    boolean hasConnections() {
        return members > 0;
    }

    boolean listensOn(int number) {
        return port == number;
    }

    void add(Membership member) {
        members++;
        port = member.connection.end(member.initiator.peer()).port;
        if (connectionCount++ < MAX_CONNECTIONS_LISTED) {
            connections.add(member.connection.id);
        }
    }

    void remove(Membership member) {
        if (member.end() != null) {
            noticeEnds();
        }
        members--;
        // One that the capture or a budget ends says nothing of the session, which so stays up.
        if (live.size() > 1) {
            live.remove(member);
        }
        changed(member.connection.lastTime);
    }

    void firstSeen(Membership member, Moment at) {
        if (!established) {
            history.add(Kind.FIRST_SEEN, at, member.connection, Sentence.of("the session was already up"));
        }
        established = true;
        live.add(member);
    }

    void loggedIn(Membership member, Moment at, String what, boolean isControl) {
        noticeEnds();
        replaceSilentConnections(member, isControl);
        Sentence words = Sentence.of("{initiator} {what}").host(peers.initiator).text(what);
        Interruption current = interruption;
        if (current != null && current.reestablished == null && member.connection.start.frame() > current.at.frame()) {
            current.reestablished = at;
            reconnects++;
            loop.reconnected(member.connection, at);
            history.add(
                    Kind.RECONNECT,
                    at,
                    member.connection,
                    words.and(", {away} after the hang-up").nanos(at.time() - current.at.time()));
            logout = null;
            reset = null;
        } else if (!established) {
            history.add(Kind.LOGIN, at, member.connection, words);
        }
        if (current != null && current.reestablished != null && current.resumed == null && !isControl) {
            current.resumed = at;
        }
        established = true;
        live.add(member);
    }

    /** When a link or a host goes down, nobody is seen to hang up. */
    private void replaceSilentConnections(Membership successor, boolean isControl) {
        Moment start = successor.connection.start;
        if (live.isEmpty() || live.stream().anyMatch(old -> start.time() - old.connection.lastTime < SAME_HANG_UP)) {
            return;
        }
        Membership last = Collections.max(live, Comparator.comparingLong(old -> old.connection.lastFrame));
        if (isControl || live.stream().anyMatch(old -> old.overdue(start) != null)) {
            Interruption silent =
                    interrupt(last, new Moment(last.connection.lastFrame, last.connection.lastTime), true);
            live.forEach(old -> silent.cutOff(old.overdue(start)));
            live.clear();
        }
    }

    /** A connection is closed only when its disconnect is done, which may take until the capture ends. */
    private void noticeEnds() {
        List<Membership> ended = new ArrayList<>(0);
        for (Membership member : live) {
            if (member.end() != null) {
                ended.add(member);
            }
        }
        while (!ended.isEmpty()) {
            Membership member = Collections.min(
                    ended,
                    Comparator.comparingLong(
                            one -> Objects.requireNonNull(one.end()).frame()));
            ended.remove(member);
            hungUp(member, Objects.requireNonNull(member.end()));
        }
    }

    private void hungUp(Membership member, Moment at) {
        Interruption current = interruption;
        boolean isNew = current == null
                || member.connection.start.frame() > current.at.frame()
                || (current.reestablished == null
                        && current.logout == null
                        && current.isHarmless()
                        && at.time() - current.at.time() > SAME_HANG_UP);
        if (current == null || isNew) {
            current = interrupt(member, at, false);
        }
        current.cutOff(member.overdue(at));
        live.remove(member);
    }

    private Interruption interrupt(Membership member, Moment at, boolean replaced) {
        judge(at.time());
        blockSizes.clear();
        Interruption next = new Interruption(peers, member, at, replaced);
        for (Membership other : live) {
            Command command = other.lastCommand;
            if (command != null
                    && command.sent.frame() <= at.frame()
                    && (next.lastCommand == null || command.sent.frame() > next.lastCommand.sent.frame())) {
                next.lastCommand = command;
            }
            if (next.keepAliveTimeout <= 0 && other.keepAliveTimeout() != 0) {
                next.keepAliveTimeout = other.keepAliveTimeout();
                next.timerRenewed = other.timerRenewed == null
                                || other.connection.mayLack(other.initiator, other.timerRenewed.frame())
                        ? null
                        : other.timerRenewed;
            }
        }
        next.keepAliveInterval = keepAliveInterval;
        next.pathWasDown = availability.isPathDown();
        next.isDiscovery = isDiscovery();
        next.logout = logout;
        next.reset = reset;
        interruption = next;
        return next;
    }

    private void judge(long now) {
        Interruption over = interruption;
        if (over == null) {
            return;
        }
        interruption = null;
        endedBadly = !over.isHarmless();
        enter(over, history, now);
        over.troubles(now).forEach(peers.reviews::publish);
    }

    private static void enter(Interruption over, History history, long now) {
        history.add(new SessionEvent(Kind.HANG_UP, over.at, over.connection.id, 1, over.reason(), over.hangUp()));
        if (!over.isHarmless()) {
            history.outage(over.outSince(), over.outUntil(now));
            Moment back = over.resumed != null ? over.resumed : over.reestablished;
            if (back != null && back.frame() > over.at.frame()) {
                history.add(
                        Kind.RESUMED,
                        back,
                        null,
                        Sentence.of("I/O was possible again after {outage}").nanos(back.time() - over.outSince()));
            }
        }
    }

    void attemptFailed(Attempt attempt, @Nullable Connection connection) {
        noticeEnds();
        failedAttempts++;
        history.add(
                Kind.REFUSED,
                attempt.at(),
                connection,
                Sentence.of("an attempt to connect failed: {answer}").text(attempt.answer()));
        Interruption current = interruption;
        if (current != null
                && attempt.at().frame() > current.at.frame()
                && (current.resumed == null || attempt.at().frame() < current.resumed.frame())) {
            current.failed(attempt);
        }
        changed(attempt.at().time());
    }

    void keepAliveAfter(long nanos) {
        keepAliveInterval = Math.max(keepAliveInterval, nanos);
    }

    void note(Membership member, SessionLog.Sign sign, Address by, Moment at, String what) {
        Sentence words = Sentence.of("{sender} {what}").host(by).text(what);
        Interruption ending = interruption != null && interruption.reestablished == null ? interruption : null;
        switch (sign) {
            case LOGOUT -> {
                if (logout == null) {
                    history.add(Kind.LOGOUT, at, member.connection, words);
                }
                logout = new Interruption.Remark(at, what);
                if (ending != null && !Interruption.wasEndedBy(ending.connection, member.initiator.peer())) {
                    ending.logout = logout;
                }
            }
            case CONTROLLER_RESET -> {
                history.add(Kind.RESET, at, member.connection, words);
                reset = new Interruption.Remark(at, what);
                if (ending != null) {
                    ending.reset = reset;
                }
            }
            case RESTART -> {
                if (member.hasCarriedData && member.end() == null) {
                    stateDropped(member, at, words);
                } else {
                    restarted(member, at, what);
                }
            }
            case ALERT -> {
                history.add(Kind.ALERT, at, member.connection, words);
                peers.reviews.publish(new Trouble(
                        Trouble.Kind.ALERT,
                        member.connection,
                        peers.target,
                        what,
                        words,
                        List.of(at.frame()),
                        TimeSpan.at(at.time()),
                        0));
            }
            case CHANGE -> notice(member, what, words, at);
            default -> history.add(Kind.NOTICE, at, member.connection, words);
        }
    }

    private void notice(Membership member, String subject, Sentence words, Moment at) {
        blockSizes.clear();
        history.add(Kind.NOTICE, at, member.connection, words);
        peers.reviews.publish(new Change(
                Change.Kind.TARGET,
                member.connection,
                TimeSpan.at(at.time()),
                at.frame(),
                peers.target + " " + subject,
                words));
    }

    void says(Membership member, String subject, String value, Moment at) {
        String before = statements.size() < MAX_STATEMENTS || statements.containsKey(subject)
                ? statements.put(subject, value)
                : null;
        if (before != null && !before.equals(value)) {
            notice(
                    member,
                    subject,
                    Sentence.of("{target} changed its {subject} from {before} to {after}")
                            .host(peers.target)
                            .text(subject)
                            .text(before)
                            .text(value),
                    at);
        }
    }

    /** A restart would have ended the connection. */
    private void stateDropped(Membership member, Moment at, Sentence answer) {
        history.add(Kind.NOTICE, at, member.connection, answer);
        peers.reviews.publish(new Trouble(
                Trouble.Kind.STATE_DROPPED,
                member.connection,
                peers.target,
                "",
                answer.and(
                                " on a connection that had carried I/O, so it dropped its state of the client {initiator} without a restart")
                        .host(peers.initiator),
                List.of(at.frame()),
                TimeSpan.at(at.time()),
                0));
    }

    void bootVerifier(Membership member, long verifier, Moment at) {
        if (bootVerifier != null && bootVerifier != verifier) {
            restarted(member, at, "answered with a new write verifier");
        }
        bootVerifier = verifier;
    }

    private void restarted(Membership member, Moment at, String what) {
        noticeEnds();
        bootVerifier = null;
        Sentence words = Sentence.of("{target} {what}").host(peers.target).text(what);
        history.add(Kind.RESTART, at, member.connection, words);
        if (interruption != null && !interruption.isHarmless()) {
            interruption.restart =
                    interruption.restart != null ? interruption.restart : new Interruption.Remark(at, what);
        } else if (interruption == null || interruption.logout == null) {
            peers.reviews.publish(new Trouble(
                    Trouble.Kind.TARGET_RESTARTED,
                    member.connection,
                    peers.target,
                    "",
                    words.and(", so it has restarted, or has dropped what it held for {initiator}")
                            .host(peers.initiator),
                    List.of(at.frame()),
                    TimeSpan.at(at.time()),
                    0));
        }
    }

    void abort(Command request, int queue, long tag) {
        for (Membership member : live) {
            for (Command command : member.queue == queue ? member.openCommands.get() : List.<Command>of()) {
                if (command.tag == tag && command.abortRequest == null) {
                    command.abortRequest = request;
                }
            }
        }
    }

    void ended(Membership member, Command command) {
        commands += command.isHousekeeping() ? 0 : 1;
        if (command.purpose == CommandPurpose.MANAGEMENT) {
            history.add(
                    Kind.RESET,
                    command.sent,
                    member.connection,
                    Sentence.of("{initiator} sent {request}: {answer}")
                            .host(peers.initiator)
                            .text(command.name)
                            .text(command.status == null ? "no answer" : command.status.name()));
        } else if (command.hasStalled() && command.isSeenToWait()) {
            history.add(
                    Kind.STALL,
                    command.sent,
                    member.connection,
                    command.described()
                            .and(command.completed == null ? " waited {wait} in vain" : " waited {wait}")
                            .nanos(command.waited()));
        }
        CommandStatus status = command.status;
        if (status == null || command.from != member.initiator) {
            return;
        }
        if (status.kind() == CommandStatus.Kind.ATTENTION && member.hasCarriedData) {
            peers.reviews.publish(new Change(
                    Change.Kind.TOLD_ELSEWHERE,
                    member.connection,
                    TimeSpan.at(command.ended.time()),
                    command.ended.frame(),
                    status.name(),
                    Sentence.of("{target} reported {status}").host(peers.target).text(status.words())));
        }
        availability.answered(command, status);
        loop.answered(command, status);
        if (status.succeeded() && command.purpose.movesData()) {
            member.hasCarriedData = true;
            worked(command);
        }
    }

    private void worked(Command command) {
        Interruption current = interruption;
        if (current == null) {
            // A file server's client may log one user out and go on with others.
            logout = logout != null && logout.at().frame() < command.sent.frame() ? null : logout;
        } else if (current.reestablished != null && command.sent.frame() > current.reestablished.frame()) {
            current.resumed = current.resumed != null ? current.resumed : command.sent;
            judge(command.sent.time());
        } else if (command.sent.time() - current.at.time() > SAME_HANG_UP) {
            current.resumed = current.at; // Its other connections went on.
            judge(command.sent.time());
        }
    }

    SessionResult finish(long now) {
        noticeEnds();
        boolean up = isUp();
        judge(now);
        availability.finish(now);
        loop.end();
        peers.watched.remove(this);
        peers.reviews.end(review);
        return result(up, endedBadly, history);
    }

    /** A connection's end shows here once a review or its closing has noticed it. */
    SessionResult soFar(long now) {
        History told = history.copy();
        availability.addOutages(told, now);
        if (interruption != null) {
            enter(interruption, told, now);
        }
        return result(isUpAsKnown(), interruption == null ? endedBadly : !interruption.isHarmless(), told);
    }

    private SessionResult result(boolean up, boolean endedBadly, History history) {
        SessionResult.State state = !established
                ? SessionResult.State.NEVER_ESTABLISHED
                : up ? SessionResult.State.UP : endedBadly ? SessionResult.State.LOST : SessionResult.State.CLOSED;
        return new SessionResult(
                peers.protocol,
                peers.initiator,
                peers.target,
                name == null ? null : name.initiator(),
                name == null ? null : name.target(),
                state,
                connections.stream().sorted().toList(),
                connectionCount,
                reconnects,
                failedAttempts,
                history.outageNanos(),
                commands,
                first,
                history.events(),
                history.leftOut());
    }
}
