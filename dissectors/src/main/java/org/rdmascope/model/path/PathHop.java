package org.rdmascope.model.path;

import java.io.Serializable;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.text.ShortPath;

/**
 * What happened to the RDMA packets from one host to another between two neighbouring taps.
 *
 * @param place counts the hops of a capture: by hosts, then by direction, then along the path
 * @param upstream the tap that the packets pass first
 * @param orderKnown false if the order of the taps is a guess: one direction only, and no router between them
 * @param routers by how much the TTL falls, if the packets have one
 * @param packets those that the upstream tap saw while the downstream one was capturing
 * @param span from the first packet that was missing or changed to the last; of all packets if there is none
 */
public record PathHop(
        int place,
        Address from,
        Address to,
        String upstream,
        String downstream,
        boolean orderKnown,
        @Nullable Integer routers,
        long packets,
        Missing missing,
        Outside outside,
        Changes changes,
        Timing timing,
        TimeSpan span)
        implements Serializable {

    /** Some packets, with the first of their frames in the upstream tap's file and in the capture as a whole. */
    public record Packets(long count, List<Long> frames, List<Long> framesInCapture) implements Serializable {
        public static final int MAX_FRAMES = 1000;

        public boolean any() {
            return count > 0;
        }
    }

    /**
     * Packets that only one of the two taps has.
     *
     * @param all those that the downstream tap lacks: lost, missed by it, or undecided
     * @param lostByInference those of the lost that the endpoints do not prove one by one; they count as lost because the
     *     downstream tap missed no other packet
     * @param missedUpstream those that only the downstream tap has
     * @param notCovered those that passed before the downstream capture began or after it ended; they are not in {@code all}
     * @param afterLastFrame whether some of the lost came after the last frame of the downstream tap
     */
    public record Missing(
            Packets all,
            Packets lost,
            long lostByInference,
            long missedByCapture,
            long undecided,
            long missedUpstream,
            long notCovered,
            boolean afterLastFrame,
            List<LossPattern> patterns)
            implements Serializable {}

    /**
     * Losses outside the stretch that the taps cover. Only the first and the last hop of a path have any.
     *
     * @param before packets that their receiver asked for again and that no tap saw
     * @param unplaced the same, where the first tap has gaps and the network loses packets, so that either may be the place
     * @param after packets that passed the last tap unharmed and in order, and that their receiver did not take
     * @param cut whether a snap length kept the packets from being compared whole
     */
    public record Outside(long before, long unplaced, Packets after, boolean cut) implements Serializable {}

    /**
     * What became different between the taps.
     *
     * @param corruptedAccepted those of the corrupted that their receiver took, which suggests that the capture changed them
     * @param dscp the first rewriting that was seen
     * @param reordered those that a later packet of their flow overtook
     * @param takenForLost packets that arrived, and that the endpoints took for lost because of the disorder
     */
    public record Changes(
            Packets corrupted,
            long corruptedAccepted,
            long ceMarked,
            long dscpChanged,
            @Nullable Remarking dscp,
            Packets reordered,
            long takenForLost)
            implements Serializable {
        public boolean isCorrupting() {
            return corrupted.count() > 2 * corruptedAccepted;
        }
    }

    public record Remarking(int from, int to) implements Serializable {}

    /**
     * All null if the taps share no packet.
     *
     * @param clockOffset the downstream clock minus the upstream one, at the first packet that both saw
     * @param clockDriftPpm null if the capture is too short to tell it from the changes in delay
     * @param clockSteps how often one of the clocks was set during the capture
     */
    public record Timing(
            @Nullable Delay delay,
            @Nullable Long clockOffset,
            @Nullable Double clockDriftPpm,
            int clockSteps) implements Serializable {
        public static final Timing UNKNOWN = new Timing(null, null, null, 0);
    }

    /**
     * In nanoseconds, taking the fastest packet of each direction to be equally fast.
     *
     * @param min null if the taps share one direction only; the others then count from the fastest packet
     */
    public record Delay(@Nullable Long min, long median, long p99) implements Serializable {}

    /** One of the two taps' names, without the folders that it can do without. */
    public String shortName(String tap) {
        return ShortPath.of(tap, List.of(upstream, downstream));
    }

    /** By the frame in the capture as a whole, for the first {@link Packets#MAX_FRAMES} of each kind. */
    public NavigableMap<Long, Mishap> mishaps() {
        NavigableMap<Long, Mishap> all = new TreeMap<>();
        BiConsumer<Packets, Mishap> add =
                (some, mishap) -> some.framesInCapture().forEach(frame -> all.put(frame, mishap));
        add.accept(missing.all(), Mishap.UNSEEN);
        add.accept(changes.reordered(), Mishap.REORDERED);
        add.accept(outside.after(), Mishap.LOST_AFTER);
        if (changes.isCorrupting()) {
            add.accept(changes.corrupted(), Mishap.CORRUPTED);
        }
        add.accept(missing.lost(), Mishap.LOST);
        return all;
    }

    /** In either direction. */
    public boolean joins(Address one, Address other) {
        return from.equals(one) ? to.equals(other) : from.equals(other) && to.equals(one);
    }

    /** Whether packets were lost or damaged here, or next to here. */
    public boolean hasFault() {
        return missing.lost().any()
                || changes.isCorrupting()
                || changes.takenForLost() > 0
                || outside.before() + outside.unplaced() > 0
                || outside.after().any();
    }
}
