package org.rdmascope.browse;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.NumberLog;
import org.rdmascope.store.Scratch;

/** Orders any number of values by their keys, and equal keys by value, with one sorted run in memory at a time. */
final class DiskSort implements Closeable {
    static final int RUN = 1 << 18;

    private record Entry(long key, long value) implements Comparable<Entry> {
        @Override
        public int compareTo(Entry other) {
            return key != other.key ? Long.compare(key, other.key) : Long.compare(value, other.value);
        }
    }

    private final class Run {
        final ByteBuffer page = ByteBuffer.allocate(1 << 14).limit(0);
        final long end;
        long next;
        Entry head = new Entry(0, 0);

        Run(long start) {
            next = start;
            end = Math.min(runs.size(), start + 2L * runLength);
        }

        boolean advance() throws IOException {
            if (next == end) {
                return false;
            }
            if (!page.hasRemaining()) {
                runs.read(next, page);
            }
            head = new Entry(page.getLong(), page.getLong());
            next += 2;
            return true;
        }
    }

    private final NumberLog runs;
    private final int runLength;
    private final List<Entry> pending = new ArrayList<>();

    DiskSort(Scratch scratch, int runLength) throws IOException {
        this.runLength = runLength;
        runs = scratch.numbers();
    }

    void add(long key, long value) throws IOException {
        pending.add(new Entry(key, value));
        if (pending.size() == runLength) {
            spill();
        }
    }

    private void spill() throws IOException {
        Collections.sort(pending);
        for (Entry entry : pending) {
            runs.add(entry.key());
            runs.add(entry.value());
        }
        pending.clear();
    }

    void drainTo(NumberLog values) throws IOException {
        spill();
        PriorityQueue<Run> heads = new PriorityQueue<>(Comparator.comparing(run -> run.head));
        for (long start = 0; start < runs.size(); start += 2L * runLength) {
            Run run = new Run(start);
            run.advance();
            heads.add(run);
        }
        while (!heads.isEmpty()) {
            Interrupts.check();
            Run run = heads.remove();
            values.add(run.head.value());
            if (run.advance()) {
                heads.add(run);
            }
        }
    }

    @Override
    public void close() throws IOException {
        runs.close();
    }
}
