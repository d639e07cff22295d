package org.rdmascope.taps.clock;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.packet.decode.Packet;

/** The packets from one host to another that both taps of a {@link Link} saw. */
public final class Crossing {
    /** Percentiles come from a uniform sample of this many packets. */
    private static final int SAMPLE = 1024;

    private static final int LEAST_SAMPLE = 32;

    /** The fastest recent packet is that of the last one or two blocks of this many. */
    private static final int BLOCK = 16;

    /** If this many packets have not shown the direction, more will not. */
    private static final int PATIENCE = 256;

    final Envelope envelope = new Envelope();

    @Nullable
    Crossing reverse;

    /** The newest point that was recorded. */
    long lastTime;

    long lastDifference;
    long recorded;

    private final Link link;

    /** Times and differences in turn. */
    private long[] sample = new long[2 * LEAST_SAMPLE];

    private int sampled;
    private final SplittableRandom random = new SplittableRandom(0);
    private long matched;
    private long newest;
    private long previous;
    private long oldest;
    private @Nullable Integer routers;
    private long lowest;
    private long highest;
    private long lowestBefore;
    private long highestBefore;
    private long votes;
    private @Nullable Boolean forward;

    Crossing(Link link) {
        this.link = link;
    }

    /**
     * Learns the direction from a packet. With equal TTLs it shows in the times: the second tap's minus the first's is
     * the offset plus the delay one way, and minus the delay the other way.
     */
    public void observe(long firstTime, long secondTime, int firstHopLimit, int secondHopLimit) {
        long difference = secondTime - firstTime;
        if (routers == null && firstHopLimit != Packet.ABSENT && secondHopLimit != Packet.ABSENT) {
            routers = firstHopLimit - secondHopLimit;
        }
        oldest = matched == 0 ? difference : previous;
        previous = matched == 0 ? difference : newest;
        newest = difference;
        if (matched % BLOCK == 0) {
            lowestBefore = matched == 0 ? difference : lowest;
            highestBefore = matched == 0 ? difference : highest;
            lowest = difference;
            highest = difference;
        }
        lowest = Math.min(lowest, difference);
        highest = Math.max(highest, difference);
        matched++;
        if (reverse != null && reverse.matched > 0) {
            int vote = Long.signum(difference - reverse.newest);
            votes += vote;
            reverse.votes -= vote;
        }
    }

    public boolean hasMatches() {
        return matched > 0;
    }

    /** The median of the last three differences, which one wrong match cannot move. */
    public long expectedDifference() {
        if (matched == 0 && reverse != null && reverse.matched > 0) {
            return reverse.expectedDifference();
        }
        return Math.max(Math.min(newest, previous), Math.min(Math.max(newest, previous), oldest));
    }

    /** That of a recent packet which met no queue. */
    public long fastestDifference() {
        if (matched == 0) {
            return expectedDifference();
        }
        return isForward() ? Math.min(lowest, lowestBefore) : Math.max(highest, highestBefore);
    }

    /** Half the round trip between the two taps of late; 0 if they share one direction only. */
    public long transit() {
        return reverse == null ? 0 : Math.abs(expectedDifference() - reverse.expectedDifference()) / 2;
    }

    public @Nullable Integer routers() {
        return routers == null ? null : Math.abs(routers);
    }

    boolean isRouted() {
        return routers != null && routers != 0;
    }

    public boolean isOrderKnown() {
        return isRouted() || votes != 0 || (reverse != null && reverse.isRouted());
    }

    /** Whether {@link #isForward} would answer without guessing anew. */
    public boolean isDecided() {
        return forward != null || isOrderKnown() || matched >= PATIENCE;
    }

    /** As {@link #isForward}, without binding later answers. */
    boolean seemsForward() {
        return forward != null ? forward : (routers != null && routers != 0) ? routers > 0 : votes > 0;
    }

    /** Whether the packets pass the link's first tap first. The answer stays the same once it is given. */
    public boolean isForward() {
        if (forward == null) {
            if (routers != null && routers != 0) {
                forward = routers > 0;
            } else if (reverse != null
                    && (reverse.forward != null || reverse.isRouted() || matched == 0)
                    && reverse.matched > 0) {
                forward = !reverse.isForward();
            } else {
                forward = votes != 0 ? votes > 0 : link.guessForward(this);
            }
        }
        return forward;
    }

    /** Adds a packet to the estimate of the clocks and of the delay. Each time is by its own tap's clock. */
    public void record(long firstTime, long secondTime) {
        link.record(this, firstTime, secondTime);
    }

    void keep(long time, long difference) {
        envelope.add(time, difference);
        lastTime = time;
        lastDifference = difference;
        recorded++;
        if (2 * sampled == sample.length && sampled == recorded - 1 && sampled < SAMPLE && link.mayKeep(sampled)) {
            sample = Arrays.copyOf(sample, 2 * sample.length);
        }
        long place = 2 * sampled < sample.length ? sampled++ : (long) (random.nextDouble() * (double) recorded);
        if (place < sampled) {
            sample[2 * (int) place] = time;
            sample[2 * (int) place + 1] = difference;
        }
    }

    /** Null if no packet was recorded. */
    PathHop.@Nullable Delay delay(Fit fit) {
        if (sampled == 0) {
            return null;
        }
        int sign = isForward() ? 1 : -1;
        ToLongFunction<Point> delay =
                point -> Math.max(0, sign * (Math.round(point.above(fit.drift())) - fit.offset()));
        long[] delays = IntStream.range(0, sampled)
                .mapToObj(i -> new Point(sample[2 * i], sample[2 * i + 1]))
                .mapToLong(delay)
                .sorted()
                .toArray();
        long least = envelope.edge(isForward()).stream().mapToLong(delay).reduce(delays[0], Math::min);
        return new PathHop.Delay(
                fit.fastest() == null ? null : least,
                delays[(delays.length - 1) / 2],
                delays[(int) Math.ceil(0.99 * delays.length) - 1]);
    }
}
