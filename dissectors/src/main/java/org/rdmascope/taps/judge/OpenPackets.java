package org.rdmascope.taps.judge;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The transmissions of a flow whose fate is open, in the order of their sequence numbers. */
public final class OpenPackets {
    /** Shared by all flows. When it is used up, each flow forgets its oldest as it adds one. */
    public static final class Budget {
        private static final int TOTAL = 200_000;

        private int used;
    }

    private static final int MOST = 8192;
    private static final int LEAST = 16;

    private final Budget budget;
    private final List<Sent> packets = new ArrayList<>();

    OpenPackets(Budget budget) {
        this.budget = budget;
    }

    /** @param forgotten the fate of those that have to make room */
    void add(Sent sent, Fate forgotten) {
        packets.add(indexOf(sent.start + 1), sent);
        budget.used++;
        if (packets.size() > (budget.used > Budget.TOTAL ? LEAST : MOST)) {
            removeFirst(packets.size() / 4, old -> old.settle(forgotten));
        }
    }

    /** The index of the first that starts at or after this. */
    private int indexOf(long start) {
        int low = 0;
        int high = packets.size();
        if (high == 0 || packets.get(high - 1).start < start) {
            return high;
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (packets.get(middle).start < start) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** A view, valid until the next change. */
    List<Sent> from(long start) {
        return packets.subList(indexOf(start), packets.size());
    }

    List<Sent> all() {
        return packets;
    }

    @Nullable
    Sent at(long start) {
        int index = indexOf(start);
        return index < packets.size() && packets.get(index).start == start ? packets.get(index) : null;
    }

    /** Whether this lies between two open packets, or is one. */
    boolean spans(long start) {
        return !packets.isEmpty() && packets.get(0).start <= start && start <= packets.get(packets.size() - 1).start;
    }

    /** Takes the place of an earlier transmission, of which nothing more will then be learnt. */
    void replace(Sent sent, Fate forgotten) {
        int index = indexOf(sent.start);
        if (index < packets.size() && packets.get(index).start == sent.start) {
            packets.set(index, sent).settle(Fate.UNKNOWN);
        } else {
            add(sent, forgotten);
        }
    }

    /** Removes the first ones that end at or before this. */
    void removeUpTo(long end, Consumer<Sent> verdict) {
        int count = 0;
        while (count < packets.size() && packets.get(count).end <= end) {
            count++;
        }
        removeFirst(count, verdict);
    }

    private void removeFirst(int count, Consumer<Sent> verdict) {
        for (int i = 0; i < count; i++) {
            verdict.accept(packets.get(i));
        }
        if (count == packets.size()) {
            packets.clear();
        } else if (count > 0) {
            packets.subList(0, count).clear();
        }
        budget.used -= count;
    }
}
