package org.rdmascope.output.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.diagnosis.Rules;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;

class AlarmsTest {
    private static Finding finding(long number, String id, Severity severity, @Nullable Finding cause) {
        return new Finding(
                number,
                Rules.withId(id).orElseThrow(),
                severity,
                "",
                1,
                1,
                List.of(),
                null,
                null,
                1,
                List.of(number),
                null,
                Sentence.EMPTY,
                Cost.NONE,
                null,
                "",
                cause == null ? null : new Finding.Cause(cause.number(), cause.rule()),
                Finding.Confidence.PROVEN,
                List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"0123", "3210", "2031", "1302"})
    void aWaiverFollowsAChainOfCausesInAnyOrder(String order) {
        Finding root = finding(1, "bad-crc", Severity.WARNING, null);
        Finding note = finding(2, "packet-loss", Severity.INFO, root);
        Finding effect = finding(3, "no-response", Severity.ERROR, note);
        List<Finding> chain = List.of(root, note, effect, finding(4, "session-interrupted", Severity.WARNING, effect));
        Alarms fromRoot = new Alarms(Set.of("bad-crc"));
        Alarms fromMiddle = new Alarms(Set.of("no-response"));
        order.chars().mapToObj(digit -> chain.get(digit - '0')).forEach(next -> {
            fromRoot.add(next);
            fromMiddle.add(next);
        });
        assertThat(fromRoot.decide().reason()).isEqualTo("0 findings, and 3 waived");
        assertThat(fromMiddle.decide().reason()).isEqualTo("1 finding, and 2 waived");
    }
}
