package org.rdmascope.model.flow;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Bytes over time, in at most {@link #MAX_SLICES} slices. A slice's length is a power of two and it starts at a
 * multiple of that, so any two timelines can be added.
 */
public final class Timeline implements Serializable {
    public static final int MAX_SLICES = 128;
    public static final Timeline EMPTY = new Recorder().snapshot();

    private static final long serialVersionUID = 1;
    private static final int SHORTEST_SHIFT = 10;

    private final long firstSlice;
    private final int shift;
    private final long[] bytes;

    private Timeline(long firstSlice, int shift, long[] bytes) {
        this.firstSlice = firstSlice;
        this.shift = shift;
        this.bytes = bytes;
    }

    public static final class Recorder {
        private long[] bytes = new long[4];
        private long firstSlice;
        private int shift = SHORTEST_SHIFT;
        private int used;

        /** The slice that was last added to, counted from 1970, and what is still to be put into it. */
        private long latestSlice;

        private long pending;

        public void add(long time, long amount) {
            if (time >> shift == latestSlice && used > 0) {
                pending += amount;
                return;
            }
            putPending();
            if (used == 0) {
                firstSlice = time >> shift;
            }
            if ((time >> shift) - firstSlice >= MAX_SLICES || time >> shift < firstSlice) {
                makeRoomFor(time);
            }
            int slice = (int) ((time >> shift) - firstSlice);
            use(slice + 1);
            bytes[slice] += amount;
            latestSlice = time >> shift;
        }

        private void use(int slices) {
            used = Math.max(used, slices);
            if (used > bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.min(MAX_SLICES, 4 * used));
            }
        }

        private void putPending() {
            if (pending != 0) {
                bytes[(int) (latestSlice - firstSlice)] += pending;
                pending = 0;
            }
        }

        public void add(Timeline other) {
            while (shift < other.shift) {
                widen();
            }
            for (int slice = 0; slice < other.slices(); slice++) {
                add(other.startOf(slice), other.bytes[slice]);
            }
        }

        private void makeRoomFor(long time) {
            while (Math.max(time >> shift, firstSlice + used - 1) - Math.min(time >> shift, firstSlice) >= MAX_SLICES) {
                widen();
            }
            int earlier = (int) Math.max(0, firstSlice - (time >> shift));
            use(used + earlier);
            System.arraycopy(bytes, 0, bytes, earlier, used - earlier);
            Arrays.fill(bytes, 0, earlier, 0);
            firstSlice -= earlier;
        }

        private void widen() {
            putPending();
            int odd = (int) (firstSlice & 1);
            for (int i = 0; i < used; i++) {
                long amount = bytes[i];
                bytes[i] = 0;
                bytes[(i + odd) / 2] += amount;
            }
            used = (used + odd + 1) / 2;
            firstSlice >>= 1;
            latestSlice >>= 1;
            shift++;
        }

        public Timeline snapshot() {
            putPending();
            return new Timeline(firstSlice, shift, Arrays.copyOf(bytes, used));
        }
    }

    /** The same in slices that are at least this long. */
    public Timeline inSlicesOf(long nanos) {
        Recorder coarser = new Recorder();
        while (1L << coarser.shift < nanos) {
            coarser.widen();
        }
        coarser.add(this);
        return coarser.snapshot();
    }

    /** 0 for a flow whose timeline was not kept. */
    public int slices() {
        return bytes.length;
    }

    public long sliceNanos() {
        return 1L << shift;
    }

    /** In nanoseconds since 1970. */
    public long startOf(int slice) {
        return (firstSlice + slice) << shift;
    }

    public long bytes(int slice) {
        return bytes[slice];
    }

    public double bitsPerSecond(int slice) {
        return 8e9 * (double) bytes[slice] / (double) sliceNanos();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Timeline that
                && firstSlice == that.firstSlice
                && shift == that.shift
                && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return Arrays.toString(bytes) + " from " + startOf(0) + " in steps of " + sliceNanos();
    }
}
