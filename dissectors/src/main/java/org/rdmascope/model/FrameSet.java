package org.rdmascope.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;

/** Frame numbers, kept as runs of consecutive ones. */
public final class FrameSet implements Serializable {
    public static final FrameSet EMPTY = new FrameSet(new long[0]);

    private static final long serialVersionUID = 1;

    /** The first and the last frame of each run, in order. */
    private final long[] bounds;

    public record Run(long first, long last) implements Serializable {
        public String words() {
            return first == last ? Long.toString(first) : first + "-" + last;
        }
    }

    private FrameSet(long[] bounds) {
        this.bounds = bounds;
    }

    public static FrameSet run(long first, long last) {
        return new FrameSet(new long[] {first, last});
    }

    public List<Run> runs() {
        List<Run> runs = new ArrayList<>(bounds.length / 2);
        for (int i = 0; i < bounds.length; i += 2) {
            runs.add(new Run(bounds[i], bounds[i + 1]));
        }
        return runs;
    }

    public boolean contains(long frame) {
        int place = Arrays.binarySearch(bounds, frame);
        return place >= 0 || (~place & 1) == 1;
    }

    public void forEach(LongConsumer action) {
        for (int i = 0; i < bounds.length; i += 2) {
            for (long frame = bounds[i]; frame <= bounds[i + 1]; frame++) {
                action.accept(frame);
            }
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FrameSet set && Arrays.equals(bounds, set.bounds);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bounds);
    }

    @Override
    public String toString() {
        return runs().stream().map(Run::words).collect(Collectors.joining(", "));
    }

    /** Takes frames in any order, and is quickest if they rise. Runs past its limit are left out. */
    public static final class Builder {
        private static final int MAX_RUNS = 16_384;

        private long[] bounds = new long[4];
        private int size;

        public void add(long frame) {
            add(frame, frame);
        }

        public void add(Builder other) {
            for (int i = 0; i < other.size; i += 2) {
                add(other.bounds[i], other.bounds[i + 1]);
            }
        }

        public void add(long first, long last) {
            int end = size;
            while (end > 0 && bounds[end - 2] > last + 1) {
                end -= 2;
            }
            int start = end;
            while (start > 0 && bounds[start - 1] >= first - 1) {
                start -= 2;
            }
            if (start == end && size == 2 * MAX_RUNS) {
                return;
            }
            if (start == end && size == bounds.length) {
                bounds = Arrays.copyOf(bounds, 2 * size);
            }
            // The runs from start to end touch the new one, and become one with it.
            long from = start == end ? first : Math.min(first, bounds[start]);
            long to = start == end ? last : Math.max(last, bounds[end - 1]);
            if (end < size) {
                System.arraycopy(bounds, end, bounds, start + 2, size - end);
            }
            size += start + 2 - end;
            bounds[start] = from;
            bounds[start + 1] = to;
        }

        public FrameSet build() {
            return new FrameSet(Arrays.copyOf(bounds, size));
        }
    }
}
