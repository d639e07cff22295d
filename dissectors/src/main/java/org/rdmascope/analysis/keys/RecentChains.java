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

    private static final long[] NO_NUMBERS = {};
    private static final Chain[] NO_CHAINS = {};
    private static final int[] NO_SLOTS = {};

    /** Many connections never use a second key, so the arrays are made only for that. */
    private @Nullable Chain only;

    private long onlyNumber;
    private long[] numbers = NO_NUMBERS;
    private @Nullable Chain[] chains = NO_CHAINS;
    private int[] links = NO_SLOTS;
    private int[] buckets = NO_SLOTS;
    private int size;
    private int firstFree = NONE;

    int size() {
        return only != null ? 1 : size;
    }

    /** Counts as a use. */
    @Nullable
    Chain get(long number) {
        return chains.length > 0 ? chains[use(number)] : number == onlyNumber ? only : null;
    }

    /** Counts as a use. */
    void put(long number, Chain chain) {
        if (chains.length == 0) {
            if (only == null || number == onlyNumber) {
                only = chain;
                onlyNumber = number;
                return;
            }
            numbers = new long[4];
            chains = new Chain[numbers.length];
            links = new int[LINKS * numbers.length];
            buckets = new int[2 * numbers.length];
            put(onlyNumber, only);
            only = null;
        }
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
        if (only != null) {
            Chain last = only;
            only = null;
            return last;
        }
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
        List<Chain> all = new ArrayList<>(size());
        if (only != null) {
            all.add(only);
        }
        for (int slot = size == 0 ? NONE : links[NEWER]; slot != NONE; slot = links[LINKS * slot + NEWER]) {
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
