package org.rdmascope.analysis.depth;

import static org.rdmascope.model.ReadLimit.UNKNOWN;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.ReadUsage.Verdict;
import org.rdmascope.model.Side;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;

/**
 * Counts one side's outstanding READs and atomics. A response that the capture missed would keep its slot open, so a
 * peak counts as proven only once the oldest request open at the time is seen to be answered.
 */
public final class DepthMeter {
    /** How many READs must have followed a response at once before the depth is called the bottleneck. */
    private static final int REFILLS_NEEDED = 4;

    private final int agreed;
    private long total;
    private int outstanding;
    private int provenPeak;
    private long provenFrame;
    private int unprovenPeak;
    private long unprovenFrame;
    private boolean countLost;
    private long firstTime;
    private long lastTime;
    private long nanosAtLimit;
    private long refillDeadline = Long.MIN_VALUE;
    private long refills;

    /** The most that any driver makes of the depth, and when more than that were outstanding. */
    private final int allowed;

    private @Nullable TimeSpan excess;

    /** The depth as it was stated, and the first READ beyond it: since the last proof, and for good. */
    private final int ceiling;

    private long unprovenSurplus;
    private long firstSurplus;

    /** Null if the depth is unknown. */
    private final @Nullable ReadPacing pacing;

    public DepthMeter(ReadLimit limit) {
        agreed = limit.agreed();
        ceiling = limit.ceiling() >= 0 ? limit.ceiling() : Integer.MAX_VALUE;
        allowed = limit.ceiling() > 0 ? rounded(limit.ceiling()) : limit.ceiling() == 0 ? 0 : Integer.MAX_VALUE;
        pacing = limit.ceiling() > 0 ? new ReadPacing(rounded(limit.ceiling())) : null;
    }

    /** Drivers keep the depth as a power of two. */
    private static int rounded(int depth) {
        return Integer.highestOneBit(2 * depth - 1);
    }

    public int agreed() {
        return agreed;
    }

    public int outstanding() {
        return outstanding;
    }

    public void opened(Operation read) {
        if (total++ == 0) {
            firstTime = read.firstTime;
            lastTime = read.firstTime;
        }
        advance(read.firstTime);
        outstanding++;
        if (pacing != null) {
            pacing.opened(read.firstTime);
        }
        if (outstanding == agreed && read.firstTime <= refillDeadline) {
            refills++;
        }
        if (outstanding > allowed) {
            excess = TimeSpan.between(excess == null ? read.firstTime : excess.from(), read.firstTime);
        }
        if (outstanding > ceiling && unprovenSurplus == 0 && !countLost) {
            unprovenSurplus = read.firstFrame;
        }
        if (outstanding > unprovenPeak && !countLost) {
            unprovenPeak = outstanding;
            unprovenFrame = read.firstFrame;
        }
    }

    public void answered(Operation read) {
        advance(read.dataEndTime);
        refillDeadline = read.dataEndTime + (read.dataEndTime - read.firstTime);
        if (pacing != null) {
            pacing.closed(read.dataEndTime, read.dataEndTime - read.firstTime);
        }
        outstanding--;
        prove();
    }

    public void overtaken(long time) {
        advance(time);
        if (pacing != null) {
            pacing.closed(Long.MIN_VALUE / 2, Long.MAX_VALUE);
        }
        outstanding--;
        unprovenPeak = Math.max(0, unprovenPeak - 1);
        unprovenSurplus = 0;
    }

    /** The responder need not answer the READs before one that it refuses, so they were all outstanding. */
    public void refused(Operation read) {
        if (read.readsInFlight > provenPeak
                && !countLost
                && !read.connection.mayLack(read.from.peer(), read.firstFrame)) {
            provenPeak = read.readsInFlight;
            provenFrame = read.firstFrame;
        }
    }

    /** The frame of the first READ that was one too many, or 0. */
    public long firstSurplus() {
        return firstSurplus != 0 ? firstSurplus : unprovenSurplus;
    }

    public TimeSpan span() {
        return excess != null ? excess : TimeSpan.between(firstTime, lastTime);
    }

    /** The capture lacks some of what the responder sent. */
    public void responsesMissed(boolean withoutTrace) {
        unprovenPeak = 0;
        unprovenSurplus = 0;
        countLost |= withoutTrace;
    }

    private void prove() {
        if (unprovenPeak > provenPeak) {
            provenPeak = unprovenPeak;
            provenFrame = unprovenFrame;
        }
        unprovenPeak = 0;
        firstSurplus = firstSurplus();
        unprovenSurplus = 0;
    }

    private void advance(long time) {
        if (time > lastTime) {
            nanosAtLimit += agreed > 0 && outstanding >= agreed ? time - lastTime : 0;
            lastTime = time;
        }
    }

    public ReadUsage usage(ReadLimit limit, Connection connection, Side reader) {
        if (connection.state == ConnectionState.FAILED && !connection.mayLack(reader.peer(), unprovenFrame)) {
            prove(); // The last requests really went unanswered.
        }
        boolean countable = connection.bothDirectionsSeen();
        int peak = countable ? Math.max(1, Math.max(provenPeak, unprovenPeak)) : UNKNOWN;
        long frame = unprovenPeak > provenPeak ? unprovenFrame : provenFrame;
        boolean ordered = !connection.active.afterTheirAck.any() && !connection.passive.afterTheirAck.any();
        Verdict verdict =
                verdict(limit, peak, countable && ordered && !countLost, connection.state == ConnectionState.FAILED);
        return new ReadUsage(limit, total, peak, frame, nanosAtLimit, lastTime - firstTime, verdict);
    }

    private Verdict verdict(ReadLimit limit, int peak, boolean trusted, boolean failed) {
        int ceiling = limit.ceiling();
        if (ceiling == 0) {
            return Verdict.EXCEEDED;
        }
        if (ceiling == UNKNOWN || !trusted) {
            return Verdict.NOT_JUDGED;
        }
        if (peak <= (agreed == UNKNOWN ? ceiling : agreed)) {
            boolean limited = refills >= REFILLS_NEEDED && 2 * nanosAtLimit >= lastTime - firstTime;
            return limited ? Verdict.LIMITED_BY_DEPTH : Verdict.WITHIN;
        }
        if (peak <= ceiling) {
            return Verdict.WITHIN_GRANT;
        }
        if (peak <= rounded(ceiling)) {
            return Verdict.ROUNDED_UP;
        }
        return provenPeak > rounded(ceiling) && (failed || pacing == null || pacing.ignoresDepth())
                ? Verdict.EXCEEDED
                : Verdict.NOT_JUDGED;
    }
}
