package org.rdmascope.taps.clock;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The least and the greatest difference in each of a fixed number of periods, which grow with the capture. */
final class Envelope {
    private static final int PERIODS = 32;

    private final @Nullable Point[] least = new Point[PERIODS];
    private final @Nullable Point[] greatest = new Point[PERIODS];
    private int periodBits = 10;

    void add(long time, long difference) {
        long since = Math.max(0, time);
        while (since >> periodBits >= PERIODS) {
            doublePeriods();
        }
        int period = (int) (since >> periodBits);
        Point low = least[period];
        Point high = greatest[period];
        if (low == null || difference < low.difference()) {
            least[period] = new Point(time, difference);
        }
        if (high == null || difference > high.difference()) {
            greatest[period] = new Point(time, difference);
        }
    }

    private void doublePeriods() {
        List<Point> kept = new ArrayList<>(edge(true));
        kept.addAll(edge(false));
        Arrays.fill(least, null);
        Arrays.fill(greatest, null);
        periodBits++;
        kept.forEach(point -> add(point.time(), point.difference()));
    }

    List<Point> edge(boolean lower) {
        List<Point> points = new ArrayList<>();
        for (Point point : lower ? least : greatest) {
            if (point != null) {
                points.add(point);
            }
        }
        return points;
    }
}
