package org.rdmascope.diagnosis;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.rdmascope.diagnosis.contrast.Description;
import org.rdmascope.diagnosis.contrast.Incident;
import org.rdmascope.diagnosis.contrast.Incidents;
import org.rdmascope.diagnosis.contrast.Trial;
import org.rdmascope.model.Address;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Value;
import org.rdmascope.model.rule.Area;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.model.rule.DeliveryRule;

/** Adds to a root cause what sets its failures apart and what changed with it, and makes one finding of those with one description. */
final class Comparisons {
    private static final int MOST_FAILURES = 256;
    private static final int MOST_SIBLINGS = 1024;

    private final Incidents incidents;
    private final Changes changes;
    private final CaptureFacts capture;
    private final IdentityHashMap<Incident, List<Row>> open = new IdentityHashMap<>();

    Comparisons(Incidents incidents, Changes changes, CaptureFacts capture) {
        this.incidents = incidents;
        this.changes = changes;
        this.capture = capture;
    }

    /** A failure under review only keeps its incident watching. */
    void failed(Row row, Trial failure, boolean isFinal) {
        Incident incident = row.incident;
        if (incident != null) {
            incidents.join(incident, failure);
        } else {
            incident = incidents.of(failure);
            if (incident == null) {
                return;
            }
            List<Row> siblings = open.computeIfAbsent(incident, unused -> new ArrayList<>());
            if (siblings.size() == MOST_SIBLINGS) {
                return;
            }
            siblings.add(row);
            row.incident = incident;
        }
        if (isFinal) {
            incident.failed(kindOf(row), failure);
            if (row.failures.size() < MOST_FAILURES
                    && (row.failures.isEmpty() || row.failures.get(0).kind() == failure.kind())) {
                row.failures.add(failure);
            }
        }
    }

    /** Describes the row's failures, once. Returns the other rows that it has taken in, of those that {@code mayMerge}. */
    List<Row> describe(Row row, Predicate<Row> mayMerge) {
        Incident incident = row.incident;
        Finding own = row.finding;
        Description description = incident == null || own == null || row.failures.isEmpty()
                ? null
                : incident.describe(kindOf(row), row.failures, capture.firstTime);
        forget(row);
        if (description == null || own == null || (row.severity == Severity.INFO && !description.singlesOut())) {
            return List.of();
        }
        row.weight = row.severity == Severity.INFO ? row.span.nanos() : row.weight;
        List<Row> same = open.getOrDefault(incident, List.of()).stream()
                .filter(other -> saysTheSame(row, other)
                        && other.failures.stream().allMatch(description.covers())
                        && mayMerge.test(other))
                .toList();
        for (Row other : same) {
            forget(other);
            row.absorb(other);
        }
        Finding all = Objects.requireNonNull(row.finding);
        Address culprit = description.culprit();
        row.finding = all.enriched(
                all.sentence().and("; ").and(description.words()),
                description.adviceWith(
                        all.advice(), row.rule == DeliveryRule.NO_RESPONSE || row.rule == DeliveryRule.BAD_CRC),
                culprit != null ? culprit : all.atFault());
        return same;
    }

    /** The failures of one rule may have one cause. Routine ones have many, so each stands alone. */
    private static String kindOf(Row row) {
        return row.severity == Severity.INFO ? row.key.variant() : row.rule.name();
    }

    /** But for hosts, sizes and times. */
    private static boolean saysTheSame(Row one, Row other) {
        return one.rule == other.rule
                && one.severity == other.severity
                && one.symptom == other.symptom
                && !other.failures.isEmpty()
                && one.failures.get(0).kind() == other.failures.get(0).kind()
                && one.finding != null
                && other.finding != null
                && texts(one.finding).equals(texts(other.finding))
                && opening(one.finding).equals(opening(other.finding));
    }

    /** What happened, without what is said of its surroundings. */
    private static String opening(Finding finding) {
        return finding.sentence().template().split(";|, though", 2)[0];
    }

    private static List<Value> texts(Finding finding) {
        return finding.sentence().values().stream()
                .filter(Value.Text.class::isInstance)
                .toList();
    }

    void forget(Row row) {
        open.computeIfPresent(
                row.incident, (unused, siblings) -> siblings.remove(row) && siblings.isEmpty() ? null : siblings);
        row.incident = null;
    }

    Finding withChanges(Row row, Finding finding) {
        // What a host tries again has the rhythm of its own timer, which is no news.
        long period = row.rule.area() == Area.SETUP || row.rule == CommandRule.COMMAND_FAILED ? 0 : row.period();
        Sentence words = (period == 0
                        ? Sentence.EMPTY
                        : Sentence.of("; it comes back about every {period}").nanos(period))
                .and(changes.around(row.hosts, row.span, finding.frames()));
        return words.values().isEmpty()
                ? finding
                : finding.enriched(
                        finding.sentence().and(words),
                        changes.advice(row.hosts, row.span, finding.frames()) + finding.advice(),
                        finding.atFault());
    }
}
