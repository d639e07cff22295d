package org.rdmascope.taps.clock;

import java.util.List;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * The line between the fastest packets of the two directions. Queues only ever add delay, so a fit to the edges is not
 * misled by them as a fit to the middle would be.
 *
 * @param offset the clocks' difference at time 0
 * @param fastest half the gap between the edges, or null with one direction only. It is negative if answers precede
 *     their requests
 * @param roughness the median distance of the edges' points from their lines
 */
record Fit(
        long offset,
        double drift,
        boolean driftKnown,
        @Nullable Long fastest,
        double roughness) {
    /** Ten times what NTP will slew a clock by. */
    private static final double MAX_DRIFT = 5000e-6;

    /** A drift that cannot be told from none is still reported if it is known this closely. */
    private static final double USEFUL_PRECISION = 10e-6;

    private static final int FEWEST_POINTS = 4;
    private static final int SEARCH_STEPS = 60;

    /**
     * @param forward the lower edge of the packets that pass the first tap first
     * @param backward the upper edge of the others. One of the two may be empty
     */
    static Fit of(List<Point> forward, List<Point> backward) {
        Edge above = new Edge(forward, 1);
        Edge below = new Edge(backward, -1);
        double low = -MAX_DRIFT;
        double high = MAX_DRIFT;
        for (int i = 0; i < SEARCH_STEPS; i++) {
            double left = low + (high - low) / 3;
            double right = high - (high - low) / 3;
            if (closeness(above, below, left) < closeness(above, below, right)) {
                low = left;
            } else {
                high = right;
            }
        }
        double slope = (low + high) / 2;
        double roughness = Math.max(above.roughness(slope), below.roughness(slope));
        double precision = (roughness + 1) / (double) Math.max(1, Math.max(above.span(), below.span()));
        boolean known = forward.size() + backward.size() >= FEWEST_POINTS
                && (precision < USEFUL_PRECISION || Math.abs(slope) > 3 * precision);
        double drift = known ? slope : 0;
        // A slope may improve the fit and still be too rough to report.
        boolean reported = known && (precision < USEFUL_PRECISION || Math.abs(slope) > 10 * precision);
        if (forward.isEmpty() || backward.isEmpty()) {
            return new Fit(
                    Math.round((forward.isEmpty() ? below : above).bound(drift)), drift, reported, null, roughness);
        }
        double upper = above.bound(drift);
        double lower = below.bound(drift);
        return new Fit(Math.round((upper + lower) / 2), drift, reported, Math.round((upper - lower) / 2), roughness);
    }

    /** Concave in the slope. Of slopes that fit equally well, the smallest wins. */
    private static double closeness(Edge above, Edge below, double slope) {
        return -above.meanDistance(slope) - below.meanDistance(slope) - 1000 * Math.abs(slope);
    }

    /** @param side 1 if the points lie above their line, -1 if below */
    private record Edge(List<Point> points, int side) {
        /** Where the line with this slope that just touches the points crosses time 0. */
        double bound(double slope) {
            double nearest = Double.POSITIVE_INFINITY;
            for (Point point : points) {
                nearest = Math.min(nearest, side * point.above(slope));
            }
            return side * nearest;
        }

        double meanDistance(double slope) {
            double bound = bound(slope);
            double sum = 0;
            for (Point point : points) {
                sum += side * (point.above(slope) - bound);
            }
            return sum / Math.max(1, points.size());
        }

        double roughness(double slope) {
            double bound = bound(slope);
            return points.stream()
                    .mapToDouble(point -> side * (point.above(slope) - bound))
                    .sorted()
                    .skip(points.size() / 2)
                    .findFirst()
                    .orElse(0);
        }

        long span() {
            LongSummaryStatistics times = points.stream().mapToLong(Point::time).summaryStatistics();
            return points.isEmpty() ? 0 : times.getMax() - times.getMin();
        }
    }
}
