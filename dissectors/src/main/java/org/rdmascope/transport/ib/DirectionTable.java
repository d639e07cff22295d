package org.rdmascope.transport.ib;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.transport.Connections;

/** Directions by their keys. The hashes lie in an array of their own, so that a search reads no entry but the one that it finds. */
final class DirectionTable {
    /** No key has this hash. */
    static final int FREE = 0;

    private final ClosedDirections closed;
    private int[] hashes = new int[256];
    private @Nullable Direction[] entries = new Direction[hashes.length];
    private int size;

    DirectionTable(Connections owner) {
        closed = new ClosedDirections(owner);
    }

    static int hash(Address source, Address destination, long number) {
        return (int) (((3 * source.scrambled() + destination.scrambled() + number) * 0x9e3779b97f4a7c15L) >>> 32)
                | Integer.MIN_VALUE;
    }

    @Nullable
    Direction get(DirectionKey key) {
        return get(key.source(), key.destination(), key.number());
    }

    @Nullable
    Direction get(Address source, Address destination, long number) {
        int hash = hash(source, destination, number);
        Direction entry = find(hash, source, destination, number);
        return entry != null ? entry : closed.get(source, destination, number);
    }

    private @Nullable Direction find(int hash, Address source, Address destination, long number) {
        int mask = hashes.length - 1;
        for (int slot = hash & mask; hashes[slot] != FREE; slot = (slot + 1) & mask) {
            Direction entry = hashes[slot] == hash ? entries[slot] : null;
            if (entry != null && entry.isFiledAs(source, destination, number)) {
                return entry;
            }
        }
        return null;
    }

    /** Returns the one that had the key, unless only its remains were left. */
    @Nullable
    Direction put(DirectionKey key, Direction entry) {
        int hash = hash(key.source(), key.destination(), key.number());
        Direction displaced = find(hash, key.source(), key.destination(), key.number());
        if (displaced != null) {
            takeOut(displaced);
        }
        if (++size > hashes.length / 2) {
            grow();
        }
        entry.table = this;
        entry.source = key.source();
        entry.destination = key.destination();
        entry.number = key.number();
        insert(hash, entry);
        return displaced;
    }

    private void insert(int hash, @Nullable Direction entry) {
        int mask = hashes.length - 1;
        int slot = hash & mask;
        while (hashes[slot] != FREE) {
            slot = (slot + 1) & mask;
        }
        hashes[slot] = hash;
        entries[slot] = entry;
    }

    private void grow() {
        int[] oldHashes = hashes;
        @Nullable Direction[] oldEntries = entries;
        hashes = new int[2 * oldHashes.length];
        entries = new Direction[hashes.length];
        for (int slot = 0; slot < oldHashes.length; slot++) {
            if (oldHashes[slot] != FREE) {
                insert(oldHashes[slot], oldEntries[slot]);
            }
        }
    }

    /** The entry must be in this table. */
    void keepOnlyRemains(Direction entry, long turn) {
        takeOut(entry);
        closed.add(entry, turn);
    }

    /** The entry must be in this table. The remains that it hid go with it. */
    void remove(Direction entry) {
        takeOut(entry);
        closed.removeAll(entry);
    }

    private void takeOut(Direction entry) {
        int mask = hashes.length - 1;
        int hole = hash(entry.source, entry.destination, entry.number) & mask;
        while (entries[hole] != entry) {
            hole = (hole + 1) & mask;
        }
        // Those that were pushed past the hole move up, since a search ends at the first free slot.
        for (int slot = (hole + 1) & mask; hashes[slot] != FREE; slot = (slot + 1) & mask) {
            if (((slot - hashes[slot]) & mask) >= ((slot - hole) & mask)) {
                hashes[hole] = hashes[slot];
                entries[hole] = entries[slot];
                hole = slot;
            }
        }
        hashes[hole] = FREE;
        entries[hole] = null;
        entry.table = null;
        size--;
    }
}
