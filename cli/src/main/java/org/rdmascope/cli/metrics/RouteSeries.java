package org.rdmascope.cli.metrics;

import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandOutcome;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.text.Words;

/** The series of one direction between two hosts. Each group of them appears with its first use. */
final class RouteSeries {
    private static final Set<ConnectionState> ENDS = EnumSet.complementOf(EnumSet.of(ConnectionState.OPEN));

    private enum Op {
        READ,
        WRITE,
        OTHER
    }

    private final RouteFamilies families;
    private final String from;
    private final String to;

    /** Kept, since finding a series by its labels costs more than a value does. */
    private final Map<Op, DistributionDataPoint> latencies = new EnumMap<>(Op.class);

    private boolean hasConnections;
    private FlowResult.@Nullable Period period;
    private long pausedInPeriod;

    RouteSeries(RouteFamilies families, String from, String to) {
        this.families = families;
        this.from = from;
        this.to = to;
    }

    void add(FlowResult flow) {
        for (RouteFamilies.Traffic traffic : families.traffic) {
            traffic.counter().labelValues(from, to).inc(traffic.count().applyAsLong(flow.counts()));
        }
        // One pause holds back all flows on its link at once, so the longest of an interval counts, and not their sum.
        long counted = Objects.equals(period, flow.period()) ? pausedInPeriod : 0;
        period = flow.period();
        pausedInPeriod = Math.max(counted, Objects.requireNonNullElse(flow.pausedNanos(), 0L));
        families.paused.labelValues(from, to).inc((double) (pausedInPeriod - counted) / 1e9);
    }

    void add(CommandResult command) {
        Op op = switch (command.purpose()) {
            case READ -> Op.READ;
            case WRITE -> Op.WRITE;
            default -> Op.OTHER;
        };
        DistributionDataPoint latency = latencies.get(op);
        if (latency == null) {
            latency = families.latency.labelValues(from, to, Words.of(op));
            latencies.put(op, latency);
            families.failed.initLabelValues(from, to, Words.of(op));
        }
        long nanos = command.countedLatency().orElse(-1);
        if (nanos >= 0) {
            latency.observe((double) nanos / 1e9);
        }
        if (command.hasFailed() || command.aborted() || command.outcome() == CommandOutcome.CUT_OFF) {
            families.failed.labelValues(from, to, Words.of(op)).inc();
        }
    }

    void addOpen(int connections) {
        if (connections == 0) {
            return;
        }
        if (!hasConnections) {
            hasConnections = true;
            ENDS.forEach(state -> families.ended.initLabelValues(from, to, Words.of(state)));
        }
        families.open.labelValues(from, to).inc(connections);
    }

    void ended(ConnectionState state) {
        // One that is still open was only given up, with the capture or for a budget.
        if (ENDS.contains(state)) {
            families.ended.labelValues(from, to, Words.of(state)).inc();
        }
    }

    void remove() {
        families.traffic.forEach(traffic -> traffic.counter().remove(from, to));
        families.paused.remove(from, to);
        families.open.remove(from, to);
        ENDS.forEach(state -> families.ended.remove(from, to, Words.of(state)));
        for (Op op : latencies.keySet()) {
            families.latency.remove(from, to, Words.of(op));
            families.failed.remove(from, to, Words.of(op));
        }
    }
}
