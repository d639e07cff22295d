package org.rdmascope.diagnosis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.contrast.Incident;
import org.rdmascope.diagnosis.contrast.Trial;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Harm;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.Severity;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.model.rule.Symptom;

/** A finding while repeats may still be added to it, and its place among causes and effects. */
final class Row {
    private static final int REMEMBERED = 64;
    private static final int MOST_SPELLS = 32;

    /** Repeats that are closer than this are one spell. */
    private static final long SPELL_NANOS = 2_000_000_000L;

    /** Repeats that are closer than this are one beat of a rhythm. */
    private static final long APART_NANOS = 200_000_000;

    private static final int FEWEST_BEATS = 4;

    /** Repeats that came close together, with what they add up to. */
    record Spell(TimeSpan span, long count, long nanos) {
        Spell with(Spell other) {
            return new Spell(span.with(other.span), count + other.count, nanos + other.nanos);
        }
    }

    final long number;
    final Findings.Key key;
    final Rule rule;
    final Severity severity;
    final @Nullable Symptom symptom;
    final boolean wasLetPass;
    final Set<HostPair> hosts = new LinkedHashSet<>(2);

    /** Null while all that speaks for it is under review. */
    @Nullable
    Finding finding;

    /** How many claims under review would add to it. */
    int foreseen;

    boolean isLikely;
    TimeSpan span;

    /** What a cause has to account for: the packets lost in all, and the longest single wait. */
    long lostPackets;

    long longestWait;

    /** When it last changed, by the ledger's clock. */
    long touched;

    @Nullable
    Row cause;

    /** Its own and its effects', as far as they are complete. */
    Harm harm;

    /** The time that it accounts for, if it may join the headline; else negative. */
    long weight = -1;

    /** Null once its failures have been compared. */
    @Nullable
    Incident incident;

    final List<Trial> failures = new ArrayList<>(0);

    /** Whether a finding that has been published names it as its cause. */
    boolean isCited;

    @Nullable
    Long mergedInto;

    boolean isAnnounced;
    boolean isComplete;

    /** Whether its connection has closed. */
    boolean hasEnded;

    private final List<Spell> spells = new ArrayList<>(1);
    private final List<Long> starts = new ArrayList<>(1);
    private long lastEnd;
    private @Nullable Spell underReview;
    private final Set<Integer> connections = new HashSet<>(2);
    private final Set<Integer> counted = new HashSet<>(2);
    private @Nullable Integer latest;

    Row(long number, Findings.Key key, Observation first, Claim claim) {
        this.key = key;
        this.number = number;
        rule = claim.rule;
        severity = claim.severity;
        symptom = claim.symptom;
        wasLetPass = claim.wasLetPass;
        span = first.span();
        harm = new Harm(severity, 0);
    }

    void add(Observation observed, Claim claim, Finding occurrence) {
        Integer connection = observed.connection();
        boolean isNew = connection != null && !connection.equals(latest) && !counted.contains(connection);
        if (isNew && counted.size() < REMEMBERED) {
            counted.add(connection);
        }
        latest = connection;
        span = finding == null && foreseen == 0 ? observed.span() : span;
        finding = finding == null ? occurrence : finding.plus(occurrence, isNew ? 1 : 0);
        weight = claim.weight < 0 ? weight : Math.max(0, weight) + claim.weight;
        lostPackets += claim.count * claim.lostPackets;
        longestWait = Math.max(longestWait, claim.cost.nanos());
        if (starts.size() < MOST_SPELLS && (starts.isEmpty() || observed.span().from() - lastEnd > APART_NANOS)) {
            starts.add(observed.span().from());
        }
        lastEnd = Math.max(lastEnd, observed.span().to());
        Spell spell = widen(observed, claim, finding);
        int last = spells.size() - 1;
        if (last >= 0
                && spell.span.from() - spells.get(last).span.to() <= SPELL_NANOS
                && spells.get(last).span.from() - spell.span.to() <= SPELL_NANOS) {
            spells.set(last, spells.get(last).with(spell));
        } else {
            spells.add(spell);
        }
        if (spells.size() > MOST_SPELLS) {
            spells.set(0, spells.remove(0).with(spells.get(0)));
        }
    }

    void foresee(Observation observed, Claim claim, Finding occurrence) {
        foreseen++;
        underReview = widen(observed, claim, occurrence);
    }

    private Spell widen(Observation observed, Claim claim, Finding told) {
        span = span.with(observed.span());
        isLikely = told.confidence() == Finding.Confidence.LIKELY;
        if (observed.connection() != null && connections.size() < REMEMBERED) {
            connections.add(observed.connection());
        }
        if (hosts.size() < Causes.MAX_HOST_PAIRS) {
            hosts.addAll(observed.hosts());
        }
        return new Spell(observed.span(), claim.count, claim.cost.nanos());
    }

    /** The time from one repeat to the next, if that is the same within a tenth; else 0. */
    long period() {
        LongSummaryStatistics gaps = IntStream.range(1, starts.size())
                .mapToLong(i -> starts.get(i) - starts.get(i - 1))
                .summaryStatistics();
        return starts.size() >= FEWEST_BEATS && (double) (gaps.getMax() - gaps.getMin()) <= 0.2 * gaps.getAverage()
                ? Math.round(gaps.getAverage())
                : 0;
    }

    /** The other ceases to be a finding. */
    void absorb(Row other) {
        Finding more = Objects.requireNonNull(other.finding);
        finding =
                Objects.requireNonNull(finding).plus(more, counted.containsAll(other.counted) ? 0 : more.connections());
        span = span.with(other.span);
        hosts.addAll(other.hosts);
        connections.addAll(other.connections);
        counted.addAll(other.counted);
        spells.addAll(other.spells);
        lostPackets += other.lostPackets;
        longestWait = Math.max(longestWait, other.longestWait);
        other.finding = null;
        other.mergedInto = number;
    }

    /** Empty if it has been withdrawn. */
    Stream<Spell> spells() {
        return Stream.concat(spells.stream(), Stream.ofNullable(foreseen > 0 ? underReview : null));
    }

    boolean sharesConnectionWith(Row other) {
        return !Collections.disjoint(connections, other.connections);
    }

    /** Whether the other is among its causes, however far up. */
    boolean followsFrom(Row other) {
        return cause != null && (cause == other || cause.followsFrom(other));
    }
}
