package org.rdmascope.diagnosis;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Definition;
import org.rdmascope.model.rule.Symptom;

/** The recent findings that can account for others, and the choice among them. */
final class KnownCauses {
    private static final int MAX_HOST_PAIRS = 4096;
    private static final int MAX_PER_PAIR = 32;

    /** How long after its cause a consequence may show: storage hosts wait for half a minute or a whole one before they act. */
    private static final long AFTERMATH_NANOS = TimeUnit.SECONDS.toNanos(90);

    /** Loss is mended, and a pause over, within this time. */
    private static final long BRIEF_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Map<HostPair, Deque<Folded>> byHosts = new LinkedHashMap<>();

    void add(Folded finding) {
        if (finding.first.severity == Severity.INFO
                || finding.first.rule.definition().explains().isEmpty()) {
            return;
        }
        for (HostPair hosts : finding.hosts) {
            if (byHosts.size() == MAX_HOST_PAIRS && !byHosts.containsKey(hosts)) {
                byHosts.remove(byHosts.keySet().iterator().next());
            }
            Deque<Folded> known = byHosts.computeIfAbsent(hosts, unused -> new ArrayDeque<>(2));
            if (!known.contains(finding)) {
                known.add(finding);
            }
            if (known.size() > MAX_PER_PAIR) {
                known.remove();
            }
        }
    }

    /** One on the same connection beats one on another, a proven one a likely one, and an earlier one a later one. */
    @Nullable
    Folded of(Folded effect) {
        return effect.hosts.stream()
                .map(byHosts::get)
                .filter(Objects::nonNull)
                .flatMap(Deque::stream)
                .filter(cause -> explains(cause, effect))
                .min(Comparator.<Folded, Boolean>comparing(cause -> !cause.sharesConnectionWith(effect))
                        .thenComparing(cause -> cause.finding.confidence())
                        .thenComparingLong(cause -> cause.from))
                .orElse(null);
    }

    private static boolean explains(Folded cause, Folded effect) {
        Definition rule = cause.first.rule.definition();
        Symptom symptom = effect.first.rule.definition().symptom();
        if (symptom == null
                || !rule.explains().contains(symptom)
                || cause.first.rule == effect.first.rule
                || cause.followsFrom(effect)) {
            return false;
        }
        long reach = symptom == Symptom.LOSS || symptom == Symptom.SLOWNESS || rule.symptom() == Symptom.LOSS
                ? BRIEF_NANOS
                : AFTERMATH_NANOS;
        boolean inTime = cause.from <= effect.to && (effect.from <= cause.to || effect.from - cause.to <= reach);
        return inTime && (rule.betweenHosts() || cause.sharesConnectionWith(effect));
    }
}
