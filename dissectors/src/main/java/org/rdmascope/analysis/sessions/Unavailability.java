package org.rdmascope.analysis.sessions;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;

/** A time in which a session's connections work, and its target serves no I/O: the path is inaccessible, or it is busy. */
final class Unavailability {
    /** Initiators back off for up to 15 s between tries. After longer, the next command is no retry. */
    private static final long LONGEST_RETRY = 20_000_000_000L;

    final Connection connection;
    final Moment since;

    /** The first command that was turned away, unless the target announced the spell. */
    final @Nullable Command first;

    final Sentence cause;
    private Moment last;
    private long refusals;
    private boolean isSpread;

    /** Whether other I/O of the session went on. */
    boolean isPartial;

    Unavailability(Connection connection, Moment since, Sentence cause, @Nullable Command first) {
        this.connection = connection;
        this.since = since;
        this.cause = cause;
        this.first = first;
        last = since;
    }

    void refused(Command command) {
        refusals++;
        isSpread |= first != null && !command.hasTheTargetOf(first);
        last = command.ended;
    }

    private boolean isForOneFile() {
        return first != null && !isSpread && (first.handle != 0 || first.subject != null);
    }

    boolean isEndedBy(Command success) {
        return first != null
                && success.sent.frame() > since.frame()
                && success.unit == first.unit
                && (!isForOneFile() || success.hasTheTargetOf(first))
                && (first.purpose.movesData() ? success.purpose.movesData() : success.name.equals(first.name));
    }

    boolean isForgottenBy(Command next) {
        return next.sent.time() - last.time() > LONGEST_RETRY;
    }

    Moment last() {
        return last;
    }

    /** What the target announced holds until it says otherwise. A refusal shows only its own time. */
    Moment knownUntil(long now) {
        return first == null ? new Moment(last.frame(), Math.max(now, last.time())) : last;
    }

    /** A query that is turned away once may simply not be asked again for a while. */
    boolean heldWorkUp(Moment end) {
        Moment until = first != null && first.purpose.movesData() ? end : last;
        return until.time() - since.time() >= Command.STALL_NANOS;
    }

    Sentence words(Moment end, boolean isOver) {
        Sentence words = end.time() == since.time()
                ? cause
                : cause.and(isOver ? "; that lasted {duration}" : "; that had lasted {duration} when it was last seen")
                        .nanos(end.time() - since.time());
        words = refusals < 2
                ? words
                : words.and(", and {refused} were turned away").count(refusals, "command");
        return !isPartial
                ? words
                : words.and(
                        isForOneFile()
                                ? ", all for that one file, while others were served"
                                : ", while other I/O went on");
    }
}
