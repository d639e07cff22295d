package org.rdmascope.browse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Verdict;
import org.rdmascope.store.Scratch;

/** Shows a finding from its onset, and replaces its row as its count and cost grow. */
final class FindingLog {
    private record Unfinished(long place, Severity severity) {}

    final RowLog<Finding> rows;
    private final Map<Long, Unfinished> unfinished = new HashMap<>();
    private final Map<Severity, Long> counts = new ConcurrentHashMap<>();

    /** The place of the verdict's finding. */
    volatile long leading = Order.ABSENT;

    FindingLog(Scratch scratch) throws IOException {
        rows = new RowLog<>(ResultKind.FINDINGS, scratch);
    }

    void onset(Finding finding) {
        unfinished.put(finding.number(), new Unfinished(rows.size(), finding.severity()));
        rows.put(rows.size(), finding);
        counts.merge(finding.severity(), 1L, Long::sum);
    }

    void progressed(Finding soFar) {
        rows.put(Objects.requireNonNull(unfinished.get(soFar.number())).place, soFar);
    }

    void finished(Finding finding) {
        rows.put(take(finding.number()).place, finding);
    }

    void withdrawn(long number) {
        Unfinished gone = take(number);
        counts.merge(gone.severity, -1L, Long::sum);
        unfinished.computeIfPresent(
                rows.remove(gone.place).number(), (moved, old) -> new Unfinished(gone.place, old.severity));
    }

    void judged(Verdict verdict) {
        Finding first = verdict.finding();
        if (first == null) {
            return;
        }
        try {
            rows.reader()
                    .find(Extent.ALL, finding -> finding.number() == first.number(), 1)
                    .forEach(row -> leading = row.index());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Unfinished take(long number) {
        return Objects.requireNonNull(unfinished.remove(number));
    }

    long count(Severity severity) {
        return counts.getOrDefault(severity, 0L);
    }
}
