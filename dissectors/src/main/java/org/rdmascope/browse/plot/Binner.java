package org.rdmascope.browse.plot;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds one side's samples into the columns of a plot. */
final class Binner {
    private static final class Sums {
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        long last;
        long total;
        long frame;
        long marked;
        Plot.Mark mark = Plot.Mark.NONE;
    }

    private final long from;
    private final double nanosPerColumn;
    private final @Nullable Sums[] columns;
    long before;
    long limit = -1;

    Binner(long from, long to, int count) {
        this.from = from;
        nanosPerColumn = Math.max(1.0, (double) to - (double) from) / count;
        columns = new Sums[count];
    }

    void add(Point point, long value, Plot.Mark mark) {
        int column = Math.min(columns.length - 1, (int) ((double) (point.time - from) / nanosPerColumn));
        Sums sums = columns[column];
        if (sums == null) {
            sums = new Sums();
            columns[column] = sums;
        }
        if (mark.compareTo(sums.mark) > 0) {
            sums.mark = mark;
            sums.marked = value;
            sums.frame = point.frame;
        } else if (value > sums.high && sums.mark == Plot.Mark.NONE) {
            sums.frame = point.frame;
        }
        sums.low = Math.min(sums.low, value);
        sums.high = Math.max(sums.high, value);
        sums.last = value;
        sums.total += value;
    }

    /** With {@code rate}, each column has one value: its total for a second. */
    Plot.Series series(boolean rate) {
        List<Plot.Bin> bins = new ArrayList<>();
        for (int column = 0; column < columns.length; column++) {
            Sums sums = columns[column];
            if (sums != null) {
                long perSecond = Math.round((double) sums.total * 1e9 / nanosPerColumn);
                bins.add(
                        rate
                                ? new Plot.Bin(column, 0, perSecond, perSecond, sums.frame, sums.mark, 0)
                                : new Plot.Bin(
                                        column, sums.low, sums.high, sums.last, sums.frame, sums.mark, sums.marked));
            }
        }
        return new Plot.Series(bins, before, limit);
    }
}
