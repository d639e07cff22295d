package org.rdmascope.analysis.hosts;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** When each resource of one kind was listed by its host, and when not. The numbers that name resources get reused. */
final class Sightings<T> {
    static final int MAX_LIVES = 131_072;

    /** How well a resource's life fits a stretch of the capture; the better last. */
    enum Fit {
        NONE,
        /** No snapshot rules it out. */
        POSSIBLE,
        LISTED_MEANWHILE
    }

    /** One resource, from the first snapshot that lists it to the last. */
    static final class Life<T> {
        final KnownHost host;
        final T resource;

        /** The snapshot before those; the least of all times if there is none. */
        final long absentBefore;

        final long first;
        long last;

        /** The snapshot after those; the greatest of all times if there is none. */
        long absentAfter = Long.MAX_VALUE;

        private Life(KnownHost host, T resource, long absentBefore, long time) {
            this.host = host;
            this.resource = resource;
            this.absentBefore = absentBefore;
            first = time;
            last = time;
        }

        Fit fit(long from, long to) {
            if (first <= to && from <= last) {
                return Fit.LISTED_MEANWHILE;
            }
            return absentBefore < to && from < absentAfter ? Fit.POSSIBLE : Fit.NONE;
        }
    }

    private record Listing<T>(long time, Map<T, Life<T>> lives) {}

    private final Function<T, Set<Long>> numbers;
    private final Map<Long, Set<Life<T>>> byNumber = new HashMap<>();
    private final Map<KnownHost, Listing<T>> latest = new HashMap<>();
    private final Deque<Life<T>> ended = new ArrayDeque<>();
    private int size;

    /** A resource can be found under each of its {@code numbers}. */
    Sightings(Function<T, Set<Long>> numbers) {
        this.numbers = numbers;
    }

    /**
     * Takes a host's list. Returns whether there was room for all of it; resources that are gone make room, the oldest first.
     *
     * @param isWhole whether what the list lacks is known not to exist
     */
    boolean accept(KnownHost host, long time, List<T> resources, boolean isWhole) {
        Listing<T> before = latest.getOrDefault(host, new Listing<>(Long.MIN_VALUE, new HashMap<>()));
        boolean provesAbsence = isWhole && time > before.time();
        Map<T, Life<T>> lives = new LinkedHashMap<>();
        for (T resource : resources) {
            Life<T> life = before.lives().remove(resource);
            if (life != null) {
                life.last = Math.max(life.last, time);
                lives.put(resource, life);
            }
        }
        for (Life<T> gone : before.lives().values()) {
            gone.absentAfter = provesAbsence ? time : Long.MAX_VALUE;
            ended.add(gone);
        }
        boolean fits = true;
        for (T resource : resources) {
            if (!lives.containsKey(resource)) {
                fits &= makeRoom();
                if (fits) {
                    lives.put(
                            resource,
                            begin(new Life<>(host, resource, provesAbsence ? before.time() : Long.MIN_VALUE, time)));
                }
            }
        }
        latest.put(host, new Listing<>(time, lives));
        return fits;
    }

    private Life<T> begin(Life<T> life) {
        size++;
        numbers.apply(life.resource)
                .forEach(number -> byNumber.computeIfAbsent(number, unused -> new LinkedHashSet<>(2))
                        .add(life));
        return life;
    }

    private boolean makeRoom() {
        Life<T> oldest = size < MAX_LIVES ? null : ended.poll();
        if (oldest != null) {
            size--;
            for (Long number : numbers.apply(oldest.resource)) {
                byNumber.computeIfPresent(
                        number, (unused, lives) -> lives.remove(oldest) && lives.isEmpty() ? null : lives);
            }
        }
        return size < MAX_LIVES;
    }

    Set<Life<T>> under(long number) {
        return byNumber.getOrDefault(number, Set.of());
    }

    /** The life that fits best; null if none fits, or if those that fit best disagree in their {@code meaning}. */
    @Nullable
    Life<T> best(long number, Function<Life<T>, Fit> fit, Function<T, ?> meaning) {
        Life<T> best = null;
        Fit bestFit = Fit.POSSIBLE;
        boolean isDisputed = false;
        for (Life<T> life : under(number)) {
            Fit own = fit.apply(life);
            if (own.compareTo(bestFit) >= 0) {
                isDisputed = best != null
                        && own == bestFit
                        && (isDisputed
                                || best.host != life.host
                                || !meaning.apply(best.resource).equals(meaning.apply(life.resource)));
                best = life;
                bestFit = own;
            }
        }
        return isDisputed ? null : best;
    }
}
