package org.rdmascope.model.flow;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Values that are not negative, in a bounded number of classes. Only classes that occur take memory, so that each of
 * 100,000 flows can have its own; when there are too many, they are made twice as wide. A class is represented by its
 * largest value, so values that repeat come out exactly.
 */
public final class Distribution implements Serializable {
    public static final int FINE = 256;
    public static final int COARSE = 16;
    public static final Distribution EMPTY = new Recorder(COARSE).snapshot();

    private static final long serialVersionUID = 1;

    private final long[] values;
    private final long[] counts;
    private final long count;

    private Distribution(long[] values, long[] counts) {
        this.values = values;
        this.counts = counts;
        long sum = 0;
        for (long each : counts) {
            sum += each;
        }
        count = sum;
    }

    public static final class Recorder {
        private static final long[] NONE = {};

        private final int mostClasses;
        private long[] values = NONE;
        private long[] counts = NONE;
        private int size;

        /** A value that keeps coming, as a message size does, is only counted until another comes. */
        private long repeated;

        private long repeats;

        /** How many of a value's leading bits decide its class. */
        private int bits = 8;

        public Recorder(int mostClasses) {
            this.mostClasses = mostClasses;
        }

        public void add(long value, long times) {
            if (value != repeated) {
                fileRepeats();
                repeated = value;
            }
            repeats += times;
        }

        private void fileRepeats() {
            if (repeats > 0) {
                file(repeated, repeats);
                repeats = 0;
            }
        }

        private void file(long value, long times) {
            long kept = Math.max(0, value);
            long wanted = classOf(kept);

            int low = 0;
            for (int high = size; low < high; ) {
                int middle = (low + high) >>> 1;
                if (values[middle] < wanted) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }

            if (low < size && classOf(values[low]) == wanted) {
                values[low] = Math.max(values[low], kept);
                counts[low] += times;
            } else if (size >= mostClasses && bits > 1) {
                widen();
                file(kept, times);
            } else {
                insert(low, kept, times);
            }
        }

        /** The lowest value of its class. */
        private long classOf(long value) {
            int dropped = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(value) - bits);
            return value >> dropped << dropped;
        }

        private void insert(int at, long value, long times) {
            if (size == values.length) {
                values = Arrays.copyOf(values, Math.max(1, 2 * size));
                counts = Arrays.copyOf(counts, values.length);
            }
            System.arraycopy(values, at, values, at + 1, size - at);
            System.arraycopy(counts, at, counts, at + 1, size - at);
            values[at] = value;
            counts[at] = times;
            size++;
        }

        private void widen() {
            bits--;
            int last = 0;
            for (int i = 1; i < size; i++) {
                if (classOf(values[i]) == classOf(values[last])) {
                    counts[last] += counts[i];
                } else {
                    counts[++last] = counts[i];
                }
                values[last] = values[i];
            }
            size = last + 1;
        }

        public void add(Distribution other) {
            for (int i = 0; i < other.values.length; i++) {
                add(other.values[i], other.counts[i]);
            }
        }

        public Distribution snapshot() {
            if (size == 0 && repeats > 0) {
                return new Distribution(new long[] {Math.max(0, repeated)}, new long[] {repeats});
            }
            fileRepeats();
            return new Distribution(Arrays.copyOf(values, size), Arrays.copyOf(counts, size));
        }
    }

    public long count() {
        return count;
    }

    /** The least value that this many in a hundred do not exceed; null if there are none. */
    public @Nullable Long percentile(int percent) {
        long rank = Math.max(1, (count * percent + 99) / 100);
        for (int i = 0; i < values.length; i++) {
            rank -= counts[i];
            if (rank <= 0) {
                return values[i];
            }
        }
        return null;
    }

    /** 0 if there are no values. */
    public long median() {
        return Objects.requireNonNullElse(percentile(50), 0L);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Distribution that
                && Arrays.equals(values, that.values)
                && Arrays.equals(counts, that.counts);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return Arrays.toString(values) + " times " + Arrays.toString(counts);
    }
}
