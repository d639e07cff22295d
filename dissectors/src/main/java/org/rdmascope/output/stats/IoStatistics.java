package org.rdmascope.output.stats;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.model.Levels;

/** Rates, latencies and queue depth of the upper protocols' commands. Those that await an event are left out. */
public final class IoStatistics {
    private static final int MAX_GROUPS = 200;
    private static final int SLOWEST_KEPT = 10;
    private static final Comparator<CommandResult> FASTEST_FIRST = Comparator.comparingLong(
                    (CommandResult command) -> command.countedLatency().orElse(0))
            .thenComparingLong(command -> -command.sent().frame());

    /** A size class ends at a power of two. */
    public record Kind(String protocol, String name, int sizeClass) {
        private static final Kind OTHERS = new Kind("", "others", 0);

        // Written out because the generated ones are slow until they are compiled.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Kind that
                    && sizeClass == that.sizeClass
                    && name.equals(that.name)
                    && protocol.equals(that.protocol);
        }

        @Override
        public int hashCode() {
            return 31 * name.hashCode() + sizeClass;
        }

        static Kind of(CommandResult command) {
            return new Kind(
                    command.protocol(),
                    command.name(),
                    command.bytesAsked() <= 0
                            ? 0
                            : Long.SIZE + 1 - Long.numberOfLeadingZeros(command.bytesAsked() - 1));
        }
    }

    private final Map<Kind, CommandGroup> groups = new LinkedHashMap<>();
    private final CommandGroup all = new CommandGroup("", "all");
    private final PriorityQueue<CommandResult> slowest = new PriorityQueue<>(FASTEST_FIRST);
    private final Map<Integer, Depth> depths = new HashMap<>();
    private final TimeSeries depth = TimeSeries.level();
    private final TimeSeries completions = TimeSeries.rate();
    private final CommandGroup data = new CommandGroup("", "reads and writes");
    private long toInitiator = Long.MAX_VALUE;
    private long fastestKept;
    private int outstanding;
    private int peak;
    private int peakOfOneConnection;
    private long start = Long.MAX_VALUE;
    private long end = Long.MIN_VALUE;

    private static final class Depth {
        int count;
    }

    public void watch(Bus results) {
        results.on(CommandResult.Sketch.class, sketch -> command(sketch.figures(), sketch.whole()))
                .on(
                        Levels.Commands.class,
                        level -> commandsOutstanding(level.connection(), level.time(), level.count()))
                .on(ConnectionResult.class, connection -> depths.remove(connection.id()));
    }

    private void command(CommandResult command, Supplier<CommandResult> whole) {
        if (command.awaitsEvent()) {
            return;
        }
        groupOf(Kind.of(command)).add(command);
        all.add(command);
        if (command.purpose().movesData()) {
            data.add(command);
        }
        long latency = command.countedLatency().orElse(-1);
        if (latency >= 0) {
            start = Math.min(start, command.sent().time());
            end = Math.max(end, command.ended().time());
            if (latency >= fastestKept && isAmongSlowest(command)) {
                rank(whole.get());
            }
        }
        if (command.completed() != null) {
            completions.record(command.completed().time(), 1);
        }
        LatencySplit split = command.split();
        if (split != null && split.initiatorRoundTrip() != null) {
            toInitiator = Math.min(toInitiator, split.initiatorRoundTrip());
        }
    }

    private boolean isAmongSlowest(CommandResult command) {
        return command.countedLatency().isPresent()
                && (slowest.size() < SLOWEST_KEPT || FASTEST_FIRST.compare(command, slowest.element()) > 0);
    }

    private void rank(CommandResult command) {
        if (isAmongSlowest(command)) {
            slowest.add(command);
            if (slowest.size() > SLOWEST_KEPT) {
                slowest.remove();
                fastestKept = slowest.element().countedLatency().orElse(0);
            }
        }
    }

    private void commandsOutstanding(int connection, long time, int count) {
        Depth known = depths.computeIfAbsent(connection, unused -> new Depth());
        outstanding += count - known.count;
        known.count = count;
        peak = Math.max(peak, outstanding);
        peakOfOneConnection = Math.max(peakOfOneConnection, count);
        depth.record(time, outstanding);
    }

    private CommandGroup groupOf(Kind kind) {
        CommandGroup known = groups.get(kind);
        return known != null
                ? known
                : groups.computeIfAbsent(
                        groups.size() < MAX_GROUPS ? kind : Kind.OTHERS,
                        key -> new CommandGroup(key.protocol(), key.name()));
    }

    public CommandGroup all() {
        return all;
    }

    /** The reads and writes, whose time users ask about; all commands if there are none. */
    public CommandGroup workload() {
        return data.splitCount() > 0 ? data : all;
    }

    /** The shortest round trip from the capture point to an initiator. */
    public OptionalLong initiatorRoundTrip() {
        return toInitiator == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(toInitiator);
    }

    public Map<Kind, CommandGroup> groups() {
        return Collections.unmodifiableMap(groups);
    }

    /** The slowest first. */
    public List<CommandResult> slowest() {
        return slowest.stream().sorted(FASTEST_FIRST.reversed()).toList();
    }

    /** From the first timed command to the end of the last: the time that all rates are taken over. */
    public long spanNanos() {
        return end > start ? end - start : 0;
    }

    public double perSecond(long amount) {
        return spanNanos() == 0 ? 0 : 1e9 * (double) amount / (double) spanNanos();
    }

    /** Commands outstanding on all connections together. */
    public TimeSeries depth() {
        return depth;
    }

    public TimeSeries completions() {
        return completions;
    }

    public int peakDepth() {
        return peak;
    }

    public int peakDepthOfOneConnection() {
        return peakOfOneConnection;
    }

    /** By Little's law, from the timed commands. */
    public double meanDepth() {
        return spanNanos() == 0 ? 0 : all.totalNanos() / (double) spanNanos();
    }
}
