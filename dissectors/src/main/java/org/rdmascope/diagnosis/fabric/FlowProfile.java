package org.rdmascope.diagnosis.fabric;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.flows.FlowWindow;
import org.rdmascope.model.Address;
import org.rdmascope.model.Service;
import org.rdmascope.model.Transport;
import org.rdmascope.model.flow.Distribution;
import org.rdmascope.model.flow.FlowCounts;
import org.rdmascope.model.flow.FlowId;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.model.flow.Timeline;
import org.rdmascope.transport.event.Connection;

/**
 * The few numbers by which a flow is compared with others. Shares are of its data packets, or of its time.
 *
 *
 * @param start and {@code end}, of its data
 * @param bitsPerSecond of its data
 * @param latency of its median message, or 0 if too few were answered; likewise {@code answerDelay}
 * @param slowAnswerDelay the 90th percentile
 * @param slowLatency the 99th percentile
 * @param sourcePort null unless it is RoCE with one UDP source port
 */
record FlowProfile(
        FlowId id,
        int connection,
        HostRoute hosts,
        Work work,
        long firstFrame,
        long lastFrame,
        long start,
        long end,
        FlowCounts counts,
        long messages,
        long messageSize,
        double bitsPerSecond,
        long latency,
        long answerDelay,
        long slowAnswerDelay,
        double busyShare,
        double pausedShare,
        long congestionNotices,
        long slowLatency,
        @Nullable Integer sourcePort,
        Timeline timeline) {
    /** Fewer say nothing about a flow's habits. */
    static final int FEWEST_MESSAGES = 4;

    private static final int FEWEST_PACKETS = 32;

    /** Flows that agree in all of this do like work. {@code sizeClass} is the power of two nearest their median message. */
    record Work(Transport transport, Service service, boolean byRead, int sizeClass) {
        // Written out because the generated ones are slow to link at start-up.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Work that
                    && transport == that.transport
                    && service == that.service
                    && byRead == that.byRead
                    && sizeClass == that.sizeClass;
        }

        @Override
        public int hashCode() {
            return sizeClass;
        }
    }

    static FlowProfile of(FlowWindow flow, boolean keepTimeline) {
        Connection connection = flow.connection();
        FlowResult result = flow.result();
        FlowCounts counts = result.counts();
        long size = result.sizes().median();
        double nanos = (double) Math.max(1, flow.dataNanos());
        Distribution delays = flow.timing().answerDelays();
        // TCP delays the acknowledgments of a quiet stream on purpose.
        boolean timed = delays.count() >= FEWEST_MESSAGES && !connection.transport.isByteStream();
        List<Integer> ports = result.labels().sourcePorts();
        return new FlowProfile(
                result.id(),
                connection.id,
                new HostRoute(flow.from(), flow.to()),
                new Work(connection.transport, connection.service, flow.timing().byRead(), (int)
                        Math.round(Math.log((double) size + 1) / Math.log(2))),
                result.first() == null ? 0 : result.first().frame(),
                result.last() == null ? 0 : result.last().frame(),
                flow.dataStart(),
                flow.dataStart() + flow.dataNanos(),
                counts,
                result.sizes().count(),
                size,
                8e9 * (double) counts.dataBytes() / nanos,
                result.latencies().count() >= FEWEST_MESSAGES
                        ? result.latencies().median()
                        : 0,
                timed ? delays.median() : 0,
                timed ? Objects.requireNonNull(delays.percentile(90)) : 0,
                Math.min(1, (double) flow.timing().busyNanos() / nanos),
                Math.min(1, (double) Objects.requireNonNullElse(result.pausedNanos(), 0L) / nanos),
                counts.cnps() - flow.congestion().cnpsWithNaks(),
                Objects.requireNonNullElse(result.latencies().percentile(99), 0L),
                ports.size() == 1 && connection.transport.namesQueuePairs() ? ports.get(0) : null,
                keepTimeline ? result.timeline() : Timeline.EMPTY);
    }

    /** A slow flow of large messages completes few of them. */
    boolean isComparable() {
        return !counts.estimated()
                && (messages >= FEWEST_MESSAGES || (messages > 0 && counts.dataPackets() >= FEWEST_PACKETS));
    }

    /** The host whose answers the flow waits for. */
    Address answerer() {
        return work.byRead ? hosts.from() : hosts.to();
    }

    double share(long packets) {
        return (double) packets / (double) counts.dataPackets();
    }

    /** Splits flows by a key, and each part into the sets that were active together, if only through a third. */
    static List<List<FlowProfile>> concurrent(List<FlowProfile> flows, Function<FlowProfile, ?> key) {
        List<List<FlowProfile>> groups = new ArrayList<>();
        for (List<FlowProfile> alike : flows.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toCollection(ArrayList::new)))
                .values()) {
            alike.sort(Comparator.comparingLong(FlowProfile::start));
            long end = Long.MIN_VALUE;
            for (FlowProfile flow : alike) {
                if (flow.start > end) {
                    groups.add(new ArrayList<>());
                }
                groups.get(groups.size() - 1).add(flow);
                end = Math.max(end, flow.end);
            }
        }
        return groups;
    }
}
