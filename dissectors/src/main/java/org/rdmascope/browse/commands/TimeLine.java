package org.rdmascope.browse.commands;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.RowLog;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.TimeSpan;

/**
 * The commands of a stretch of time, in a track for each connection. Past a number that can be told apart, a track has only their depth.
 *
 * @param commands how many there are, of those that the search keeps
 * @param moreConnections how many connections have commands here and no track
 */
public record TimeLine(TimeSpan span, List<Track> tracks, long commands, int moreConnections) {
    public static final int MOST_BARS = 5000;
    private static final int MOST_TRACKS = 64;

    /** Lanes count from 0 in each track. */
    public record Bar(Row<CommandResult> row, TimeSpan span, int lane) {}

    /** How many commands were outstanding on average during one column, and whether one of them failed or hung. */
    public record Step(double depth, boolean isTroubled) {}

    /** It has either bars or steps. */
    public record Track(int connection, int lanes, List<Bar> bars, List<Step> steps) {}

    public boolean hasBars() {
        return commands <= MOST_BARS;
    }

    /** One connection's depth. Each array holds differences, so that a long command costs no more than a short one. */
    private static final class Depth {
        final double[] changes;
        final int[] troubles;

        Depth(int columns) {
            changes = new double[columns + 2];
            troubles = new int[columns + 2];
        }

        void add(double from, double to, boolean isTroubled) {
            rise(from, 1);
            rise(to, -1);
            if (isTroubled) {
                troubles[(int) from]++;
                troubles[(int) to + 1]--;
            }
        }

        private void rise(double at, int by) {
            double late = at - Math.floor(at);
            changes[(int) at] += by * (1 - late);
            changes[(int) at + 1] += by * late;
        }

        List<Step> steps() {
            List<Step> steps = new ArrayList<>();
            double depth = 0;
            int troubled = 0;
            for (int column = 0; column < changes.length - 2; column++) {
                depth += changes[column];
                troubled += troubles[column];
                steps.add(new Step(depth < 1e-9 ? 0 : depth, troubled > 0));
            }
            return steps;
        }
    }

    /** Interrupting the thread stops it. */
    public static TimeLine of(CommandIndex index, TimeSpan span, int columns) throws IOException {
        TreeMap<Integer, Depth> depths = new TreeMap<>();
        BitSet connections = new BitSet();
        List<CommandIndex.Entry> first = new ArrayList<>();
        AtomicLong count = new AtomicLong();
        double perNano = columns / (double) Math.max(1, span.nanos());
        index.scan(span, entry -> {
            if (!entry.matches()) {
                return;
            }
            count.setPlain(count.getPlain() + 1);
            if (first.size() < MOST_BARS) {
                first.add(entry);
            }
            if (!connections.get(entry.connection())) {
                connections.set(entry.connection());
                depths.put(entry.connection(), new Depth(columns));
                if (depths.size() > MOST_TRACKS) {
                    depths.pollLastEntry();
                }
            }
            Depth depth = depths.get(entry.connection());
            if (depth != null) {
                depth.add(
                        Math.max(0, (double) (entry.from() - span.from()) * perNano),
                        Math.min(columns, (double) (entry.to() - span.from()) * perNano),
                        entry.isTroubled());
            }
        });
        RowLog<CommandResult>.Reader reader = index.log.reader();
        List<Track> tracks = new ArrayList<>();
        for (Map.Entry<Integer, Depth> each : depths.entrySet()) {
            int connection = each.getKey();
            tracks.add(
                    count.get() > MOST_BARS
                            ? new Track(
                                    connection, 0, List.of(), each.getValue().steps())
                            : track(
                                    connection,
                                    first.stream()
                                            .filter(entry -> entry.connection() == connection
                                                    && entry.place() < index.log.size())
                                            .toList(),
                                    reader));
        }
        return new TimeLine(span, tracks, count.get(), connections.cardinality() - tracks.size());
    }

    private static Track track(int connection, List<CommandIndex.Entry> entries, RowLog<CommandResult>.Reader reader)
            throws IOException {
        int[] lanes = entries.stream()
                .mapToInt(CommandIndex.Entry::lane)
                .distinct()
                .sorted()
                .toArray();
        List<Bar> bars = new ArrayList<>();
        for (CommandIndex.Entry entry : entries) {
            bars.add(new Bar(
                    reader.get(entry.place()),
                    new TimeSpan(entry.from(), entry.to()),
                    Arrays.binarySearch(lanes, entry.lane())));
        }
        return new Track(connection, lanes.length, bars, List.of());
    }
}
