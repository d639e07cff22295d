package org.rdmascope.output.stats;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.model.path.Trail;

/** Keeps the packets around those that a tap lacks, for a report. Only the end shows which of them the network lost. */
public final class Ladders {
    private static final int RECENT = 16;
    private static final int MOST_PAIRS = 16;
    private static final int MOST_KEPT = 2048;
    private static final int RUNGS = 36;

    private final LadderExcerpt opening = new LadderExcerpt(trail -> true, RUNGS);
    private final Deque<Trail> recent = new ArrayDeque<>();
    private final Map<HostRoute, LadderExcerpt> troubled = new LinkedHashMap<>();
    private @Nullable HostRoute firstPair;

    public void watch(Bus results) {
        results.on(Trail.class, this::add);
    }

    private static HostRoute pair(Address one, Address other) {
        return one.compareTo(other) < 0 ? new HostRoute(one, other) : new HostRoute(other, one);
    }

    private static HostRoute pair(Trail trail) {
        return pair(trail.from(), trail.to());
    }

    private void add(Trail trail) {
        HostRoute pair = pair(trail);
        firstPair = firstPair == null ? pair : firstPair;
        if (!opening.isFull() && pair.equals(firstPair)) {
            opening.add(trail);
        }
        LadderExcerpt excerpt = troubled.isEmpty() ? null : troubled.get(pair);
        // Before any has arrived, the later tap may not have been capturing.
        if (excerpt == null
                && troubled.size() < MOST_PAIRS
                && !trail.arrived()
                && recent.stream().anyMatch(other -> pair(other).equals(pair) && other.arrived())) {
            excerpt = new LadderExcerpt(other -> !other.arrived(), MOST_KEPT);
            recent.stream().filter(other -> pair(other).equals(pair)).forEach(excerpt::add);
            troubled.put(pair, excerpt);
        }
        if (excerpt != null) {
            excerpt.add(trail);
        }
        recent.add(trail);
        if (recent.size() > RECENT) {
            recent.remove();
        }
    }

    /** The first losses between two hosts, or else the capture's first packets. */
    public Ladder of(List<PathHop> hops) {
        for (LadderExcerpt excerpt : troubled.values()) {
            List<Ladder.Rung> rungs = excerpt.ladder(hops).rungs();
            Set<Trail> lost = rungs.stream()
                    .filter(Ladder.Rung::isLoss)
                    .map(Ladder.Rung::trail)
                    .collect(Collectors.toSet());
            if (!lost.isEmpty()) {
                LadderExcerpt losses = new LadderExcerpt(lost::contains, RUNGS);
                for (Ladder.Rung rung : rungs) {
                    if (rung.afterGap()) {
                        losses.skip();
                    }
                    losses.add(rung.trail());
                }
                return losses.ladder(hops);
            }
        }
        return opening.ladder(hops);
    }
}
