package org.rdmascope.diagnosis;

import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Trace;

/**
 * A fault and its healthy twin, both synthetic.
 *
 * @param traffic builds the fault if given true
 * @param words what the finding's summary must say
 */
record Scenario(Rule rule, Severity severity, String variant, Function<Boolean, Trace> traffic, String words) {
    static Scenario of(Rule rule, Severity severity, String words, Function<Boolean, Trace> traffic) {
        return new Scenario(rule, severity, words, traffic, words);
    }

    static Scenario roce(Rule rule, Severity severity, String words, BiConsumer<RoceDialogue, Boolean> script) {
        return of(rule, severity, words, fault -> {
            RoceDialogue roce = new RoceDialogue(new Trace());
            script.accept(roce, fault);
            return roce.trace;
        });
    }

    static Scenario iwarp(Rule rule, Severity severity, String words, BiConsumer<IwarpDialogue, Boolean> script) {
        return of(rule, severity, words, fault -> {
            IwarpDialogue iwarp = new IwarpDialogue(new Trace());
            script.accept(iwarp, fault);
            return iwarp.trace;
        });
    }

    static Stream<Scenario> onBoth(Rule rule, Severity severity, String words, BiConsumer<Dialogue, Boolean> script) {
        return Stream.of(Transport.ROCEV2, Transport.IWARP)
                .map(transport -> new Scenario(
                        rule,
                        severity,
                        transport + " " + words,
                        fault -> {
                            Dialogue dialogue = Dialogue.over(transport);
                            script.accept(dialogue, fault);
                            return dialogue.trace;
                        },
                        words));
    }

    @Override
    public String toString() {
        return rule.id() + ": " + variant;
    }
}
