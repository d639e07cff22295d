package org.rdmascope.diagnosis.contrast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Value;

/** Finds the trait in which failures gather more than chance would have them, among trials that ran side by side. */
final class Cluster {
    /** The most often that failures at random may be given a description. */
    private static final double LOG_CHANCE = Math.log(0.002);

    /** A description may miss this share of the failures, which then have a cause of their own. */
    private static final double MOST_MISSED = 0.1;

    /** A trait of more of the successes than this spares too few to be a lead. */
    private static final double MOST_SHARED = 0.6;

    private static final int FEWEST_PLACES = 8;
    private static final int MOST_DISKS = 12;

    /** {@code rivals} counts the traits of its attribute that chance might have picked as well. */
    private record Candidate(Trait trait, double rivals) {}

    private final List<Case> subject;
    private final List<Case> failures;
    private final List<Case> successes;
    private final long passed;

    /** {@code subject} are the failures to describe, and {@code failures} those with their like. */
    Cluster(List<Case> subject, List<Case> failures, List<Case> successes) {
        this.subject = subject;
        this.failures = separateEvents(failures, successes);
        this.successes = successes;
        passed = weight(successes.stream());
    }

    /** What fails on one connection with no success in between is one event, as when a full queue hangs. */
    private static List<Case> separateEvents(List<Case> failures, List<Case> successes) {
        NavigableSet<Long> starts =
                successes.stream().map(trial -> trial.span().from()).collect(Collectors.toCollection(TreeSet::new));
        Map<Integer, Long> lastEvent = new HashMap<>();
        List<Case> events = new ArrayList<>();
        for (Case failure : failures.stream()
                .sorted(Comparator.comparingLong(trial -> trial.span().from()))
                .toList()) {
            Long event = Objects.requireNonNullElse(starts.floor(failure.span().from()), Long.MIN_VALUE);
            if (!event.equals(lastEvent.put(failure.connectionId(), event))) {
                events.add(failure);
            }
        }
        return events;
    }

    static long weight(Stream<? extends Case> trials) {
        return trials.mapToLong(Case::weight).sum();
    }

    /** The best trait, and then any that narrows it down again by more than chance. */
    List<Trait> traits() {
        Trait first = best();
        if (first == null) {
            return List.of();
        }
        Trait second = new Cluster(having(first, subject), having(first, failures), having(first, successes)).best();
        return second == null ? List.of(first) : List.of(first, second);
    }

    private static List<Case> having(Trait trait, List<Case> trials) {
        return trials.stream().filter(trait::fits).toList();
    }

    private @Nullable Trait best() {
        if (passed == 0 || failures.size() < 2) {
            return null;
        }
        Trait best = null;
        double bestLog = 0;
        double bestOwnLog = 0;

        for (Attribute attribute : Attribute.values()) {
            for (Candidate candidate : candidates(attribute)) {
                int inside = having(candidate.trait, failures).size();
                long shared = weight(successes.stream().filter(candidate.trait::fits));
                if (shared > MOST_SHARED * passed
                        || (shared > 0 && inside < (1 - MOST_MISSED) * failures.size())
                        || !appliesToSuccesses(attribute)) {
                    continue;
                }

                double ownLog = Chance.logOfCluster(failures.size() + passed, inside + shared, failures.size(), inside);
                double log = ownLog + Math.log(candidate.rivals);
                if (best == null || (ownLog < bestOwnLog - 1e-9 && log < bestLog)) {
                    best = candidate.trait;
                    bestLog = log;
                    bestOwnLog = ownLog;
                }
            }
        }
        return bestLog + Math.log(Math.max(1, varying())) <= LOG_CHANCE ? best : null;
    }

    private boolean appliesToSuccesses(Attribute attribute) {
        return 2
                        * weight(successes.stream()
                                .filter(trial -> !attribute.valuesOf(trial).isEmpty()))
                >= passed;
    }

    /** How many different ways the attributes have to split the trials. Each is one more try at a description. */
    private int varying() {
        Set<List<Long>> splits = new HashSet<>();
        for (Attribute attribute : Attribute.values()) {
            List<Long> sizes = sizes(attribute).values().stream().sorted().toList();
            if (sizes.size() > 1) {
                splits.add(sizes);
            }
        }
        return splits.size();
    }

    private Map<Value, Long> sizes(Attribute attribute) {
        Map<Value, Long> sizes = new HashMap<>();
        Stream.concat(failures.stream(), successes.stream())
                .forEach(trial ->
                        attribute.valuesOf(trial).forEach(value -> sizes.merge(value, trial.weight(), Long::sum)));
        return sizes;
    }

