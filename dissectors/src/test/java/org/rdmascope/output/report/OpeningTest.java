package org.rdmascope.output.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.Verdict;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Trace;

/** The opening with longer words and more doubts than any sample gives. */
class OpeningTest {
    private final Outcome outcome = Trace.sample("rxe-rnr-exhausted").analyse();
    private final Finding real = outcome.verdict.finding();
    private final Finding note = Trace.sample("rxe-snaplen-128")
            .analyse()
            .only(CaptureRule.CAPTURE_TRUNCATED)
            .enriched(
                    Sentence.of("the time goes " + "mostly elsewhere, ".repeat(15) + "it seems"),
                    "Look elsewhere.",
                    null);

    private List<String> lines(Verdict verdict, Finding... findings) {
        Report report = new Report("capture");
        Bus results = new Bus();
        report.watch(results);
        List.of(findings).forEach(results::publish);
        outcome.connections.forEach(closed -> results.publish(closed.result()));
        results.publish(verdict);
        results.publish(outcome.result);
        return TextReport.brief(report, false).lines().toList();
    }

    @Test
    void aLongVerdictLeavesRoomForTheCulpritAndTheNextStep() {
        Finding fault = real.enriched(
                Sentence.of("it failed " + "for a long reason, ".repeat(21) + "at last"),
                "Check this and that. ".repeat(15) + "Then stop.",
                real.hosts().get(0));
        List<String> lines = lines(
                new Verdict(fault, note, 1, 0, List.of("one doubt", "another doubt"), List.of("one limit"), Map.of()),
                fault);
        assertThat(String.join("\n", lines.subList(0, Math.min(25, lines.size()))))
                .contains("At fault      " + real.hosts().get(0) + "\n", "Then stop.");
        assertThat(String.join("\n", lines))
                .containsOnlyOnce("it failed")
                .containsOnlyOnce("the time goes")
                .containsOnlyOnce("one doubt")
                .containsOnlyOnce("another doubt")
                .containsOnlyOnce("one limit");
    }

    @Test
    void theNoteOfACleanVerdictIsSaidOnceAndWithItsAdvice() {
        List<String> lines =
                lines(new Verdict(null, note, 0, 0, List.of(), List.of("one limit", "another limit"), Map.of()), note);
        assertThat(lines).hasSizeLessThanOrEqualTo(15);
        assertThat(String.join("\n", lines))
                .containsOnlyOnce("the time goes")
                .containsOnlyOnce("one limit")
                .containsOnlyOnce("another limit")
                .contains("Next          Look elsewhere.")
                .doesNotContain("Notes");
    }

    @Test
    void aSecondFaultDoesNotRepeatTheClausesOfTheFirst() {
        String shared = "; meanwhile everything else was answered";
        Finding first = real.enriched(Sentence.of("one thing hung" + shared), "Look.", null);
        Finding second = Trace.sample("rxe-peer-gone")
                .analyse()
                .verdict
                .finding()
                .enriched(Sentence.of("another hung" + shared + "; it never ended"), "Look.", null);
        Finding renumbered = new Finding(
                first.number() + 1,
                second.rule(),
                second.severity(),
                "",
                null,
                0,
                second.hosts(),
                null,
                null,
                1,
                second.frames(),
                second.span(),
                second.sentence(),
                second.cost(),
                null,
                second.advice(),
                null,
                second.confidence(),
                List.of());
        assertThat(String.join(
                        "\n", lines(new Verdict(first, null, 2, 0, List.of(), List.of(), Map.of()), first, renumbered)))
                .containsOnlyOnce(shared)
                .containsOnlyOnce("Look.")
                .contains("another hung; it never ended; otherwise as above");
    }

    @Test
    void aTimeOnAnotherDayHasItsDate() {
        long midnight = 86_400 * Trace.SECOND;
        assertThat(WallClock.when(
                        new TimeSpan(midnight - Trace.SECOND, midnight + 5 * Trace.MILLISECOND),
                        midnight - 3 * Trace.SECOND))
                .isEqualTo("from 23:59:59.000 to 1970-01-02 00:00:00.005 UTC, beginning 2 s into the capture");
    }
}
