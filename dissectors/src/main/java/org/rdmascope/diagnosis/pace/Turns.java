package org.rdmascope.diagnosis.pace;

import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Requested;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Address;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.model.rule.ChangeRule;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;

/** The messages of one connection: which of them time the path, and whether its two sides take turns. */
final class Turns {
    private static final int FEWEST_TURNS = 16;
    private static final long STOPPED_NANOS = 3_000_000_000L;
    private static final int STOPPED_FACTOR = 100;

    /** TCP acknowledges a smaller message when it sees fit. */
    private static final int PROMPTLY_ACKNOWLEDGED = 16 * 1024;

    final Sides<Pace> paces;
    private final Connection connection;
    private @Nullable Operation lastOfActive;
    private @Nullable Operation lastOfPassive;
    private @Nullable Operation last;
    private @Nullable Side opener;
    private @Nullable Side lastSide;
    private long lastLength;
    private long openersLength;
    private boolean isStorage;
    private int run;
    private long turns;
    private long turnNanos;

    Turns(Connection connection, Sides<Pace> paces) {
        this.connection = connection;
        this.paces = paces;
        isStorage = paces.active().hasCommands;
    }

    boolean isStorage() {
        if (connection.hasCommands && !isStorage) {
            isStorage = true;
            paces.active().becomeStorage();
            paces.passive().becomeStorage();
        }
        return isStorage;
    }

    void message(Operation message) {
        Pace pace = paces.of(message.from);
        Operation own = message.from == Side.ACTIVE ? lastOfActive : lastOfPassive;
        if (pace.wantsSample(message.lastTime)) {
            if (own != null
                    && !own.kind.needsResponse()
                    && own.responseFrame != message.responseFrame
                    && timesThePath(own)) {
                pace.timed(own);
            }
            if (message.kind.needsResponse() && timesThePath(message)) {
                pace.timed(message);
            }
        }

        pace.message(message);

        lastOfActive = message.from == Side.ACTIVE ? message : lastOfActive;
        lastOfPassive = message.from == Side.PASSIVE ? message : lastOfPassive;
    }

    private boolean timesThePath(Operation message) {
        return message.responseFrame >= message.firstFrame
                && (!connection.transport.isByteStream()
                        || message.kind.needsResponse()
                        || message.length >= PROMPTLY_ACKNOWLEDGED);
    }

    void begun(Operation message) {
        Operation before = last;
        last = message;
        opener = before == null ? message.from : opener;
        if (lastSide == opener) {
            openersLength = lastLength;
        }
        boolean goesOn = lastSide == message.from;
        lastSide = message.from;
        lastLength = message.length;
        if (before == null || goesOn) {
            turns = ++run > Requested.LONGEST_TURN ? 0 : turns;
            return;
        }
        Pace pace = paces.of(message.from);
        long wait = message.firstTime - before.dataEndTime;
        if (wait < 0 || run > Requested.LONGEST_TURN) {
            turns = 0;
        } else {
            turnNanos = turns++ == 0 ? wait : turnNanos + wait;
            boolean isTimed = before.responseFrame > 0 && !connection.transport.isByteStream();
            pace.turn(
                    message, wait, isTimed ? Math.max(0, Math.min(wait, before.responseTime - before.dataEndTime)) : 0);
            pace.answers = message.from != opener && connection.setup != Setup.INFERRED;
        }
        run = 1;
    }

    /** Null unless the two took turns, and then both kept still on a connection that was well. {@code isFromItsStart} says that its first message is the first in the capture. */
    @Nullable
    Note stopped(Ledger ledger, boolean isFromItsStart) {
        Operation end = last;
        if (end == null
                || turns < FEWEST_TURNS
                || connection.failure != null
                || !connection.service.isReliable()
                || isStorage()
                || end.responseFrame == 0
                || connection.mayLack(end.from.peer(), end.firstFrame)
                || end.kind.needsResponse()) {
            return null;
        }
        long silence = (connection.ending == null
                        ? ledger.now()
                        : connection.ending.at().time())
                - end.lastTime;
        if (silence < Math.max(STOPPED_NANOS, STOPPED_FACTOR * turnNanos / turns)) {
            return null;
        }
        boolean lacksAnswer =
                end.from == opener && end.length == openersLength && isFromItsStart && !connection.hasGaps;
        Address next = connection.end(end.from.peer()).address;
        Sentence words = Sentence.of(
                        "after {turns} of about {turn} each, {receiver} got a message from {sender} and sent nothing for {silence}"
                                + (lacksAnswer
                                        ? ", though it had answered each one before"
                                        : "; it may simply have finished"))
                .count(turns, "turn")
                .nanos(turnNanos / turns)
                .host(next)
                .host(connection.end(end.from).address)
                .nanos(silence);
        Claim claim = new Claim(ChangeRule.EXCHANGE_STOPPED, lacksAnswer ? Severity.WARNING : Severity.INFO, words)
                .likely()
                .alsoOnOthers()
                .variant(connection.hosts() + " " + next);
        // It weighs more than the rate of these turns, and less than a change in it.
        return new Note(
                Observation.during(end.firstTime, end.lastTime + silence)
                        .on(connection)
                        .frames(end.firstFrame, end.responseFrame),
                lacksAnswer ? claim.by(next).cost(new Cost(silence, 0, 0)) : claim,
                turnNanos / 3);
    }
}
