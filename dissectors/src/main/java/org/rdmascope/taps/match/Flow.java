package org.rdmascope.taps.match;

import org.jspecify.annotations.Nullable;
import org.rdmascope.taps.judge.ByteEvidence;
import org.rdmascope.taps.judge.Disorder;
import org.rdmascope.taps.judge.QueuePairs;

/** The packets from one host to one QP of another, or one direction of a TCP connection. Flows may take different paths. */
final class Flow {
    private static final int[] NO_PATH = {};

    final Way way;
    final long channel;
    final long identity;
    final Disorder disorder = new Disorder();
    final QueuePairs.Qp qp = new QueuePairs.Qp();

    /** The slots that have seen it. */
    long seenBy;

    long newest;

    /** By slot: the newest of the upstream tap's sightings whose copy has arrived there. */
    long[] arrived = new long[0];

    /** The rest is for TCP. */
    @Nullable
    Flow back;

    @Nullable
    ByteEvidence evidence;

    @Nullable
    SegmentMatcher segments;

    boolean isRdma;

    /** Whether it was seen to open, and its first bytes, which tell what it carries, are yet to come. */
    boolean opening;

    private int[] path = NO_PATH;
    private long pathSlots;
    private long pathFor;
    private long pathSeenBy;
    private int pathVersion = -1;

    Flow(Way way, long channel, long identity) {
        this.way = way;
        this.channel = channel;
        this.identity = identity;
        isRdma = channel >= 0;
    }

    /** The destination QP or port. */
    int number() {
        return (int) (channel < 0 ? channel & 0xffff : channel);
    }

    void carriesRdma() {
        isRdma = true;
        if (back != null) {
            back.isRdma = true;
        }
    }

    /** The slots of the taps that a packet which these have seen should pass. */
    long expected(long slots) {
        Route route = way.route;
        boolean same = pathVersion == route.version && pathSeenBy == seenBy;
        if (!same || (slots != pathFor && ((slots & ~pathSlots) != 0 || pathSlots == 0))) {
            long chosen = join(join(join(0, slots), pathSlots), seenBy);
            pathSlots = chosen == 0 ? 0 : join(chosen, unavoidableAfter(chosen));
            path = NO_PATH;
            pathFor = slots;
            pathSeenBy = seenBy;
            pathVersion = route.version;
        }
        return pathSlots;
    }

    /** Taps on parallel paths, or that captured one after the other, share no packet, and so are never on one path. */
    private long join(long chosen, long candidates) {
        long all = chosen;
        for (long rest = candidates & way.route.shared & ~chosen; rest != 0; rest &= rest - 1) {
            if ((all & ~way.route.partnersOf(Long.numberOfTrailingZeros(rest))) == 0) {
                all |= Long.lowestOneBit(rest);
            }
        }
        return all;
    }

    /** A flow that dies on its way never shows at the later taps. Those that all the others share with are on its path. */
    private long unavoidableAfter(long chosen) {
        Route route = way.route;
        long found = 0;
        for (long rest = route.shared & ~chosen; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            boolean unavoidable = (route.partnersOf(slot) | 1L << slot) == route.shared;
            for (long before = chosen; before != 0 && unavoidable; before &= before - 1) {
                unavoidable = way.leg(Long.numberOfTrailingZeros(before), slot).isDownstream();
            }
            found |= unavoidable ? 1L << slot : 0;
        }
        return found;
    }

    /** The same slots, in the order that the packet passes them. */
    int[] path(long slots) {
        long set = expected(slots);
        if (path.length == 0 && set != 0) {
            path = way.inOrder(set);
        }
        return path;
    }

    /** Settles what is still open of its packets' fates. */
    void close() {
        if (evidence != null) {
            evidence.close();
        }
        if (way.queuePairs != null) {
            way.queuePairs.close(qp);
        }
        if (back != null) {
            back.back = null;
        }
    }
}
