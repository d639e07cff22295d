package org.rdmascope.spark.fleet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which of the connections between two hosts, as several captures show them, are one and the same. */
final class SameConnections {
    /** Queue pair numbers are reused, so without a set-up only time tells. Hosts' clocks and captures may be this far apart. */
    private static final long MAX_GAP = 60_000_000_000L;

    /** How many uses of one number are tried on either side in time. */
    private static final int NEIGHBOURS = 16;

    private static final Comparator<Sighting> BY_TIME = Comparator.comparingLong(Sighting::start)
            .thenComparing(Sighting::capture)
            .thenComparingLong(Sighting::id);

    private record End(boolean ofFirstEnd, long value) {}

    /** The sightings of each connection, by the first of them. */
    private final Map<Sighting, List<Sighting>> connections = new LinkedHashMap<>();

    private final Map<String, Sighting> byKey = new HashMap<>();
    private final Map<End, NavigableSet<Sighting>> byNumber = new HashMap<>();

    private SameConnections() {}

    /** The sightings of each connection. The answer does not depend on their order. */
    static Collection<List<Sighting>> among(List<Sighting> sightings) {
        SameConnections same = new SameConnections();
        // Those that say most go first, so that the others can join them.
        sightings.stream()
                .sorted(Comparator.comparing((Sighting seen) -> seen.key() == null)
                        .thenComparingInt(seen -> -numbersOf(seen).size())
                        .thenComparing(BY_TIME))
                .forEach(same::add);
        return same.connections.values();
    }

    private void add(Sighting seen) {
        Sighting first = seen.key() != null ? byKey.get(seen.key()) : nearest(seen);
        if (first != null && mayJoin(seen, first)) {
            sightingsOf(first).add(seen);
            return;
        }
        connections.put(seen, new ArrayList<>(List.of(seen)));
        if (seen.key() != null) {
            byKey.put(seen.key(), seen);
        }
        numbersOf(seen)
                .forEach(number -> byNumber.computeIfAbsent(number, unused -> new TreeSet<>(BY_TIME))
                        .add(seen));
    }

    private List<Sighting> sightingsOf(Sighting first) {
        return Objects.requireNonNull(connections.get(first));
    }

    /** Two rows of one capture are two connections, unless they are halves that it could not pair. */
    private boolean mayJoin(Sighting seen, Sighting first) {
        return sightingsOf(first).stream()
                .noneMatch(known -> known.capture().equals(seen.capture())
                        && !Collections.disjoint(numbersOf(known), numbersOf(seen)));
    }

    private @Nullable Sighting nearest(Sighting seen) {
        return numbersOf(seen).stream()
                .map(number -> byNumber.getOrDefault(number, new TreeSet<>(BY_TIME)))
                .flatMap(uses -> Stream.concat(
                        uses.headSet(seen, false).descendingSet().stream().limit(NEIGHBOURS),
                        uses.tailSet(seen, false).stream().limit(NEIGHBOURS)))
                .filter(first -> first.hasEndsOf(seen) && first.nanosFrom(seen) <= MAX_GAP && mayJoin(seen, first))
                .min(Comparator.comparingLong(seen::nanosFrom)
                        .thenComparingLong(first -> Math.abs(first.start() - seen.start())))
                .orElse(null);
    }

    private static List<End> numbersOf(Sighting seen) {
        List<End> numbers = new ArrayList<>();
        if (seen.one() != null) {
            numbers.add(new End(true, seen.one()));
        }
        if (seen.other() != null) {
            numbers.add(new End(false, seen.other()));
        }
        return numbers;
    }
}
