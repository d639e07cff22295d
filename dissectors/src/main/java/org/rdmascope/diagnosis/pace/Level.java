package org.rdmascope.diagnosis.pace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.TimeSpan;

/** How long one kind of work has lately taken, in a bounded number of points, and the search for a step in that. */
final class Level {
    /** A step is at least this high, and has this many points on either side. */
    private static final double LEAST_FACTOR = 3;

    private static final int FEWEST_POINTS = 4;

    /** With fewer points than this on a side, it must be this high, and no point may be on the wrong side of it. */
    private static final int ENOUGH_POINTS = 6;

    private static final double STEEP_FACTOR = 8;

    /** With this many points back at the old level, it is over. */
    private static final int POINTS_AFTER = 3;

    private static final long BITS_OF_ONE = Double.doubleToRawLongBits(1);
    private static final int RECENT = 8;
    private static final int MOST_POINTS = 128;
    private static final int DROPPED_AT_ONCE = 16;
    private static final long LONGEST_POINT = 250_000_000;

    /** Samples in a row. Two parts of their time are summed apart, and their meaning is the caller's. */
    static final class Point {
        final Moment start;
        final Load.Reading before;
        long end;
        long lastFrame;
        long count;
        long nanos;
        long firstPart;
        long secondPart;

        /** The round trips from the capture point to the sender, and to its peer, where they are known. */
        long toSender;

        long toPeer;
        private double logs;

        Point(Moment start, Load.Reading before) {
            this.start = start;
            this.before = before;
        }

        /** The mean of the logarithms, which one slow sample hardly moves. */
        double height() {
            return logs / (double) count;
        }

        Point plus(Point next) {
            end = next.end;
            lastFrame = next.lastFrame;
            count += next.count;
            nanos += next.nanos;
            firstPart += next.firstPart;
            secondPart += next.secondPart;
            toSender += next.toSender;
            toPeer += next.toPeer;
            logs += next.logs;
            return this;
        }
    }

    /**
     * A stretch of points.
     *
     * @param usualNanos what its median point's samples took
     */
    record Stretch(Point sum, long usualNanos, Load.Reading load) {
        double mean(ToLongFunction<Point> part) {
            return (double) part.applyAsLong(sum) / (double) sum.count;
        }
    }

    /**
     * A slow stretch beside a fast one.
     *
     * @param isFromTheStart whether the fast one is only after it
     * @param isFinal whether it is over, or cannot be followed further
     */
    record Step(Stretch fast, Stretch slow, boolean isFromTheStart, boolean isOver, boolean isFinal) {
        double factor() {
            return (double) slow.usualNanos / (double) Math.max(1, fast.usualNanos);
        }

        TimeSpan span() {
            return TimeSpan.between(slow.sum.start.time(), slow.sum.end);
        }
    }

    private final Load load;
    private final List<Point> points = new ArrayList<>();
    private @Nullable Point open;
    private long perPoint = 1;
    private int samples;
    private double recentLog;

    /** Whether the points begin with the slow stretch of a step that has been told. */
    private boolean beginsSlow;

    Level(Load load) {
        this.load = load;
    }

    /** Before the load is told of it. Returns the point that took it. */
    Point add(long frame, long from, long to, long nanos, long firstPart, long secondPart) {
        Point point = open;
        if (point == null || point.count >= perPoint || to - point.start.time() > LONGEST_POINT) {
            makeRoom();
            Load.Reading before = load.now();
            point = new Point(new Moment(frame, from), load.count == 0 ? new Load.Reading(from, 0, 0, 0, 0) : before);
            points.add(point);
            open = point;
        }
        point.end = to;
        point.lastFrame = frame;
        point.count++;
        point.nanos += nanos;
        point.firstPart += firstPart;
        point.secondPart += secondPart;
        double log = log((double) Math.max(1, nanos));
        point.logs += log;
        samples = Math.min(samples + 1, RECENT);
        recentLog += (log - recentLog) / samples;
        return point;
    }

    /** What its last samples took, or 0 while there are too few. */
    long usualNanos() {
        return samples < RECENT ? 0 : exp(recentLog);
    }

