package org.rdmascope.diagnosis.conformance;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Ending;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;
import org.rdmascope.transport.event.Stall;

/** What happened on a connection since its first breach, by which each of them is judged. */
final class Reactions {
    /** A peer that refuses a packet, or hangs up over it, does so within this time. */
    private static final long AT_ONCE = 1_000_000_000;

    private static final int MOST_STALLS = 64;

    private record Stuck(Side sender, long psn) {}

    @Nullable
    Breached lastJudged;

    private final Connection connection;
    private final Set<Stuck> stalls = new LinkedHashSet<>();
    private @Nullable Refusal refusal;
    private Reaction last = Reaction.NONE;

    Reactions(Connection connection) {
        this.connection = connection;
    }

    void refused(Refusal first) {
        refusal = refusal != null ? refusal : first;
    }

    void stalled(Stall stall) {
        if (stall.trigger() == Stall.Trigger.SEQUENCE_NAK || stall.trigger() == Stall.Trigger.TIMEOUT) {
            stalls.add(new Stuck(stall.sender(), stall.awaited()));
        }
        if (stalls.size() > MOST_STALLS) {
            stalls.remove(stalls.iterator().next());
        }
    }

    boolean isStalled(Side sender) {
        return connection.end(sender).lastResentTime > connection.end(sender).lastAnsweredTime;
    }

    /** {@code wasStalled} if a sender was already trying in vain, so that what follows is no answer to this. */
    Reaction judge(Breached breach, boolean wasStalled) {
        boolean isRepeat = lastJudged != null && lastJudged.rule == breach.rule && lastJudged.side == breach.side;
        lastJudged = breach;
        if (breach.isRefused.getAsBoolean() || drewRefusal(breach)) {
            last = Reaction.REFUSED;
        } else if (!isRepeat || (last != Reaction.NONE && !wasStalled)) {
            last = wasStalled ? Reaction.NONE : silentReaction(breach);
        }
        return last;
    }

    /** A refusal that names a later request shows that this one passed. */
    private boolean drewRefusal(Breached breach) {
        Refusal seen = refusal;
        Operation named = seen == null ? null : seen.request();
        return seen != null
                && seen.by() != breach.side
                && seen.at().frame() >= breach.at.frame()
                && seen.at().time() - breach.at.time() <= AT_ONCE
                && (named == null || named.firstFrame <= breach.at.frame());
    }

    private Reaction silentReaction(Breached breach) {
        if (breach.effect == Breach.Effect.HARMLESS || breach.effect == Breach.Effect.UNCHECKED) {
            return Reaction.NONE;
        }
        long time = breach.at.time();
        Endpoint receiver = connection.end(breach.side.peer());
        if (stalls.contains(new Stuck(breach.side, breach.psn))
                || Stream.of(connection.active, connection.passive)
                        .anyMatch(end -> end.lastResentTime > time
                                && end.lastAnsweredTime <= time
                                && receiver.lastMessageTime <= time)) {
            return Reaction.DROPPED;
        }
        Ending ending = connection.ending;
        boolean hungUp = ending != null
                && ending.by() != breach.side
                && ending.at().frame() > breach.at.frame()
                && ending.at().time() - time <= AT_ONCE
                && receiver.lastMessageTime <= time;
        // Data that is wrong in silence is often the last of a run, and a peer cannot hang up over what it does not
        // notice.
        return hungUp && breach.effect == Breach.Effect.CHECKED ? Reaction.HUNG_UP : Reaction.NONE;
    }
}
