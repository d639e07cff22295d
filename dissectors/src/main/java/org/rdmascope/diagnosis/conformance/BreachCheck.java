package org.rdmascope.diagnosis.conformance;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.rdmascope.analysis.Refused;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.model.rule.ConformanceRule;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Review;
import org.rdmascope.transport.event.Stall;

/** Judges each breach by what its peer made of it. Only the first on a connection counts, and not what follows from it. */
public final class BreachCheck implements Check {
    /** A peer that refuses a packet has shown that by then, and so has a gap in the capture. */
    private static final long REACTION_NANOS = Review.INTERVAL_NANOS;

    /** For this long, another rule that is broken on the connection is taken to follow from the first. */
    private static final long AFTERMATH_NANOS = 1_000_000_000;

    private static final int REMEMBERED = 4096;

    private final Ledger ledger;
    private final Map<Integer, Reactions> byConnection = new LinkedHashMap<>();

    public BreachCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(Breached.class, this::breached)
                .on(
                        Refused.class,
                        event -> tell(event.refusal().connection(), reactions -> reactions.refused(event.refusal())))
                .on(Stall.class, stall -> tell(stall.connection(), reactions -> reactions.stalled(stall)));
    }

    private void tell(Connection connection, Consumer<Reactions> news) {
        Reactions reactions = byConnection.get(connection.id);
        if (reactions != null) {
            news.accept(reactions);
        }
    }

    private void breached(Breached event) {
        Connection connection = event.connection;
        Observation observed = Observation.at(event.at).frames(event.relatedFrame, event.at.frame());
        if (connection == null) {
            ledger.settle(observed.between(event.sender, event.receiver), claim(event, Reaction.NONE));
            return;
        }
        Reactions reactions = byConnection.computeIfAbsent(connection.id, unused -> new Reactions(connection));
        if (byConnection.size() > REMEMBERED) {
            byConnection.remove(byConnection.keySet().iterator().next());
        }
        boolean wasStalled = reactions.isStalled(event.side) || reactions.isStalled(event.side.peer());
        ledger.settleAfter(REACTION_NANOS, observed.on(connection), () -> judge(event, reactions, wasStalled));
    }

    private static Settlement judge(Breached event, Reactions reactions, boolean wasStalled) {
        if (!event.holds.getAsBoolean()) {
            return new Settlement.Benign("packets that only seem to break a rule, for what the capture did to them");
        }
        Breached before = reactions.lastJudged;
        if (before != null
                && before.rule != event.rule
                && before.effect != Breach.Effect.HARMLESS
                && event.at.time() - before.at.time() <= AFTERMATH_NANOS) {
            return new Settlement.Benign("breaches that follow from an earlier one");
        }
        return claim(event, reactions.judge(event, wasStalled));
    }

    private static Claim claim(Breached event, Reaction reaction) {
        Breach rule = event.rule;
        Severity severity = reaction == Reaction.NONE ? event.effect.severity : Severity.ERROR;
        Sentence words = Sentence.of("{sender} ")
                .host(event.sender)
                .and(event.what)
                .and(" (frame {frame})")
                .frame(event.at.frame());
        Claim claim = new Claim(
                        ConformanceRule.PROTOCOL_VIOLATION,
                        severity,
                        reaction == Reaction.NONE
                                ? words
                                : words.and(", and {receiver} " + reaction.words)
                                        .host(event.receiver))
                .breaks(rule, event.sender)
                .marking(event.field)
                .alsoOnOthers()
                .variant(rule.id() + " " + event.sender + " " + reaction)
                .advice((severity == Severity.INFO
                                ? "This harms nobody, though a strict peer may refuse it. "
                                : "Mend the driver, the firmware or the program of the host at fault. ")
                        + rule.inWords());
        return reaction == Reaction.NONE ? claim.letPass() : claim;
    }
}
