package org.rdmascope.browse.plot;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.NumberLog;
import org.rdmascope.store.Scratch;

/** Samples on disk, with a summary of each block of them so that a zoomed plot reads only the blocks that it shows. */
final class PointLog implements Closeable {
    static final int BLOCK = 4096;

    private final NumberLog points;

    /** For each whole block: its earliest and latest time, and one bit for each connection id modulo 64. */
    private final NumberLog summaries;

    private final long[] words = new long[Point.WORDS];
    private final long[] summary = {Long.MAX_VALUE, Long.MIN_VALUE, 0};

    PointLog(Scratch scratch) throws IOException {
        points = scratch.numbers();
        summaries = scratch.numbers();
    }

    void add(Point point) {
        point.write(words);
        summary[0] = Math.min(summary[0], point.time);
        summary[1] = Math.max(summary[1], point.time);
        summary[2] |= 1L << point.connection;
        try {
            points.addAll(words);
            if (size() % BLOCK == 0) {
                summaries.addAll(summary);
                summary[0] = Long.MAX_VALUE;
                summary[1] = Long.MIN_VALUE;
                summary[2] = 0;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long size() {
        return points.size() / Point.WORDS;
    }

    /** Visits, in the order added, the samples within the times of one connection or, with 0, of all. */
    void scan(int connection, long from, long to, Consumer<Point> visitor) throws IOException {
        ByteBuffer block = ByteBuffer.allocate(BLOCK * Point.WORDS * Long.BYTES);
        Point point = new Point();
        for (long index = 0, size = size(); index * BLOCK < size; index++) {
            Interrupts.check();
            if (mayHold(index, connection, from, to)) {
                points.read(index * BLOCK * Point.WORDS, block);
                for (int at = 0; at < block.limit(); at += Point.WORDS * Long.BYTES) {
                    if (connection == 0 || Point.connectionAt(block, at) == connection) {
                        point.read(block.position(at));
                        if (from <= point.time && point.time <= to) {
                            visitor.accept(point);
                        }
                    }
                }
            }
        }
    }

    private boolean mayHold(long block, int connection, long from, long to) throws IOException {
        ByteBuffer known = ByteBuffer.allocate(summary.length * Long.BYTES);
        summaries.read(block * summary.length, known);
        return !known.hasRemaining()
                || (known.getLong() <= to
                        && known.getLong() >= from
                        && (connection == 0 || (known.getLong() & 1L << connection) != 0));
    }

    /** For samples in the order of their frames: see {@link PlotData#neighbours}. */
    long[] neighbours(int connection, long frame, int count) throws IOException {
        long low = 0;
        long blocks = (size() + BLOCK - 1) / BLOCK;
        for (long high = blocks - 1; low < high; ) {
            long middle = (low + high + 1) >>> 1;
            if (points.get(middle * BLOCK * Point.WORDS + 1) <= frame) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        int direction = Integer.signum(count);
        int width = Point.WORDS * Long.BYTES;
        ByteBuffer block = ByteBuffer.allocate(BLOCK * width);
        Point point = new Point();
        LongStream.Builder found = LongStream.builder();
        int left = Math.abs(count);
        for (long index = low; left > 0 && index >= 0 && index < blocks; index += direction) {
            Interrupts.check();
            if (mayHold(index, connection, Long.MIN_VALUE, Long.MAX_VALUE)) {
                points.read(index * BLOCK * Point.WORDS, block);
                int held = block.limit() / width;
                for (int i = 0; i < held && left > 0; i++) {
                    point.read(block.position((direction > 0 ? i : held - 1 - i) * width));
                    if (point.connection == connection && Long.signum(point.frame - frame) == direction) {
                        found.add(point.frame);
                        left--;
                    }
                }
            }
        }
        return found.build().sorted().toArray();
    }

    @Override
    public void close() throws IOException {
        try (points) {
            summaries.close();
        }
    }
}