    private List<Candidate> candidates(Attribute attribute) {
        return switch (attribute.sort) {
            case RANGE -> range(attribute);
            case POSITION ->
                Stream.concat(range(attribute).stream(), stripe(attribute).stream())
                        .toList();
            case IDENTITY, CHOICE, LABEL -> values(attribute);
        };
    }

    /** The alignment, or the stripe of a power of two times a count of disks, that the failures share with the fewest successes. */
    private Optional<Candidate> stripe(Attribute attribute) {
        long[] places = failures.stream()
                .flatMap(trial -> attribute.valuesOf(trial).stream())
                .mapToLong(Trait::number)
                .distinct()
                .sorted()
                .toArray();
        if (places.length < FEWEST_PLACES) {
            return Optional.empty();
        }
        long extent = places[places.length - 1] - places[0];
        // Places are multiples of the block size, which is the grain of any pattern.
        long grain = Long.lowestOneBit(
                sizes(attribute).keySet().stream().mapToLong(Trait::number).reduce(0, (some, next) -> some | next));
        long[] passedAt = successes.stream()
                .flatMap(trial -> attribute.valuesOf(trial).stream())
                .mapToLong(Trait::number)
                .toArray();
        List<Trait.Pattern> patterns = new ArrayList<>();
        for (long chunk = grain; chunk > 0 && chunk < extent; chunk *= 2) {
            long block = 2 * chunk;
            if (Arrays.stream(places).noneMatch(place -> place % block == 0)) {
                patterns.add(new Trait.Unaligned(attribute, block));
            }
            for (int disks = 2; disks <= MOST_DISKS && chunk * disks < extent; disks++) {
                patterns.add(arc(attribute, places, chunk * disks));
            }
        }
        return patterns.stream()
                .min(Comparator.<Trait.Pattern>comparingLong(pattern ->
                                Arrays.stream(passedAt).filter(pattern::holds).count())
                        .thenComparingLong(Trait.Pattern::period))
                .map(pattern -> new Candidate(pattern, (double) patterns.size() * places.length * places.length));
    }

    /** The shortest stretch of the period that holds all places, which is the rest of their widest gap. */
    private static Trait.Periodic arc(Attribute attribute, long[] places, long period) {
        long[] within =
                Arrays.stream(places).map(place -> place % period).sorted().toArray();
        int after = 0;
        long widest = within[0] + period - within[within.length - 1];
        for (int i = 1; i < within.length; i++) {
            if (within[i] - within[i - 1] > widest) {
                widest = within[i] - within[i - 1];
                after = i;
            }
        }
        return new Trait.Periodic(attribute, period, within[after], within[Math.floorMod(after - 1, within.length)]);
    }

    private List<Candidate> values(Attribute attribute) {
        Map<Value, Long> counts = subject.stream()
                .flatMap(trial -> attribute.valuesOf(trial).stream())
                .collect(Collectors.groupingBy(value -> value, LinkedHashMap::new, Collectors.counting()));
        counts.values().removeIf(count -> count < (1 - MOST_MISSED) * subject.size());
        long rivals = counts.isEmpty()
                ? 0
                : Math.max(
                        1,
                        sizes(attribute).values().stream()
                                .filter(size -> size > 1)
                                .count());
        return counts.keySet().stream()
                .map(value -> new Candidate(new Trait.Equal(attribute, value), rivals))
                .toList();
    }

    private List<Candidate> range(Attribute attribute) {
        List<Value.Quantity> own = failures.stream()
                .flatMap(trial -> attribute.valuesOf(trial).stream())
                .map(Value.Quantity.class::cast)
                .sorted(Comparator.comparingLong(Value.Quantity::number))
                .toList();
        if (own.size() < failures.size()) {
            return List.of();
        }
        NavigableSet<Long> all =
                sizes(attribute).keySet().stream().map(Trait::number).collect(Collectors.toCollection(TreeSet::new));
        Value.Quantity least = own.get(0);
        Value.Quantity most = own.get(own.size() - 1);
        boolean isBoundBelow = least.number() > all.first();
        boolean isBoundAbove = most.number() < all.last();
        if (!isBoundBelow && !isBoundAbove) {
            return List.of();
        }
        // Bounds are fitted to the failures, which hold them in place: two could have been put anywhere, and one at
        // either end.
        return List.of(new Candidate(
                new Trait.Range(attribute, isBoundBelow ? least : null, isBoundAbove ? most : null),
                isBoundBelow && isBoundAbove ? (double) all.size() * own.size() : 2.0 * own.size()));
    }
}
