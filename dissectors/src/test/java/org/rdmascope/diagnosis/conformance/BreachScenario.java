package org.rdmascope.diagnosis.conformance;

import java.util.function.BiConsumer;
import java.util.function.Function;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Trace;

/** A synthetic breach by one side, and its twin that keeps the rule. */
record BreachScenario(Breach rule, Side culprit, String seen, String due, Function<Boolean, Trace> traffic) {
    static BreachScenario roce(
            Breach rule, Side culprit, String seen, String due, BiConsumer<RoceDialogue, Boolean> script) {
        return new BreachScenario(rule, culprit, seen, due, fault -> {
            RoceDialogue roce = new RoceDialogue(new Trace());
            roce.connect(4);
            roce.send(Side.ACTIVE, new byte[8]);
            script.accept(roce, fault);
            return roce.trace;
        });
    }

    static BreachScenario iwarp(
            Breach rule, Side culprit, String seen, String due, BiConsumer<IwarpDialogue, Boolean> script) {
        return new BreachScenario(rule, culprit, seen, due, fault -> {
            IwarpDialogue iwarp = new IwarpDialogue(new Trace());
            iwarp.connect(4);
            iwarp.send(Side.ACTIVE, new byte[8]);
            script.accept(iwarp, fault);
            return iwarp.trace;
        });
    }

    @Override
    public String toString() {
        return rule.id() + ": " + seen;
    }
}
