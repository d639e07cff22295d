package org.rdmascope.browse;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.rdmascope.model.Address;
import org.rdmascope.model.path.Mishap;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.model.path.Trail;
import org.rdmascope.output.stats.Ladder;
import org.rdmascope.output.stats.LadderExcerpt;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.NumberLog;
import org.rdmascope.store.Scratch;

/** Every packet's way through the taps, on disk. The engine's thread writes it, and any number read it meanwhile. */
public final class TrailLog implements Closeable {
    private static final int BLOCK = 256;
    private static final int SUMMARY_WORDS = 3;
    /** A block is read if it comes this near to a wanted frame, so that the frame has its neighbours. */
    private static final int MARGIN = 64;

    private static final int MOST_RUNGS = 6000;
    private static final int RUNGS_WITHOUT_MISHAP = 200;

    private record Way(Address from, Address to, List<String> taps) {}

    private final Map<Way, Integer> numbers = new HashMap<>();
    private final Map<Integer, Way> ways = new ConcurrentHashMap<>();
    /** For each trail: its way and opcode, its sequence number and size, and each stop's frame and time. */
    private final NumberLog words;
    /** For each whole block of trails: where it ends, and its lowest and highest frame. */
    private final NumberLog summaries;

    private final long[] summary = {0, Long.MAX_VALUE, 0};
    private long count;

    TrailLog(Scratch scratch) throws IOException {
        words = scratch.numbers();
        summaries = scratch.numbers();
    }

    void add(Trail trail) {
        List<Trail.Stop> stops = trail.stops();
        int way = numbers.computeIfAbsent(
                new Way(
                        trail.from(),
                        trail.to(),
                        stops.stream().map(Trail.Stop::tap).toList()),
                fresh -> {
                    ways.put(ways.size(), fresh);
                    return ways.size() - 1;
                });
        long[] record = new long[2 + 2 * stops.size()];
        record[0] = (long) way << 32 | (trail.opcode() + 1);
        record[1] = trail.sequence() << 32 | trail.bytes();
        for (int i = 0; i < stops.size(); i++) {
            Trail.Stop stop = stops.get(i);
            record[2 + 2 * i] = stop.damaged() ? -stop.frame() : stop.frame();
            record[3 + 2 * i] = stop.time();
            summary[1] = stop.isSeen() ? Math.min(summary[1], stop.frame()) : summary[1];
            summary[2] = Math.max(summary[2], stop.frame());
        }
        try {
            words.addAll(record);
            if (++count % BLOCK == 0) {
                summary[0] = words.size();
                summaries.addAll(summary);
                summary[1] = Long.MAX_VALUE;
                summary[2] = 0;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The packets of the hop's hosts around each of its mishaps or, if it has none, their first. Interrupting the thread stops it. */
    public Ladder ladder(PathHop hop, List<PathHop> all) throws IOException {
        NavigableMap<Long, Mishap> wanted = hop.mishaps();
        if (wanted.containsValue(Mishap.LOST)) {
            wanted.values().removeIf(mishap -> !mishap.isLoss());
        }
        LadderExcerpt excerpt = wanted.isEmpty()
                ? new LadderExcerpt(trail -> trail.from().equals(hop.from()), RUNGS_WITHOUT_MISHAP)
                : new LadderExcerpt(trail -> trail.among(wanted) != null, MOST_RUNGS);
        ByteBuffer block = ByteBuffer.allocate(SUMMARY_WORDS * Long.BYTES);
        long size = words.size();
        for (long index = 0, start = 0; start < size && !excerpt.isFull(); index++) {
            Interrupts.check();
            summaries.read(index * SUMMARY_WORDS, block);
            long end = block.hasRemaining() ? block.getLong() : size;
            if (wanted.isEmpty()
                    || !block.hasRemaining()
                    || !wanted.subMap(block.getLong() - MARGIN, block.getLong() + MARGIN)
                            .isEmpty()) {
                read(start, end, hop, excerpt);
            } else {
                excerpt.skip();
            }
            start = end;
        }
        return excerpt.ladder(all);
    }

    private void read(long start, long end, PathHop hop, LadderExcerpt into) throws IOException {
        ByteBuffer in = ByteBuffer.allocate(Math.toIntExact((end - start) * Long.BYTES));
        words.read(start, in);
        while (in.hasRemaining()) {
            Way way = Objects.requireNonNull(ways.get(in.getInt()));
            int opcode = in.getInt() - 1;
            long sequence = Integer.toUnsignedLong(in.getInt());
            int bytes = in.getInt();
            List<Trail.Stop> stops = new ArrayList<>();
            for (String tap : way.taps()) {
                long frame = in.getLong();
                stops.add(new Trail.Stop(tap, Math.abs(frame), in.getLong(), frame < 0));
            }
            if (hop.joins(way.from(), way.to())) {
                into.add(new Trail(way.from(), way.to(), opcode, sequence, bytes, stops));
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (words) {
            summaries.close();
        }
    }
}
