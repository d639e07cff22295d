package org.rdmascope.taps.match;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.Lane;
import org.rdmascope.taps.clock.Link;

/** The clocks between each two taps. It keeps the lanes aligned as their clocks drift or are set. */
final class Links {
    private static final long REALIGN_PACKETS = 1 << 15;
    private static final long REALIGN_NANOS = 2_000_000_000L;

    /** A link, whose first tap is the one that came first. */
    static final class Pair {
        final Link link;
        private final Tap first;
        private final Tap second;
        private long nextCount = 64;
        private long nextTime;
        private int steps;

        private Pair(Tap first, Tap second, Link link) {
            this.first = first;
            this.second = second;
            this.link = link;
            nextTime = first.lastTime + REALIGN_NANOS;
        }

        void recorded() {
            if (link.recorded() >= nextCount || first.lastTime >= nextTime || link.steps() != steps) {
                nextCount = link.recorded() + Math.min(link.recorded(), REALIGN_PACKETS);
                nextTime = first.lastTime + REALIGN_NANOS;
                steps = link.steps();
                realign(first.lane, second.lane);
            }
        }

        @SuppressWarnings("ReferenceEquality")
        private void realign(@Nullable Lane one, @Nullable Lane other) {
            if (one == null || other == null || !link.hasLine()) {
                return;
            }
            if (other.reference() == one) {
                other.alignTo(one, link.lineNow());
            } else if (one.reference() == other) {
                one.alignTo(other, link.lineNow().inverse());
            }
        }
    }

    private final Map<Long, Pair> pairs = new HashMap<>();
    private final Link.Budget budget = new Link.Budget();

    Pair between(Tap one, Tap other) {
        Tap first = one.index < other.index ? one : other;
        Tap second = one.index < other.index ? other : one;
        return pairs.computeIfAbsent(
                (long) first.index << 32 | second.index, unused -> new Pair(first, second, new Link(budget)));
    }

    void finish() {
        pairs.values().forEach(pair -> pair.link.finish());
    }
}
