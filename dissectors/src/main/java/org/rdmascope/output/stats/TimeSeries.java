package org.rdmascope.output.stats;

import java.util.Arrays;

/** A quantity over a capture of any length, in a fixed number of buckets that double in width as time goes on. */
public final class TimeSeries {
    private static final int BUCKETS = 256;

    private final boolean isLevel;
    private final long[] values = new long[BUCKETS];

    /** For a level: what it was at the end of each bucket, or -1 if it did not change there. */
    private final long[] closing = new long[BUCKETS];

    private long start;
    private int widthShift = 10;
    private int used;

    private TimeSeries(boolean isLevel) {
        this.isLevel = isLevel;
        Arrays.fill(closing, -1);
    }

    /** Amounts that add up, such as bytes; it yields them per second. */
    public static TimeSeries rate() {
        return new TimeSeries(false);
    }

    /** A number that holds until it changes, such as a queue depth; it yields each bucket's highest. */
    public static TimeSeries level() {
        return new TimeSeries(true);
    }

    public void record(long time, long value) {
        if (used == 0) {
            start = time;
        }
        long offset = Math.max(0, time - start);
        while (offset >> widthShift >= BUCKETS) {
            widen();
        }
        int bucket = (int) (offset >> widthShift);
        values[bucket] = isLevel ? Math.max(values[bucket], value) : values[bucket] + value;
        closing[bucket] = value;
        used = Math.max(used, bucket + 1);
    }

    private void widen() {
        for (int i = 0; i < BUCKETS / 2; i++) {
            values[i] = isLevel ? Math.max(values[2 * i], values[2 * i + 1]) : values[2 * i] + values[2 * i + 1];
            closing[i] = closing[2 * i + 1] >= 0 ? closing[2 * i + 1] : closing[2 * i];
        }
        Arrays.fill(values, BUCKETS / 2, BUCKETS, 0);
        Arrays.fill(closing, BUCKETS / 2, BUCKETS, -1);
        used = (used + 1) / 2;
        widthShift++;
    }

    public long start() {
        return start;
    }

    public long bucketNanos() {
        return 1L << widthShift;
    }

    public double[] points() {
        double[] points = new double[used];
        long level = 0;
        for (int i = 0; i < used; i++) {
            points[i] =
                    isLevel ? (double) Math.max(level, values[i]) : 1e9 * (double) values[i] / (double) bucketNanos();
            level = closing[i] >= 0 ? closing[i] : level;
        }
        return points;
    }
}
