package org.rdmascope.browse;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.NumberLog;
import org.rdmascope.store.RecordLog;
import org.rdmascope.store.Scratch;

/** One table's results on disk. The engine's thread writes them, and any number of threads read them meanwhile. */
public final class RowLog<R> implements Closeable {
    private static final int BLOCK = 128;
    private static final int SUMMARY_WORDS = 3;

    private final ResultKind<R> kind;
    private final ResultCodec<R> codec;
    private final AtomicLong changes = new AtomicLong();
    private final RecordLog records;

    /** Records past it are of rows that were removed. */
    private final AtomicLong size = new AtomicLong();
    /** For each whole block of rows: its first and last frame, and one bit for each connection id modulo 64. */
    private final NumberLog summaries;

    private final long[] summary = {Long.MAX_VALUE, 0, 0};

    /** Returns whether to go on. */
    public interface Visitor<R> {
        boolean visit(Row<R> row) throws IOException;
    }

    /** Reads rows on one thread. */
    public final class Reader {
        private final RecordLog.Reader in = records.reader();
        private final ResultCodec<R>.Decoder decoder = codec.new Decoder();
        private long changesSeen;

        public Row<R> get(long index) throws IOException {
            long now = changes.get();
            if (now != changesSeen) {
                changesSeen = now;
                in.refresh();
            }
            return new Row<>(index, decoder.decode(in.get(index)));
        }

        /** Visits in order the rows that meet the extent, and reads only the blocks that can hold any. Interrupting the thread stops it. */
        public void scan(Extent wanted, Visitor<R> visitor) throws IOException {
            ByteBuffer page =
                    ByteBuffer.allocate(1024 * SUMMARY_WORDS * Long.BYTES).limit(0);
            for (long start = 0, end = size(); start < end; start += BLOCK) {
                Interrupts.check();
                if (!page.hasRemaining()) {
                    summaries.read(start / BLOCK * SUMMARY_WORDS, page);
                }
                if (page.hasRemaining() && !mayHold(page, wanted)) {
                    continue;
                }
                for (long index = start; index < Math.min(end, start + BLOCK); index++) {
                    Row<R> row = get(index);
                    if (wanted.meets(kind.extentOf(row.value())) && !visitor.visit(row)) {
                        return;
                    }
                }
            }
        }

        public List<Row<R>> find(Extent within, Predicate<R> wanted, int most) throws IOException {
            List<Row<R>> found = new ArrayList<>();
            scan(within, row -> !wanted.test(row.value()) || (found.add(row) && found.size() < most));
            return found;
        }
    }

    private static boolean mayHold(ByteBuffer summary, Extent wanted) {
        long first = summary.getLong();
        long last = summary.getLong();
        long connections = summary.getLong();
        return first <= wanted.last()
                && wanted.first() <= last
                && (wanted.connection() == 0 || (connections & 1L << wanted.connection()) != 0);
    }

    RowLog(ResultKind<R> kind, Scratch scratch) throws IOException {
        this.kind = kind;
        codec = new ResultCodec<>(kind.table().rowType());
        records = scratch.records();
        summaries = scratch.numbers();
    }

    public ResultKind<R> kind() {
        return kind;
    }

    public long size() {
        return size.get();
    }

    /** Grows with every row that is added or replaced. */
    public long version() {
        return records.size() + changes.get();
    }

    public Reader reader() {
        return new Reader();
    }

    void add(R result) {
        write(size(), result, kind.extentOf(result));
    }

    /** Replaces a row that was put or, with the index {@link #size}, adds one that may be replaced by any other. */
    void put(long index, R result) {
        write(index, result, Extent.ALL);
    }

    private void write(long index, R result, Extent extent) {
        try {
            boolean replaces = index < records.size();
            records.put(index, codec.encode(result));
            size.accumulateAndGet(index + 1, Math::max);
            if (replaces) {
                changes.incrementAndGet();
            } else {
                summarise(extent);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The last row takes its place, and is returned. */
    R remove(long index) {
        try {
            R last = reader().get(size() - 1).value();
            put(index, last);
            size.decrementAndGet();
            return last;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void summarise(Extent extent) throws IOException {
        summary[0] = Math.min(summary[0], extent.first());
        summary[1] = Math.max(summary[1], extent.last());
        summary[2] |= extent.connection() == 0 ? -1 : 1L << extent.connection();
        if (size() % BLOCK == 0) {
            summaries.addAll(summary);
            summary[0] = Long.MAX_VALUE;
            summary[1] = 0;
            summary[2] = 0;
        }
    }

    @Override
    public void close() throws IOException {
        try (summaries) {
            records.close();
        }
    }
}
