package org.rdmascope.output.stats;

import java.util.List;
import java.util.OptionalLong;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.LatencySplit;

/** The commands of one name and size class. Latencies are kept to 1%, in memory that does not grow with their number. */
@SuppressWarnings("EnumOrdinal") // An index into an array of this class's own.
public final class CommandGroup {
    private static final long LONGEST_LATENCY = 1L << 50;

    private static final int FEWEST_FOR_A_RATE = 10;
    private static final LatencySplit.Party[] PARTIES = LatencySplit.Party.values();

    public final String protocol;
    public final String name;
    private final Histogram latencies = new Histogram(2);
    private long count;
    private long failed;
    private long incomplete;
    private long bytes;
    private long smallest = Long.MAX_VALUE;
    private long largest;
    private long longest;
    private long slowestFrame;
    private double totalNanos;
    private final long[] split = new long[PARTIES.length];
    private long splitCount;

    CommandGroup(String protocol, String name) {
        this.protocol = protocol;
        this.name = name;
    }

    public static CommandGroup of(List<CommandResult> commands) {
        CommandGroup group = new CommandGroup("", "all");
        commands.forEach(group::add);
        return group;
    }

    void add(CommandResult command) {
        count++;
        bytes += command.bytesMoved();
        smallest = Math.min(smallest, command.bytesAsked());
        largest = Math.max(largest, command.bytesAsked());
        incomplete += command.completed() == null ? 1 : 0;
        failed += command.hasFailed() ? 1 : 0;
        long latency = Math.min(LONGEST_LATENCY, command.countedLatency().orElse(-1));
        if (latency < 0) {
            return;
        }
        LatencySplit parts = command.split();
        if (parts != null) {
            splitCount++;
            for (int i = 0; i < parts.waits().size(); i++) {
                LatencySplit.Wait wait = parts.waits().get(i);
                split[wait.party().ordinal()] += wait.nanos();
            }
        }
        latencies.recordValue(latency);
        slowestFrame = latency > longest ? command.sent().frame() : slowestFrame;
        longest = Math.max(longest, latency);
        totalNanos += (double) latency;
    }

    public long count() {
        return count;
    }

    public long completed() {
        return count - incomplete;
    }

    public long failed() {
        return failed;
    }

    public long incomplete() {
        return incomplete;
    }

    public long bytes() {
        return bytes;
    }

    /** Whether enough completed to speak of a rate. */
    public boolean hasRate() {
        return completed() >= FEWEST_FOR_A_RATE;
    }

    /** For how many the acknowledgments show whose time they took. */
    public long splitCount() {
        return splitCount;
    }

    /** The mean over those. */
    public long meanNanos(LatencySplit.Party party) {
        return split[party.ordinal()] / Math.max(1, splitCount);
    }

    /** Where the slowest was sent; null if none took any time. */
    public @Nullable Long slowestFrame() {
        return slowestFrame == 0 ? null : slowestFrame;
    }

    /** The sum of the latencies. */
    public double totalNanos() {
        return totalNanos;
    }

    /** The least and the most data that a command asked for; both 0 if none did. */
    public long smallest() {
        return smallest;
    }

    public long largest() {
        return largest;
    }

    /** The latency that this percentage of the commands stayed within; empty if none was timed. */
    public OptionalLong latency(double percentile) {
        return latencies.getTotalCount() == 0
                ? OptionalLong.empty()
                : OptionalLong.of(Math.min(longest, latencies.getValueAtPercentile(percentile)));
    }
}
