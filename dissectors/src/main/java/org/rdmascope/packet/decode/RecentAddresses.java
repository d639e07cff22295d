package org.rdmascope.packet.decode;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;

/** A capture repeats a few addresses, and one object for each stays in the processor's cache. */
final class RecentAddresses {
    private static final int SLOT_BITS = 8;

    private final @Nullable Address[] recent = new Address[1 << SLOT_BITS];

    Address ipv4(long bits) {
        int slot = ((int) bits * 0x9e3779b1) >>> (Integer.SIZE - SLOT_BITS);
        Address known = recent[slot];
        if (known == null || (int) known.low() != (int) bits) {
            known = Address.ipv4(bits);
            recent[slot] = known;
        }
        return known;
    }
}
