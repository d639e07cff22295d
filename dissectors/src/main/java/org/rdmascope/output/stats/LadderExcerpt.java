package org.rdmascope.output.stats;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.rdmascope.model.path.Mishap;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.model.path.Trail;

/** Picks the wanted packets from those of two hosts, each with a few of its neighbours. */
public final class LadderExcerpt {
    private static final int BEFORE = 2;
    private static final int AFTER = 3;

    private final Predicate<Trail> wanted;
    private final int most;
    private final List<Ladder.Rung> kept = new ArrayList<>();
    private final Deque<Trail> recent = new ArrayDeque<>();
    private int following;
    private boolean skipped;

    public LadderExcerpt(Predicate<Trail> wanted, int most) {
        this.wanted = wanted;
        this.most = most;
    }

    public void add(Trail trail) {
        if (isFull()) {
            return;
        }
        if (wanted.test(trail)) {
            recent.forEach(this::keep);
            recent.clear();
            keep(trail);
            following = AFTER;
        } else if (following > 0) {
            keep(trail);
            following--;
        } else {
            recent.add(trail);
            if (recent.size() > BEFORE) {
                recent.remove();
                skipped = true;
            }
        }
    }

    /** The next packet does not follow the last. */
    public void skip() {
        recent.clear();
        following = 0;
        skipped = true;
    }

    private void keep(Trail trail) {
        kept.add(new Ladder.Rung(trail, skipped && !kept.isEmpty(), null));
        skipped = false;
    }

    public boolean isFull() {
        return kept.size() >= most;
    }

    /** With what the hops say of each packet. The sender of the first wanted one is on the left. */
    public Ladder ladder(List<PathHop> hops) {
        Map<Long, Mishap> mishaps = new HashMap<>();
        hops.stream()
                .filter(hop -> !kept.isEmpty()
                        && hop.joins(
                                kept.get(0).trail().from(), kept.get(0).trail().to()))
                .forEach(hop -> mishaps.putAll(hop.mishaps()));
        return new Ladder(
                kept.stream()
                        .map(rung -> new Ladder.Rung(
                                rung.trail(), rung.afterGap(), rung.trail().among(mishaps)))
                        .toList(),
                kept.stream()
                        .map(Ladder.Rung::trail)
                        .filter(wanted)
                        .map(Trail::from)
                        .findFirst()
                        .orElse(null));
    }
}
