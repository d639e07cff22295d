package org.rdmascope.taps.match;

/** Tells a second copy of a transmission from a resend. */
final class Doubles {
    private static final int NEAR_FRAMES = 32;
    private static final long NEAR_NANOS = 1_000_000;

    /** A path counts as rewriting TCP's IP ids once this many more have changed than stayed. */
    private static final int REWRITTEN = -1;

    private Doubles() {}

    /** For two sightings of one flow with one sequence number. */
    static boolean isSamePacket(Sighting one, Sighting other) {
        return one.mayBe(other) && (!one.isTcp || hasSameId(one, other));
    }

    /** No checksum of TCP's covers the IP id, so a firewall is free to change it. The SYNs show whether it does. */
    static boolean hasSameId(Sighting one, Sighting other) {
        boolean same = one.identification == other.identification;
        if (one.slot == other.slot) {
            return same;
        }
        Leg leg = one.flow.way.leg(Math.min(one.slot, other.slot), Math.max(one.slot, other.slot));
        if (same || one.syn || one.length > 0) {
            leg.keptIds += same ? 2 : -1;
        }
        return same || leg.keptIds < REWRITTEN;
    }

    /**
     * Whether a tap that already has this packet has only doubled it, as it then does with most. Such a copy takes no part
     * in the matching, and is analysed or not as its original is.
     */
    static boolean isCopy(Sighting original, Sighting again) {
        boolean near = again.serial - original.serial <= NEAR_FRAMES && again.time - original.time <= NEAR_NANOS;
        if (!near && again.identification == 0) {
            return false;
        }
        return 3 * ++again.tap.doubles > again.tap.packets;
    }
}
