package org.rdmascope.taps.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rdmascope.model.Address;

/** Two hosts, and the taps that see them talk. Each tap has a slot here, and a set of slots is a long. */
final class Route {
    static final int NO_SLOT = -1;

    final Way there;
    final Way back;
    final Links links;
    final List<Tap> taps = new ArrayList<>(2);

    /** Changes whenever two more taps turn out to share its packets. */
    int version;

    /** The slots that share packets with another. */
    long shared;

    /** Slots whose copies all come too late to be matched. */
    long late;

    /** Whether its first packet has waited as long as a copy could take. */
    boolean explored;

    /** The tap whose order and times the engine gets. */
    int vantage = NO_SLOT;

    /** How many packets in a row the vantage has lacked. */
    int lacked;

    private long[] partners = new long[0];

    Route(Address from, Address to, Links links) {
        this.links = links;
        there = new Way(this, from, to);
        back = new Way(this, to, from);
    }

    /** {@link #NO_SLOT} if there are too many. */
    int slotOf(Tap tap) {
        int slot = taps.indexOf(tap);
        if (slot >= 0 || taps.size() == Long.SIZE) {
            return slot;
        }
        taps.add(tap);
        partners = Arrays.copyOf(partners, taps.size());
        there.grow(taps.size());
        back.grow(taps.size());
        return taps.size() - 1;
    }

    /** The slots that share packets with this one. */
    long partnersOf(int slot) {
        return partners[slot];
    }

    void share(int one, int other) {
        if ((partners[one] >>> other & 1) == 0) {
            partners[one] |= 1L << other;
            partners[other] |= 1L << one;
            shared |= 1L << one | 1L << other;
            late &= ~shared;
            taps.get(one).shares = true;
            taps.get(other).shares = true;
            version++;
        }
    }
}
