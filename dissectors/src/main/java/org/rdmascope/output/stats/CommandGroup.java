package org.rdmascope.output.stats;

import java.util.OptionalLong;
import org.HdrHistogram.Histogram;
import org.rdmascope.model.CommandResult;

/** The commands of one name and size class. Latencies are kept to 1%, in memory that does not grow with their number. */
public final class CommandGroup {
    private static final long LONGEST_LATENCY = 1L << 50;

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
    private double totalNanos;

    CommandGroup(String protocol, String name) {
        this.protocol = protocol;
        this.name = name;
    }

    void add(CommandResult command) {
        count++;
        bytes += command.bytesMoved();
        smallest = Math.min(smallest, command.bytesAsked());
        largest = Math.max(largest, command.bytesAsked());
        if (command.completed() == null) {
            incomplete++;
            return;
        }
        failed += command.hasFailed() ? 1 : 0;
        if (command.latency().isEmpty()) {
            return;
        }
        // Merged captures can hold a completion that is stamped before its command.
        long latency = Math.min(
                LONGEST_LATENCY,
                Math.max(0, command.completed().time() - command.sent().time()));
        latencies.recordValue(latency);
        longest = Math.max(longest, latency);
        totalNanos += (double) latency;
    }

    void add(CommandGroup other) {
        latencies.add(other.latencies);
        count += other.count;
        failed += other.failed;
        incomplete += other.incomplete;
        bytes += other.bytes;
        smallest = Math.min(smallest, other.smallest);
        largest = Math.max(largest, other.largest);
        longest = Math.max(longest, other.longest);
        totalNanos += other.totalNanos;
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

    /** The latency that this percentage of the completed commands stayed within; empty if none was timed. */
    public OptionalLong latency(double percentile) {
        return latencies.getTotalCount() == 0
                ? OptionalLong.empty()
                : OptionalLong.of(Math.min(longest, latencies.getValueAtPercentile(percentile)));
    }
}
