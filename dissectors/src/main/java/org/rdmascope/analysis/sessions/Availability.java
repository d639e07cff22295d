package org.rdmascope.analysis.sessions;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.SessionEvent.Kind;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;

/** Follows whether a session's target serves I/O while its connections are up. */
final class Availability {
    /** Stands for the group of a path that the target's refusals show to be down, and that it has not announced. */
    private static final long UNANNOUNCED = -1;

    /** Commands do not name their group, so each is held against all that are down. */
    private static final int MAX_GROUPS_DOWN = 256;

    private final Peers peers;
    private final History history;

    /** By group, since each fails over by itself. */
    private final NavigableMap<Long, Unavailability> paths = new TreeMap<>();

    private @Nullable Unavailability busy;

    Availability(Peers peers, History history) {
        this.peers = peers;
        this.history = history;
    }

    boolean isPathDown() {
        return !paths.isEmpty();
    }

    boolean isImpaired() {
        return busy != null || isPathDown();
    }

    void pathDown(long group, Connection connection, Moment at, String what) {
        if (paths.containsKey(group)) {
            return;
        }
        Sentence words = announcement(what);
        history.add(Kind.PATH, at, connection, words);
        Unavailability refusals = paths.remove(UNANNOUNCED);
        if (paths.size() < MAX_GROUPS_DOWN) {
            paths.put(group, refusals != null ? refusals : new Unavailability(connection, at, words, null));
        }
    }

    void pathUp(long group, Connection connection, Moment at, String what) {
        Unavailability path = paths.remove(group);
        if (path != null) {
            history.add(Kind.PATH, at, connection, announcement(what));
            report(Trouble.Kind.PATH_INACCESSIBLE, path, at, true);
        }
    }

    private Sentence announcement(String what) {
        return Sentence.of("{sender} {what}").host(peers.target).text(what);
    }

    void answered(Command command, CommandStatus status) {
        if (busy != null && busy.isForgottenBy(command)) {
            endBusy(busy, busy.last(), false);
        }
        if (status.kind() == CommandStatus.Kind.BUSY) {
            busy = busy != null ? busy : turnedAway(command, status);
            busy.refused(command);
        } else if (status.kind() == CommandStatus.Kind.PATH && command.purpose.movesData()) {
            if (paths.isEmpty()) {
                paths.put(UNANNOUNCED, turnedAway(command, status));
                history.add(Kind.PATH, command.ended, command.connection, answer(command, status));
            }
            Collections.max(paths.values(), Comparator.comparingLong(path -> path.since.frame()))
                    .refused(command);
        } else if (status.succeeded()) {
            if (busy != null && isOver(busy, command)) {
                endBusy(busy, command.sent, true);
            }
            if (!paths.isEmpty()) {
                endPathsUsedBy(command);
            }
        }
    }

    private static boolean isOver(Unavailability spell, Command success) {
        boolean isOver = spell.isEndedBy(success);
        spell.isPartial |= !isOver
                && success.purpose.movesData()
                && success.sent.time() - spell.since.time() >= Command.STALL_NANOS;
        return isOver;
    }

    private Unavailability turnedAway(Command command, CommandStatus status) {
        return new Unavailability(command.connection, command.ended, answer(command, status), command);
    }

    private Sentence answer(Command command, CommandStatus status) {
        return Sentence.of("{target} answered {} with {status}")
                .host(peers.target)
                .clause(command.described())
                .text(status.words());
    }

    private void endPathsUsedBy(Command success) {
        for (Iterator<Unavailability> down = paths.values().iterator(); down.hasNext(); ) {
            Unavailability path = down.next();
            if (isOver(path, success)) {
                down.remove();
                report(Trouble.Kind.PATH_INACCESSIBLE, path, success.sent, true);
            }
        }
    }

    private void endBusy(Unavailability spell, Moment end, boolean isOver) {
        busy = null;
        if (spell.heldWorkUp(end)) {
            history.add(Kind.BUSY, spell.since, spell.connection, spell.words(end, isOver));
            report(Trouble.Kind.BUSY, spell, end, isOver);
        }
    }

    private void report(Trouble.Kind kind, Unavailability spell, Moment end, boolean isOver) {
        long nanos = end.time() - spell.since.time();
        addOutage(history, spell, end);
        if (isOver && !spell.isPartial) {
            history.add(
                    Kind.RESUMED,
                    end,
                    null,
                    Sentence.of("I/O was possible again after {outage}").nanos(nanos));
        }
        peers.reviews.publish(trouble(kind, spell, end, isOver));
    }

    private Trouble trouble(Trouble.Kind kind, Unavailability spell, Moment end, boolean isOver) {
        Command first = spell.first;
        TimeSpan span = TimeSpan.between(spell.since.time(), end.time());
        return new Trouble(
                kind,
                spell.connection,
                peers.target,
                first == null || first.status == null ? spell.cause.words() : first.status.name(),
                spell.words(end, isOver),
                List.of(spell.since.frame(), end.frame()),
                span,
                span.nanos());
    }

    /** Those that last. */
    List<Trouble> troubles(long now) {
        List<Trouble> troubles = new ArrayList<>();
        if (busy != null && busy.heldWorkUp(busy.last())) {
            troubles.add(trouble(Trouble.Kind.BUSY, busy, busy.last(), false));
        }
        paths.values()
                .forEach(path ->
                        troubles.add(trouble(Trouble.Kind.PATH_INACCESSIBLE, path, path.knownUntil(now), false)));
        return troubles;
    }

    /** Those that last, to a copy of the history. */
    void addOutages(History told, long now) {
        if (busy != null && busy.heldWorkUp(busy.last())) {
            told.add(Kind.BUSY, busy.since, busy.connection, busy.words(busy.last(), false));
            addOutage(told, busy, busy.last());
        }
        paths.values().forEach(path -> addOutage(told, path, path.knownUntil(now)));
    }

    private static void addOutage(History history, Unavailability spell, Moment end) {
        if (!spell.isPartial) {
            history.outage(spell.since.time(), end.time());
        }
    }

    void finish(long now) {
        if (busy != null) {
            endBusy(busy, busy.last(), false);
        }
        paths.values().forEach(path -> report(Trouble.Kind.PATH_INACCESSIBLE, path, path.knownUntil(now), false));
    }
}
