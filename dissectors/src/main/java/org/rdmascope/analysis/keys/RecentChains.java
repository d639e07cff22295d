package org.rdmascope.analysis.keys;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Chains by a number, from the least to the most recently used. A new one takes the slot of the last to go, so a stream of
 * keys walks through memory in order. With a linked hash map, cache misses and the collector took most of such a run.
 */
final class RecentChains {
    /** Slot 0 holds nothing: it ends each bucket, and closes the ring of uses. */
    private static final int NONE = 0;

    // The links of a slot.
    private static final int OLDER = 0;
    private static final int NEWER = 1;
    private static final int NEXT = 2;
    private static final int LINKS = 3;

    private long[] numbers = new long[2];
    private @Nullable Chain[] chains = new Chain[2];
    private int[] links = new int[2 * LINKS];
    private int[] buckets = new int[4];
    private int size;
    private int firstFree = NONE;

    int size() {
        return size;
    }

    /** Counts as a use. */
    @Nullable
    Chain get(long number) {
        return chains[use(number)];
    }

    /** Counts as a use. */
    void put(long number, Chain chain) {
        int slot = use(number);
        if (slot == NONE) {
            slot = takeSlot();
            numbers[slot] = number;
            file(slot);
            makeNewest(slot);
        }
        chains[slot] = chain;
    }

    Chain removeOldest() {
        int slot = links[NEWER];
        Chain oldest = Objects.requireNonNull(chains[slot]);
        unlink(slot);
        int bucket = bucketOf(numbers[slot]);
        if (buckets[bucket] == slot) {
            buckets[bucket] = links[LINKS * slot + NEXT];
        } else {
            int before = buckets[bucket];
            while (links[LINKS * before + NEXT] != slot) {
                before = links[LINKS * before + NEXT];
            }
            links[LINKS * before + NEXT] = links[LINKS * slot + NEXT];
        }
        chains[slot] = null;
        links[LINKS * slot + NEXT] = firstFree;
        firstFree = slot;
        size--;
        return oldest;
    }

    List<Chain> oldestFirst() {
        List<Chain> all = new ArrayList<>(size);
        for (int slot = links[NEWER]; slot != NONE; slot = links[LINKS * slot + NEWER]) {
            all.add(Objects.requireNonNull(chains[slot]));
        }
        return all;
    }

    private int use(long number) {
        int slot = buckets[bucketOf(number)];
        while (slot != NONE && numbers[slot] != number) {
            slot = links[LINKS * slot + NEXT];
        }
        if (slot != NONE && slot != links[OLDER]) {
            unlink(slot);
            makeNewest(slot);
        }
        return slot;
    }

    private int bucketOf(long number) {
        long mixed = number * 0x9e3779b97f4a7c15L;
        return (int) (((mixed ^ mixed >>> 32) * 0xbf58476d1ce4e5b9L) >>> 32) & (buckets.length - 1);
    }

    private int takeSlot() {
        size++;
        int slot = firstFree;
        if (slot != NONE) {
            firstFree = links[LINKS * slot + NEXT];
            return slot;
        }
        if (size == chains.length) {
            numbers = Arrays.copyOf(numbers, 2 * size);
            chains = Arrays.copyOf(chains, 2 * size);
            links = Arrays.copyOf(links, 2 * size * LINKS);
            buckets = new int[4 * size];
            for (int used = 1; used < size; used++) {
                file(used);
            }
        }
        return size;
    }

    private void file(int slot) {
        int bucket = bucketOf(numbers[slot]);
        links[LINKS * slot + NEXT] = buckets[bucket];
        buckets[bucket] = slot;
    }

    private void makeNewest(int slot) {
        int newest = links[OLDER];
        links[LINKS * slot + OLDER] = newest;
        links[LINKS * slot + NEWER] = NONE;
        links[LINKS * newest + NEWER] = slot;
        links[OLDER] = slot;
    }

    private void unlink(int slot) {
        int older = links[LINKS * slot + OLDER];
        int newer = links[LINKS * slot + NEWER];
        links[LINKS * older + NEWER] = newer;
        links[LINKS * newer + OLDER] = older;
    }
}
