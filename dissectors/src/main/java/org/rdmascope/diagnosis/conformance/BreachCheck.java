package org.rdmascope.diagnosis.conformance;

import java.util.LinkedHashMap;
import java.util.Map;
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
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Review;

/** Judges each breach by what its peer made of it. Only the first on a connection counts, and not what follows from it. */
public final class BreachCheck implements Check {
    /** A peer that refuses a packet has shown that by then, and so has a gap in the capture. */
    private static final long REACTION_NANOS = Review.INTERVAL_NANOS;

    /** For this long, another rule that is broken on the connection is taken to follow from the first. */
    private static final long AFTERMATH_NANOS = 1_000_000_000;

    private static final int REMEMBERED = 4096;

    private final Ledger ledger;
    private final Map<Integer, Breached> first = new LinkedHashMap<>();

    public BreachCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(Breached.class, this::breached);
    }

    private void breached(Breached event) {
        Connection connection = event.connection();
        Observation observed = Observation.at(event.at())
                .frames(event.relatedFrame(), event.at().frame());
        ledger.settleAfter(
                REACTION_NANOS,
                connection == null ? observed.between(event.sender(), event.receiver()) : observed.on(connection),
                () -> judge(event));
    }

    private Settlement judge(Breached event) {
        if (!event.holds().getAsBoolean()) {
            return new Settlement.Benign("packets that only seem to break a rule, for what the capture did to them");
        }
        Connection connection = event.connection();
        Breach rule = event.rule();
        if (connection != null && rule.effect != Breach.Effect.HARMLESS) {
            Breached before = first.get(connection.id);
            if (before != null
                    && before.rule() != rule
                    && event.at().time() - before.at().time() <= AFTERMATH_NANOS) {
                return new Settlement.Benign("breaches that follow from an earlier one");
            }
            first.put(connection.id, event);
            if (first.size() > REMEMBERED) {
                first.remove(first.keySet().iterator().next());
            }
        }
        boolean wasRefused = connection != null && wasRefused(connection, event);
        Sentence words = Sentence.of("{sender} ")
                .host(event.sender())
                .and(event.what())
                .and(" (frame {frame})")
                .frame(event.at().frame())
                .and(wasRefused ? ", and the connection failed on it" : "");
        return new Claim(ConformanceRule.PROTOCOL_VIOLATION, wasRefused ? Severity.ERROR : rule.effect.severity, words)
                .breaks(rule, event.sender())
                .alsoOnOthers()
                .variant(rule.id() + " " + event.sender())
                .advice(rule.statement + " (" + rule.source + "). "
                        + (rule.effect == Breach.Effect.HARMLESS && !wasRefused
                                ? "This harms nobody, though a strict peer may refuse it."
                                : "Mend that in the driver, the firmware or the program of the host at fault."));
    }

    /** A refusal comes at once. A peer that drops the packet answers nothing from then on. */
    private static boolean wasRefused(Connection connection, Breached event) {
        long time = event.at().time();
        Endpoint sender = connection.active.address.equals(event.sender()) ? connection.active : connection.passive;
        boolean failedSince = connection.failure != null && connection.failureTime >= time;
        return event.rule().effect != Breach.Effect.HARMLESS
                && ((failedSince && connection.failureTime - time <= AFTERMATH_NANOS)
                        || (sender.lastResentTime > time && sender.lastAnsweredTime < time));
    }
}
