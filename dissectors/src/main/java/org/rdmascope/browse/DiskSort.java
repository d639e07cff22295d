package org.rdmascope.browse;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.NumberLog;
import org.rdmascope.store.Scratch;

/**
 * Orders any number of values by their {@link SortKey}s, with one sorted run in memory at a time. Equal keys are ordered by
 * value, and unknown ones come last either way.
 */
final class DiskSort implements Closeable {
    /** Words of memory in a run. Few enough that collecting garbage meanwhile does not hold up a window. */
    static final int RUN = 1 << 19;

    private static final int WORDS_OF_OVERHEAD = 3;

    private final class Run {
        final ByteBuffer page = ByteBuffer.allocate(1 << 14).limit(0);
        final long end;
        long next;
        long[] head = {};

        Run(long start, long end) {
            next = start;
            this.end = end;
        }

        boolean advance() throws IOException {
            if (next == end) {
                return false;
            }
            int length = (int) word();
            head = head.length == length ? head : new long[length];
            for (int i = 0; i < length; i++) {
                head[i] = word();
            }
            return true;
        }

        private long word() throws IOException {
            if (!page.hasRemaining()) {
                spilled.read(next, page);
            }
            next++;
            return page.getLong();
        }
    }

    private final NumberLog spilled;
    private final int runWords;
    private final boolean descending;
    /** Each entry is its key's words and then its value. */
    private final List<long[]> pending = new ArrayList<>();

    private final List<Run> runs = new ArrayList<>();
    private int pendingWords;

    DiskSort(Scratch scratch, int runWords, boolean descending) throws IOException {
        this.runWords = runWords;
        this.descending = descending;
        spilled = scratch.numbers();
    }

    void add(long[] key, long value) throws IOException {
        long[] entry = Arrays.copyOf(key, key.length + 1);
        entry[key.length] = value;
        pending.add(entry);
        pendingWords += entry.length + WORDS_OF_OVERHEAD;
        if (pendingWords >= runWords) {
            spill();
        }
    }

    private int compare(long[] one, long[] other) {
        if ((one.length == 1) != (other.length == 1)) {
            return one.length == 1 ? 1 : -1;
        }
        int byKey = Arrays.compare(one, 0, one.length - 1, other, 0, other.length - 1);
        return byKey == 0 ? Long.compare(one[one.length - 1], other[other.length - 1]) : descending ? -byKey : byKey;
    }

    private void spill() throws IOException {
        pending.sort(this::compare);
        long start = spilled.size();
        for (long[] entry : pending) {
            spilled.add(entry.length);
            spilled.addAll(entry);
        }
        runs.add(new Run(start, spilled.size()));
        pending.clear();
        pendingWords = 0;
    }

    void drainTo(NumberLog values) throws IOException {
        spill();
        PriorityQueue<Run> heads = new PriorityQueue<>((one, other) -> compare(one.head, other.head));
        for (Run run : runs) {
            if (run.advance()) {
                heads.add(run);
            }
        }
        while (!heads.isEmpty()) {
            Interrupts.check();
            Run run = heads.remove();
            values.add(run.head[run.head.length - 1]);
            if (run.advance()) {
                heads.add(run);
            }
        }
    }

    @Override
    public void close() throws IOException {
        spilled.close();
    }
}
