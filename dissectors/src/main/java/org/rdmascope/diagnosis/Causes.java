package org.rdmascope.diagnosis;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Definition;
import org.rdmascope.model.rule.Symptom;

/**
 * Decides which finding explains which, and nothing else does. A cause explains its effect's symptom, is on its connection or
 * between its hosts, begins before it, reaches up to it, and is large enough.
 */
final class Causes {
    static final int MAX_HOST_PAIRS = 4096;

    /** How long after its cause a consequence may show: storage hosts wait for half a minute or a whole one before they act. */
    static final long AFTERMATH_NANOS = TimeUnit.SECONDS.toNanos(90);

    private static final int MAX_PER_PAIR = 32;

    /** Loss is mended, and a pause over, within this time. */
    private static final long BRIEF_NANOS = TimeUnit.SECONDS.toNanos(2);

    /** The first sign of a cause may pass the tap a little after that of its effect. */
    private static final long SIGN_LAG_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** A tap sees only a part of what a cause does, so a cause need account for only one in this many of its effect. */
    private static final int SEEN_ONE_IN = 3;

    /** Some effects are judged only when their connection is given up, which may be long after they began. */
    private static final long KEPT_NANOS = TimeUnit.HOURS.toNanos(1);

    private final Map<HostPair, Deque<Row>> byHosts = new LinkedHashMap<>();
    private long nextPruning = Long.MIN_VALUE;

    void add(Row row, List<HostPair> pairs) {
        Set<Symptom> explains = row.rule.definition().explains();
        if (explains.isEmpty()
                || (row.severity == Severity.INFO && explains.stream().noneMatch(Symptom::isHarmless))) {
            return;
        }
        for (HostPair hosts : pairs) {
            if (byHosts.size() == MAX_HOST_PAIRS && !byHosts.containsKey(hosts)) {
                byHosts.remove(byHosts.keySet().iterator().next());
            }
            Deque<Row> known = byHosts.computeIfAbsent(hosts, unused -> new ArrayDeque<>(2));
            if (!known.contains(row)) {
                known.add(row);
            }
            if (known.size() > MAX_PER_PAIR) {
                known.remove();
            }
        }
    }

    /** Forgets the causes that are long over, unless one of the {@code open} findings between their hosts may need them. */
    void advanceTo(long now, Collection<Row> open) {
        if (now < nextPruning) {
            return;
        }
        nextPruning = now - Math.floorMod(now, KEPT_NANOS) + KEPT_NANOS;
        Set<HostPair> troubled = new HashSet<>();
        open.forEach(row -> troubled.addAll(row.hosts));
        byHosts.entrySet()
                .removeIf(pair -> !troubled.contains(pair.getKey())
                        && pair.getValue().removeIf(row -> row.isComplete && now - row.touched > KEPT_NANOS)
                        && pair.getValue().isEmpty());
    }

    /** One that explains the very symptom beats one that explains its wider kind, one on the same connection one on another, a
     * proven one a likely one, and an earlier one a later one.
     */
    @Nullable
    Row of(Row effect, Predicate<Row> mayServe) {
        Symptom symptom = effect.symptom;
        if (symptom == null) {
            return null;
        }
        return effect.hosts.stream()
                .map(byHosts::get)
                .filter(Objects::nonNull)
                .flatMap(Deque::stream)
                .filter(cause ->
                        mayServe.test(cause) && isOfKind(cause, effect, symptom) && fits(cause, effect, symptom))
                .min(Comparator.<Row, Boolean>comparing(
                                cause -> !cause.rule.definition().explains().contains(symptom))
                        .thenComparing(cause -> !cause.sharesConnectionWith(effect))
                        .thenComparing(cause -> cause.isLikely)
                        .thenComparingLong(cause -> cause.span.from()))
                .orElse(null);
    }

    private static boolean isOfKind(Row cause, Row effect, Symptom symptom) {
        Definition rule = cause.rule.definition();
        return (rule.explains().contains(symptom) || rule.explains().contains(symptom.wider()))
                && (symptom.isHarmless() || (cause.severity != Severity.INFO && !cause.wasLetPass))
                && (rule.betweenHosts() || cause.sharesConnectionWith(effect))
                && cause.rule != effect.rule
                && !cause.followsFrom(effect);
    }

    private static boolean fits(Row cause, Row effect, Symptom symptom) {
        Definition rule = cause.rule.definition();
        boolean isBrief = symptom == Symptom.LOSS
                || symptom == Symptom.SLOWNESS
                || (rule.extent() != Definition.Extent.ANYTHING
                        && cause.severity != Severity.ERROR
                        && symptom.wider() != Symptom.HANG_UP);
        long reach = isBrief ? BRIEF_NANOS : AFTERMATH_NANOS;
        Row.Spell near = cause.spells()
                .filter(spell -> spell.span().from() <= effect.span.to() + SIGN_LAG_NANOS
                        && effect.span.from() - spell.span().to() <= reach)
                .reduce(Row.Spell::with)
                .orElse(null);
        // A rate is slow over its whole window. A wait or a silence is not explained by what came when most of it was
        // over.
        long latest = symptom == Symptom.SLOWNESS ? effect.span.to() : effect.span.from() + effect.span.nanos() / 2;
        return near != null
                && near.span().from() <= latest + SIGN_LAG_NANOS
                && isLargeEnough(cause, near, effect, symptom);
    }

    private static boolean isLargeEnough(Row cause, Row.Spell near, Row effect, Symptom symptom) {
        boolean isFatal = cause.severity == Severity.ERROR;
        return switch (cause.rule.definition().extent()) {
            case ANYTHING -> true;
            case ITS_TIME -> isFatal || SEEN_ONE_IN * near.nanos() >= effect.longestWait;
            case ITS_PACKETS ->
                (symptom == Symptom.STUCK_WORK || symptom.wider() == Symptom.HANG_UP)
                        ? isFatal
                        : SEEN_ONE_IN * near.count() >= effect.lostPackets;
        };
    }
}
