package org.rdmascope.diagnosis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Clock;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Harm;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Verdict;
import org.rdmascope.model.path.FramePlace;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.model.rule.Symptom;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.text.Words;
import org.rdmascope.transport.Context;
import org.rdmascope.transport.event.Review;
import org.rdmascope.wire.gen.Fields;

/** Folds claims into findings, announces each at once, and publishes it with its cause when nothing more can come. */
final class Findings {
    /** Past this many open findings, the one that has not changed for longest is published. A repeat then begins another. */
    private static final int MOST_OPEN = 16_384;

    private static final int MOST_NOTES = 4096;

    /** Longer than the time between two summaries of the pace, and shorter than causes are kept. */
    private static final long NOTE_NANOS = TimeUnit.MINUTES.toNanos(30);

    record Key(Rule rule, Severity severity, @Nullable Symptom symptom, int connection, String variant) {
        // Written out because the generated ones are slow to link at start-up.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that
                    && rule == that.rule
                    && severity == that.severity
                    && symptom == that.symptom
                    && connection == that.connection
                    && variant.equals(that.variant);
        }

        @Override
        public int hashCode() {
            return (rule.name().hashCode() * 31 + connection) * 31 + variant.hashCode();
        }
    }

    private final FrameNotes notes;
    private final Bus results;
    private final CaptureFacts capture;
    private final Function<List<Long>, List<FramePlace>> places;
    private final Causes causes = new Causes();
    private final Comparisons comparisons;

    /** In the order of their last change. */
    private final Map<Key, Row> open = new LinkedHashMap<>();

    /** Notes that are not about one connection. They fold for as long as they keep coming. */
    private final Map<Key, Row> generalNotes = new LinkedHashMap<>();

    private final IdentityHashMap<Review, List<Row>> foreseen = new IdentityHashMap<>();

    /** A row that may be over sooner than repeats could stop. */
    private record Recheck(long due, Row row) {}

    private final Deque<Recheck> rechecks = new ArrayDeque<>();

    /** The open findings of each connection that nothing can explain, and that so end with it. */
    private final Map<Integer, List<Row>> endingWith = new HashMap<>();

    private record News(Finding latest, boolean isFinal) {}

    /** What has changed since the last second, if anybody wants to know. */
    private final Map<Row, News> changed = new LinkedHashMap<>();

    private long numbers;
    private long errors;
    private long warnings;
    private @Nullable Row leading;
    private @Nullable Row remark;

    Findings(
            Context context,
            CaptureFacts capture,
            Function<List<Long>, List<FramePlace>> places,
            Comparisons comparisons) {
        this.comparisons = comparisons;
        this.capture = capture;
        this.places = places;
        notes = context.notes();
        results = context.results();
    }

    void add(Observation observed, Claim claim) {
        Row row = rowFor(observed, claim);
        Finding occurrence = claim.finding(row.number, observed, capture.frames > 0);
        row.add(observed, claim, occurrence);
        compare(row, claim, true);
        if (notes.isRecording()) {
            for (long frame : new TreeSet<>(observed.frames())) {
                Dissection dissection = notes.at(frame);
                dissection.addText(Fields.RDMA_FINDING, occurrence.rule().id());
                dissection.addText(Fields.RDMA_FINDING_SEVERITY, Words.of(occurrence.severity()));
                dissection.addText(Fields.RDMA_FINDING_SUMMARY, occurrence.summary());
                if (claim.breach != null
                        && frame == observed.frames().get(observed.frames().size() - 1)) {
                    dissection.addText(Fields.RDMA_BREACH, claim.breach.id());
                    if (!claim.wrongField.isEmpty()) {
                        dissection.addText(Fields.RDMA_BREACH_FIELD, claim.wrongField);
                    }
                    occurrence.fact("seen").ifPresent(seen -> dissection.addText(Fields.RDMA_BREACH_SEEN, seen));
                    occurrence.fact("due").ifPresent(due -> dissection.addText(Fields.RDMA_BREACH_DUE, due));
                }
            }
        }
        announce(row, observed, occurrence, true);
    }

    /** The claim holds its finding open until the review's next turn. */
    void foresee(Review review, Observation observed, Claim claim) {
        Row row = rowFor(observed, claim);
        Finding occurrence = claim.finding(row.number, observed, true);
        row.foresee(observed, claim, occurrence);
        compare(row, claim, false);
        foreseen.computeIfAbsent(review, unused -> new ArrayList<>(1)).add(row);
        announce(row, observed, occurrence, false);
    }

    private void compare(Row row, Claim claim, boolean isFinal) {
        if (claim.failure != null && (claim.severity != Severity.INFO || claim.rule == CommandRule.COMMAND_FAILED)) {
            comparisons.failed(row, claim.failure, isFinal);
        }
    }

    /** Only root causes are described, and so merged. */
    private void describe(Row row) {
        Predicate<Row> isRoot = any -> causes.of(any, cause -> cause.finding != null) == null;
        if (row.incident == null || row.finding == null || !isRoot.test(row)) {
            comparisons.forget(row);
            return;
        }
        for (Row merged :
                comparisons.describe(row, other -> other.foreseen == 0 && !other.isCited && isRoot.test(other))) {
            open.remove(merged.key, merged);
            complete(merged);
        }
        causes.add(row, List.copyOf(row.hosts));
    }

    void withdraw(Review review) {
        List<Row> rows = foreseen.isEmpty() ? null : foreseen.remove(review);
        if (rows != null) {
            for (Row row : rows) {
                if (--row.foreseen == 0 && row.finding == null) {
                    recheck(row);
                }
            }
        }
    }

    void closed(int connection) {
        List<Row> rows = endingWith.isEmpty() ? null : endingWith.remove(connection);
        if (rows != null) {
            for (Row row : rows) {
                row.hasEnded = true;
                recheck(row);
            }
        }
    }

    private void recheck(Row row) {
        rechecks.add(new Recheck(capture.now + Review.QUIET_NANOS, row));
    }

    private Row rowFor(Observation observed, Claim claim) {
        Integer connection = claim.acrossConnections ? null : observed.connection();
        Key key =
                new Key(claim.rule, claim.severity, claim.symptom, connection == null ? 0 : connection, claim.variant);
        boolean isGeneral = connection == null && claim.severity == Severity.INFO;
        Map<Key, Row> table = isGeneral ? generalNotes : open;
        Row row = table.remove(key);
        if (row == null && table.size() >= (isGeneral ? MOST_NOTES : MOST_OPEN)) {
            complete(Objects.requireNonNull(
                    table.remove(table.keySet().iterator().next())));
        }
        if (row == null) {
            row = new Row(++numbers, key, observed, claim);
            if (connection != null && claim.symptom == null) {
                endingWith
                        .computeIfAbsent(connection, unused -> new ArrayList<>(1))
                        .add(row);
            }
        }
        row.touched = capture.now;
        table.put(key, row);
        return row;
    }

    private void announce(Row row, Observation observed, Finding occurrence, boolean isFinal) {
        causes.add(row, observed.hosts());
        if (results.channel(Finding.Progress.class).isWanted()) {
            changed.put(row, new News(occurrence, isFinal));
        }
        if (!row.isAnnounced) {
            row.isAnnounced = true;
            results.publish(new Finding.Onset(occurrence));
        }
    }

    private void tellProgress() {
        changed.forEach(this::tell);
        changed.clear();
    }

    private void tell(Row row, News news) {
        Finding settled = row.finding;
        if (settled == null && row.foreseen == 0) {
            return;
        }
        Finding soFar = settled == null
                ? news.latest
                : news.isFinal || row.foreseen == 0 ? settled : settled.plus(news.latest, 0);
        Row cause = causes.of(row, any -> any.finding != null || any.foreseen > 0);
        results.publish(new Finding.Progress(
                soFar.completed(
                        cause == null ? null : new Finding.Cause(cause.number, cause.rule),
                        places.apply(soFar.frames())),
                news.latest,
                capture.now));
    }

    /** A finding is over when it has not come again for as long as its effects may take, and its cause is no longer under review. */
    void advanceTo(long now) {
        tellProgress();
        results.publish(new Clock(now));
        endStillNotes(now);
        causes.advanceTo(now, open.values());
        while (!rechecks.isEmpty() && rechecks.element().due <= now) {
            Row row = rechecks.remove().row;
            if (row.foreseen == 0 && (row.hasEnded || row.finding == null) && open.remove(row.key, row)) {
                complete(row);
            }
        }
        while (!open.isEmpty()) {
            Map.Entry<Key, Row> oldest = open.entrySet().iterator().next();
            Row row = oldest.getValue();
            if (now - row.touched <= Causes.AFTERMATH_NANOS) {
                return;
            }
            open.remove(oldest.getKey());
            Row cause = row.foreseen > 0 ? null : causes.of(row, any -> !any.isComplete || any.finding != null);
            if (row.foreseen > 0 || (cause != null && cause.finding == null)) {
                row.touched = now;
                open.put(oldest.getKey(), row);
            } else {
                complete(row);
            }
        }
    }

    private void endStillNotes(long now) {
        while (!generalNotes.isEmpty()) {
            Row row = generalNotes.values().iterator().next();
            if (now - row.touched <= NOTE_NANOS) {
                return;
            }
            generalNotes.remove(row.key);
            if (row.foreseen > 0) {
                row.touched = now;
                generalNotes.put(row.key, row);
            } else {
                complete(row);
            }
        }
    }

    private void complete(Row row) {
        News untold = changed.remove(row);
        if (untold != null) {
            tell(row, untold);
        }
        describe(row);
        row.isComplete = true;
        endingWith.computeIfPresent(
                row.key.connection, (unused, rows) -> rows.remove(row) && rows.isEmpty() ? null : rows);
        Finding finding = row.finding;
        if (finding == null) {
            results.publish(new Finding.Withdrawn(row.number, row.mergedInto));
            return;
        }
        Row cause = causes.of(row, any -> any.finding != null);
        row.cause = cause;
        if (cause != null) {
            cause.isCited = true;
        } else if (row.severity != Severity.INFO || (row.weight >= 0 && row.symptom != null)) {
            finding = comparisons.withChanges(row, finding);
        }
        row.finding = finding.completed(
                cause == null ? null : new Finding.Cause(cause.number, cause.rule), places.apply(finding.frames()));
        errors += row.severity == Severity.ERROR ? 1 : 0;
        warnings += row.severity == Severity.WARNING ? 1 : 0;
        row.harm = row.harm.with(Harm.of(finding));
        weigh(row);
        remark = row.severity == Severity.INFO && row.weight > (remark == null ? -1 : remark.weight) ? row : remark;
        results.publish(row.finding);
    }

    /** Passes its harm up to the root cause, which may then lead the verdict. */
    private void weigh(Row row) {
        Row root = row;
        while (root.cause != null) {
            root.cause.harm = root.cause.harm.with(root.harm);
            root = root.cause;
        }
        if (root.isComplete && root.harm.severity() != Severity.INFO && (leading == null || outweighs(root, leading))) {
            leading = root;
        }
    }

    private static boolean outweighs(Row one, Row other) {
        int order = one.harm.compareTo(other.harm);
        return order != 0
                ? order > 0
                : Objects.requireNonNull(one.finding).firstFrame()
                        < Objects.requireNonNull(other.finding).firstFrame();
    }

    Verdict close(List<String> reasons, List<String> unchecked, Map<String, Long> benign) {
        List.copyOf(foreseen.keySet()).forEach(this::withdraw);
        tellProgress();
        results.publish(new Clock(capture.now));
        open.values().stream()
                .filter(row -> row.incident != null)
                .sorted(Comparator.comparingLong(row -> row.span.from()))
                .toList()
                .forEach(this::describe);
        List<Row> rest = new ArrayList<>(open.values());
        rest.addAll(generalNotes.values());
        open.clear();
        generalNotes.clear();
        // Of two that could each explain the other, the later is the effect.
        rest.sort((one, other) -> Long.compare(other.span.from(), one.span.from()));
        rest.forEach(this::complete);
        // Beside a fault, a note is news only if it accounts for more time than the fault cost.
        boolean isNews = remark != null
                && (leading == null
                        || (errors == 0 && leading.harm.nanos() > 0 && remark.weight > 2 * leading.harm.nanos()));
        return new Verdict(
                leading == null ? null : leading.finding,
                remark != null && isNews ? remark.finding : null,
                errors,
                warnings,
                reasons,
                unchecked,
                benign);
    }
}
