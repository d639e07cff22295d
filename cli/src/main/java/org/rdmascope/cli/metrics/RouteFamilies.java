package org.rdmascope.cli.metrics;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.core.metrics.Histogram;
import java.util.List;
import java.util.function.ToLongFunction;
import org.rdmascope.model.flow.FlowCounts;

/** The metrics that have the labels {@code from} and {@code to}. */
final class RouteFamilies {
    private static final double[] LATENCY_BOUNDS = {
        25e-6, 50e-6, 100e-6, 250e-6, 500e-6, 1e-3, 2.5e-3, 5e-3, 0.01, 0.025, 0.1, 1, 10
    };

    record Traffic(Counter counter, ToLongFunction<FlowCounts> count) {}

    final List<Traffic> traffic;
    final Counter paused;
    final Gauge open;
    final Counter ended;
    final Histogram latency;
    final Counter failed;

    RouteFamilies(Families families) {
        traffic = List.of(
                traffic(families, "packets_total", "RDMA packets sent, apart from set-up.", FlowCounts::packets),
                traffic(families, "bytes_total", "Bytes of those packets on the wire.", FlowCounts::bytes),
                traffic(families, "resent_packets_total", "Packets that were sent again.", FlowCounts::resentPackets),
                traffic(families, "ce_marks_total", "Packets that a switch marked as congested.", FlowCounts::marks),
                traffic(
                        families,
                        "cnps_total",
                        "Congestion notifications sent back about this direction.",
                        FlowCounts::cnps));
        paused = families.counter(
                "paused_seconds_total", "Time for which pause frames held this direction back.", "from", "to");
        open = families.gauge(
                "open_connections", "Connections that are open or being set up, from the active side.", "from", "to");
        ended = families.counter(
                "ended_connections_total",
                "Connections and attempts that ended, from the active side.",
                "from",
                "to",
                "state");
        latency = families.histogram(
                "io_latency_seconds",
                "Time from a storage command to its completion, from its sender.",
                LATENCY_BOUNDS,
                "from",
                "to",
                "op");
        failed = families.counter(
                "io_failures_total",
                "Storage commands that failed, were aborted or were cut off, from their sender.",
                "from",
                "to",
                "op");
    }

    private static Traffic traffic(Families families, String name, String help, ToLongFunction<FlowCounts> count) {
        return new Traffic(families.counter(name, help, "from", "to"), count);
    }
}
