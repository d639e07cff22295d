package org.rdmascope.diagnosis.datagrams;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Datagram;

/** The PSNs of one UD queue pair, which run across all its destinations. Some stacks do not count at all. */
final class Numbering {
    private static final int WINDOW = Long.SIZE;
    private static final int FARTHEST_LATE = 4096;
    private static final int FARTHEST_AHEAD = 1 << 20;
    private static final int PRINTED_BYTES = 16;
    private static final int FRAMES_KEPT = 8;

    /** So many steps of one show that the sender counts. */
    private static final int COUNTING = 8;

    /** A stream does not pause for this long, and no copy is so late. */
    private static final long PAUSE_NANOS = 1_000_000_000;

    final QueuePair sender;
    final List<Long> framesAfterHoles = new ArrayList<>(0);
    FrameCount holes = FrameCount.NONE;
    FrameCount repeats = FrameCount.NONE;
    long seen;
    long missing;

    /** Its only destination, until it has had two. */
    QueuePair destination;

    boolean hasSeveralDestinations;

    /** The destination on both sides of every hole, if there is one. */
    @Nullable
    QueuePair aroundHoles;

    /** Null unless it has only one, and that is no group. */
    @Nullable
    Integer connection;

    boolean isAddressed;

    private final int[] prints = new int[WINDOW];

    /** Bit n is set if the PSN n before the highest has been seen. */
    private long window;

    private int highest;
    private long firstTime;
    private long lastTime;
    private long steps;
    private long holesInPauses;
    private long lastHole;
    private long lastRun;
    private long run;
    private boolean isRegular = true;

    Numbering(IbPacket first) {
        sender = QueuePair.senderOf(first);
        destination = QueuePair.receiverOf(first);
        firstTime = first.time;
    }

    void accept(Datagram datagram) {
        IbPacket packet = datagram.packet();
        QueuePair to = QueuePair.receiverOf(packet);
        int ahead = distance(packet.psn);
        int print = Long.hashCode(Prints.of(packet, PRINTED_BYTES));
        long quiet = packet.time - lastTime;
        boolean isKnown = ahead <= 0 && -ahead < WINDOW && (window >>> -ahead & 1) != 0;
        if (isKnown && prints[packet.psn % WINDOW] == print && quiet < PAUSE_NANOS) {
            // A switch copies multicast to each member's port, and a mirror may see several of those.
            repeats = to.isGroup() ? repeats : repeats.and(packet.moment());
            return;
        }
        if (seen > 0 && ahead < 0 && -ahead < FARTHEST_LATE && !isKnown && quiet < PAUSE_NANOS) {
            missing = Math.max(0, missing - 1);
            if (-ahead < WINDOW) {
                window |= 1L << -ahead;
                prints[packet.psn % WINDOW] = print;
            }
        } else {
            // Any other jump is a new queue pair with the same number.
            boolean goesOn = seen > 0 && ahead > 0 && ahead < FARTHEST_AHEAD;
            if (goesOn && ahead > 1) {
                hole(packet, ahead - 1, to);
            }
            steps += goesOn && ahead == 1 ? 1 : 0;
            window = (goesOn && ahead < WINDOW ? window << ahead : 0) | 1;
            highest = packet.psn;
            prints[packet.psn % WINDOW] = print;
        }
        hasSeveralDestinations |= !to.equals(destination);
        Connection on = datagram.connection();
        connection = hasSeveralDestinations || on == null ? null : on.id;
        destination = to;
        seen++;
        run++;
        lastTime = packet.time;
    }

    /** A packet with an unknown opcode names no sending queue pair, but may have taken the next PSN of this one. */
    void unreadable(IbPacket packet) {
        if (packet.source.equals(sender.host()) && distance(packet.psn) == 1) {
            highest = packet.psn;
            window = window << 1 | 1;
        }
    }

    private int distance(int psn) {
        return (psn - highest) << 8 >> 8;
    }

    private void hole(IbPacket packet, int size, QueuePair to) {
        long quiet = packet.time - lastTime;
        long spacing = (lastTime - firstTime) / (seen + missing);
        if (quiet > PAUSE_NANOS && quiet / (size + 1L) > 4 * spacing) {
            holesInPauses++;
            return;
        }
        isRegular &= holes.count() < 1 || (size == lastHole && (holes.count() < 2 || run == lastRun));
        aroundHoles = to.equals(destination) && (!holes.any() || to.equals(aroundHoles)) ? to : null;
        lastHole = size;
        lastRun = run;
        run = 0;
        missing += size;
        holes = holes.and(packet.moment());
        if (framesAfterHoles.size() < FRAMES_KEPT) {
            framesAfterHoles.add(packet.frame);
        }
    }

    boolean counts() {
        return steps >= COUNTING;
    }

    /**
     * Whether datagrams to destinations that the tap does not see would account for the holes. They would where the holes are a
     * large part of what a queue pair with several peers sends, come in fixed turns, or lie where the stream paused.
     */
    boolean mayHaveGoneElsewhere() {
        long all = seen + missing;
        boolean takesTurns = isRegular && holes.count() > 2;
        if (!counts() || holesInPauses > holes.count()) {
            return true;
        }
        if (hasSeveralDestinations && aroundHoles == null) {
            return takesTurns || 10 * missing > all;
        }
        return 4 * missing > all && (takesTurns || isAddressed || hasSeveralDestinations);
    }
}
