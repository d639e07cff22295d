package org.rdmascope.transport.ib;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.transport.Connections;

/**
 * The remains of closed connections by their keys. They lie in a ring and are used again, so that a closed connection leaves
 * the collector nothing to copy, and a forgotten one needs no removal.
 */
final class ClosedDirections {
    /** So many bits of a number choose among the buckets of one cache line. */
    private static final int NEIGHBOUR_BITS = 3;

    private final Connections owner;
    private Remains[] ring = {new Remains()};
    private int[] hashes = new int[1];

    // Entries are named by the count at which they came.
    private long[] latestInBucket = new long[1];
    private long[] earlierInBucket = new long[1];
    private long first = 1;
    private long next = 1;

    ClosedDirections(Connections owner) {
        this.owner = owner;
    }

    /** Hosts count their QP numbers and ids up, so one connection's bucket mostly lies beside the last one's. */
    private static int hash(Address source, Address destination, long number) {
        int neighbour = (int) number & ((1 << NEIGHBOUR_BITS) - 1);
        return DirectionTable.hash(source, destination, number >>> NEIGHBOUR_BITS) ^ neighbour;
    }

    private int slotOf(long entry) {
        return (int) entry & (ring.length - 1);
    }

    /** The slot of the latest with this key, or -1. */
    private int find(Address source, Address destination, long number) {
        int hash = hash(source, destination, number);
        for (long entry = latestInBucket[slotOf(hash)]; entry >= first; entry = earlierInBucket[slotOf(entry)]) {
            if (hashes[slotOf(entry)] == hash && ring[slotOf(entry)].isFiledAs(source, destination, number)) {
                return slotOf(entry);
            }
        }
        return -1;
    }

    @Nullable
    Direction get(Address source, Address destination, long number) {
        int slot = find(source, destination, number);
        return slot >= 0 && ring[slot].isRememberedBy(owner) ? ring[slot].standIn(owner) : null;
    }

    void removeAll(Direction sameKey) {
        for (int slot = find(sameKey.source, sameKey.destination, sameKey.number);
                slot >= 0;
                slot = find(sameKey.source, sameKey.destination, sameKey.number)) {
            hashes[slot] = DirectionTable.FREE;
        }
    }

    void add(Direction closed, long turn) {
        if (next - first == ring.length && ring[slotOf(first)].isRememberedBy(owner)) {
            grow();
        }
        first = Math.max(first, next + 1 - ring.length);
        ring[slotOf(next)].fill(closed, turn);
        link(next++, hash(closed.source, closed.destination, closed.number));
    }

    private void link(long entry, int hash) {
        hashes[slotOf(entry)] = hash;
        earlierInBucket[slotOf(entry)] = latestInBucket[slotOf(hash)];
        latestInBucket[slotOf(hash)] = entry;
    }

    /** The ring must be full. */
    private void grow() {
        Remains[] oldRing = ring;
        int[] oldHashes = hashes;
        ring = new Remains[2 * oldRing.length];
        hashes = new int[ring.length];
        latestInBucket = new long[ring.length];
        earlierInBucket = new long[ring.length];
        for (long entry = first; entry < next; entry++) {
            int old = (int) entry & (oldRing.length - 1);
            ring[slotOf(entry)] = oldRing[old];
            ring[slotOf(entry + oldRing.length)] = new Remains();
            link(entry, oldHashes[old]);
        }
    }
}