    private void makeRoom() {
        if (points.size() < MOST_POINTS) {
            return;
        }
        List<Point> joined = new ArrayList<>();
        for (int i = 0; i < points.size(); i++) {
            // The first few stay apart, since they may be all that shows the level before a step.
            boolean fitsNext = i >= ENOUGH_POINTS
                    && i + 1 < points.size()
                    && points.get(i + 1).end - points.get(i).start.time() <= LONGEST_POINT;
            joined.add(fitsNext ? points.get(i).plus(points.get(++i)) : points.get(i));
        }
        boolean isSliding = joined.size() > MOST_POINTS - DROPPED_AT_ONCE;
        perPoint *= isSliding ? 1 : 2;
        points.clear();
        points.addAll(joined.subList(isSliding ? DROPPED_AT_ONCE : 0, joined.size()));
    }

    /** The stretch that stands out most, if it is a step. One that is final is not found again. */
    @Nullable
    Step step(boolean isLastCall) {
        int size = points.size();
        if (size < 2 * FEWEST_POINTS) {
            return null;
        }
        double[] heights = new double[size];
        double least = Double.MAX_VALUE;
        double most = -Double.MAX_VALUE;
        for (int i = 0; i < size; i++) {
            heights[i] = points.get(i).height();
            least = Math.min(least, heights[i]);
            most = Math.max(most, heights[i]);
        }
        if (most - least < log(LEAST_FACTOR)) {
            return null;
        }
        int[] slow = highest(heights);
        int from = slow[0];
        int to = slow[1];
        boolean isFromTheStart = from < FEWEST_POINTS;
        double[] low = isFromTheStart ? Arrays.copyOfRange(heights, to, size) : Arrays.copyOf(heights, from);
        double[] high = Arrays.copyOfRange(heights, from, to);
        if (low.length < FEWEST_POINTS || !standsApart(high, low)) {
            return null;
        }
        boolean isOver = size - to >= POINTS_AFTER;
        boolean isFinal = isOver || isLastCall || size - from > MOST_POINTS - 2 * DROPPED_AT_ONCE - FEWEST_POINTS;
        Step step = new Step(
                isFromTheStart ? stretch(to, size, low) : stretch(0, from, low),
                stretch(from, to, high),
                isFromTheStart,
                isOver,
                isFinal);
        // A slow sample ends its point early, so a few of them can make up many points.
        boolean isNews =
                !(isFromTheStart && beginsSlow) && step.slow.sum.height() - step.fast.sum.height() >= log(LEAST_FACTOR);
        if (isFinal) {
            points.subList(0, isOver ? to : from).clear();
            beginsSlow = !isOver;
        }
        return isNews ? step : null;
    }

    private static boolean standsApart(double[] high, double[] low) {
        double rise = quantile(high, 0.5) - quantile(low, 0.5);
        return Math.min(high.length, low.length) < ENOUGH_POINTS
                ? rise >= log(STEEP_FACTOR) && quantile(high, 0) > quantile(low, 1)
                : rise >= log(LEAST_FACTOR) && quantile(high, 0.15) > quantile(low, 0.9);
    }

    /** The bounds of the run of points whose mean is furthest above that of the others, for its length. */
    private static int[] highest(double[] heights) {
        int size = heights.length;
        double mean = Arrays.stream(heights).average().orElseThrow();
        int[] best = {0, FEWEST_POINTS};
        double bestScore = 0;
        for (int from = 0; from < size; from++) {
            double excess = 0;
            for (int to = from + 1; to <= size && to - from < size; to++) {
                excess += heights[to - 1] - mean;
                double score = excess * Math.abs(excess) / ((to - from) * (size - to + from));
                if (to - from >= FEWEST_POINTS && score > bestScore) {
                    bestScore = score;
                    best = new int[] {from, to};
                }
            }
        }
        return best;
    }

    private static double quantile(double[] values, double share) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[(int) (share * (values.length - 1) + 0.5)];
    }

    private Stretch stretch(int from, int to, double[] heights) {
        Point first = points.get(from);
        Point sum = new Point(first.start, first.before);
        points.subList(from, to).forEach(sum::plus);
        return new Stretch(
                sum,
                exp(quantile(heights, 0.5)),
                (to < points.size() ? points.get(to).before : load.now()).since(first.before));
    }

    long lastTime() {
        return open == null ? Long.MIN_VALUE : open.end;
    }

    /** The bits of a double are a logarithm that is exact at each power of two, and far quicker to take. */
    private static double log(double value) {
        return (double) (Double.doubleToRawLongBits(value) - BITS_OF_ONE);
    }

    private static long exp(double log) {
        return Math.round(Double.longBitsToDouble((long) log + BITS_OF_ONE));
    }
}
