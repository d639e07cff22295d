package org.rdmascope.browse;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.store.Scratch;

/** Shows a finding from its onset, and replaces its row when its count and cost are final. */
final class FindingLog {
    private record Identity(
            Rule rule,
            Severity severity,
            String variant,
            @Nullable Integer connection) {
        static Identity of(Finding finding) {
            return new Identity(finding.rule(), finding.severity(), finding.variant(), finding.connection());
        }
    }

    final RowLog<Finding> rows;
    private final Map<Identity, Deque<Long>> unfinished = new HashMap<>();
    private final Map<Severity, Long> counts = new ConcurrentHashMap<>();

    FindingLog(Scratch scratch) throws IOException {
        rows = new RowLog<>(ResultKind.FINDINGS, scratch);
    }

    void onset(Finding finding) {
        unfinished
                .computeIfAbsent(Identity.of(finding), unused -> new ArrayDeque<>(1))
                .add(rows.size());
        add(finding);
    }

    void finished(Finding finding) {
        Deque<Long> places = unfinished.get(Identity.of(finding));
        if (places == null) {
            add(finding);
            return;
        }
        rows.put(places.remove(), finding);
        if (places.isEmpty()) {
            unfinished.remove(Identity.of(finding));
        }
    }

    private void add(Finding finding) {
        rows.add(finding);
        counts.merge(finding.severity(), 1L, Long::sum);
    }

    long count(Severity severity) {
        return counts.getOrDefault(severity, 0L);
    }
}
