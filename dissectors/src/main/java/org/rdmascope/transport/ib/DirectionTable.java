package org.rdmascope.transport.ib;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;

/** Directions by their keys. Every packet is looked up here, so an entry holds its key and its value in one object. */
final class DirectionTable {
    private @Nullable Direction[] buckets = new Direction[256];
    private int size;

    private static int hash(Address source, Address destination, long number) {
        return (int) (((3 * source.scrambled() + destination.scrambled() + number) * 0x9e3779b97f4a7c15L) >>> 32);
    }

    @Nullable
    Direction get(DirectionKey key) {
        return get(key.source(), key.destination(), key.number());
    }

    @Nullable
    Direction get(Address source, Address destination, long number) {
        Direction entry = buckets[hash(source, destination, number) & (buckets.length - 1)];
        while (entry != null && !entry.isFiledAs(source, destination, number)) {
            entry = entry.nextInBucket;
        }
        return entry;
    }

    /** Returns the one that had the key. */
    @Nullable
    Direction put(DirectionKey key, Direction entry) {
        Direction displaced = get(key);
        if (displaced != null) {
            remove(displaced);
        }
        if (++size > buckets.length / 2) {
            grow();
        }
        entry.table = this;
        entry.sourceHigh = key.source().high();
        entry.sourceLow = key.source().low();
        entry.destinationHigh = key.destination().high();
        entry.destinationLow = key.destination().low();
        entry.number = key.number();
        entry.hash = hash(key.source(), key.destination(), key.number());
        link(entry);
        return displaced;
    }

    private void link(Direction entry) {
        int bucket = entry.hash & (buckets.length - 1);
        entry.nextInBucket = buckets[bucket];
        buckets[bucket] = entry;
    }

    private void grow() {
        @Nullable Direction[] before = buckets;
        buckets = new Direction[2 * before.length];
        for (Direction first : before) {
            for (Direction entry = first, next; entry != null; entry = next) {
                next = entry.nextInBucket;
                link(entry);
            }
        }
    }

    /** The entry must be in this table. */
    void remove(Direction entry) {
        int bucket = entry.hash & (buckets.length - 1);
        if (buckets[bucket] == entry) {
            buckets[bucket] = entry.nextInBucket;
        } else {
            Direction before = Objects.requireNonNull(buckets[bucket]);
            while (before.nextInBucket != entry) {
                before = Objects.requireNonNull(before.nextInBucket);
            }
            before.nextInBucket = entry.nextInBucket;
        }
        entry.nextInBucket = null;
        entry.table = null;
        size--;
    }
}
