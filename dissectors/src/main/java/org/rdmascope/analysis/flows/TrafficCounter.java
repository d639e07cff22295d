package org.rdmascope.analysis.flows;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.Moment;
import org.rdmascope.model.flow.Distribution;
import org.rdmascope.model.flow.FlowCounts;
import org.rdmascope.model.flow.FlowId;
import org.rdmascope.model.flow.FlowLabels;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.flow.Timeline;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.event.Passage;

/** Counts a flow's packets and messages, over its whole life or over one interval. */
final class TrafficCounter {
    private static final int[] NO_PORTS = {};

    /** What a healthy flow has none of. */
    private static final class Rare {
        long resent;
        long marks;
        long cnps;
        long trimmed;
        boolean estimated;
    }

    private final int classes;
    private long packets;
    private long bytes;
    private long dataPackets;
    private long dataBytes;

    private @Nullable Rare rare;

    private long firstFrame;
    private long firstTime;
    private long lastFrame;
    private long lastTime;
    private long dscps;
    private int vlanPriorities;
    private int lastPort = Packet.ABSENT;

    /** Empty while {@link #lastPort} is the only one. */
    private int[] ports = NO_PORTS;

    private Distribution.@Nullable Recorder sizes;
    private Distribution.@Nullable Recorder latencies;

    /** @param classes how many each of its distributions may have */
    TrafficCounter(int classes) {
        this.classes = classes;
    }

    private Rare rare() {
        rare = rare != null ? rare : new Rare();
        return rare;
    }

    void packet(Passage passage, boolean isTrimmed) {
        Packet packet = passage.packet;
        long weight = packet.samplingRate;
        if (packets == 0) {
            firstFrame = packet.frame;
            firstTime = packet.time;
            lastTime = packet.time;
        }
        count(packet, passage.kind.carriesData());
        if (weight > 1) {
            rare().estimated = true;
        }
        if (passage.arrival == Passage.Arrival.RESENT) {
            rare().resent += weight;
        }
        if (TrafficClass.isMarked(packet)) {
            rare().marks += weight;
        }
        if (isTrimmed) {
            rare().trimmed += weight;
        } else if (passage.kind != FrameKind.NOTIFICATION) {
            noteLabels(packet);
        }
    }

    /** All that a packet needs if it is new, and has the labels of one that was counted here before. */
    void count(Packet packet, boolean isData) {
        long weight = packet.samplingRate;
        lastFrame = packet.frame;
        firstTime = Math.min(firstTime, packet.time);
        lastTime = Math.max(lastTime, packet.time);
        packets += weight;
        bytes += weight * packet.wireLength;
        if (isData) {
            dataPackets += weight;
            dataBytes += weight * packet.wireLength;
        }
    }

    private void noteLabels(Packet packet) {
        if (packet.trafficClass != Packet.ABSENT) {
            dscps |= 1L << TrafficClass.dscp(packet.trafficClass);
        }
        if (packet.vlanPriority != Packet.ABSENT) {
            vlanPriorities |= 1 << packet.vlanPriority;
        }
        if (packet.sourcePort != Packet.ABSENT) {
            addPort(packet.sourcePort);
        }
    }

    private int[] ports() {
        return ports.length > 0 || lastPort == Packet.ABSENT ? ports : new int[] {lastPort};
    }

    private void addPort(int port) {
        if (port != lastPort && lastPort != Packet.ABSENT && ports.length < FlowLabels.MAX_PORTS) {
            ports = ports();
            if (Arrays.binarySearch(ports, port) < 0) {
                ports = Arrays.copyOf(ports, ports.length + 1);
                ports[ports.length - 1] = port;
                Arrays.sort(ports);
            }
        }
        lastPort = port;
    }

    void notified(Packet cnp) {
        rare().cnps += cnp.samplingRate;
        rare().estimated |= cnp.samplingRate > 1;
    }

    /** Either is negative if it is not known. */
    void message(long size, long latency) {
        if (size >= 0) {
            sizes = sizes != null ? sizes : new Distribution.Recorder(classes);
            sizes.add(size, 1);
        }
        if (latency >= 0) {
            latencies = latencies != null ? latencies : new Distribution.Recorder(classes);
            latencies.add(latency, 1);
        }
    }

    /** Takes in a later one. */
    TrafficCounter plus(TrafficCounter later) {
        if (later.packets > 0) {
            firstFrame = packets == 0 ? later.firstFrame : firstFrame;
            firstTime = packets == 0 ? later.firstTime : Math.min(firstTime, later.firstTime);
            lastTime = packets == 0 ? later.lastTime : Math.max(lastTime, later.lastTime);
            lastFrame = later.lastFrame;
        }
        packets += later.packets;
        bytes += later.bytes;
        dataPackets += later.dataPackets;
        dataBytes += later.dataBytes;
        if (later.rare != null) {
            rare().resent += later.rare.resent;
            rare().marks += later.rare.marks;
            rare().cnps += later.rare.cnps;
            rare().trimmed += later.rare.trimmed;
            rare().estimated |= later.rare.estimated;
        }
        dscps |= later.dscps;
        vlanPriorities |= later.vlanPriorities;
        for (int port : later.ports()) {
            addPort(port);
        }
        sizes = joined(sizes, later.sizes);
        latencies = joined(latencies, later.latencies);
        return this;
    }

    private Distribution.@Nullable Recorder joined(
            Distribution.@Nullable Recorder own, Distribution.@Nullable Recorder more) {
        if (more == null) {
            return own;
        }
        Distribution.Recorder both = own != null ? own : new Distribution.Recorder(classes);
        both.add(more.snapshot());
        return both;
    }

    boolean isEmpty() {
        return packets == 0 && (rare == null || rare.cnps == 0);
    }

    FlowResult result(FlowId id, FlowResult.@Nullable Period period, @Nullable Long pausedNanos, Timeline timeline) {
        Rare odd = rare != null ? rare : new Rare();
        return new FlowResult(
                id,
                1,
                packets == 0 ? null : new Moment(firstFrame, firstTime),
                packets == 0 ? null : new Moment(lastFrame, lastTime),
                period,
                new FlowCounts(
                        packets,
                        bytes,
                        dataPackets,
                        dataBytes,
                        odd.resent,
                        odd.marks,
                        odd.cnps,
                        odd.trimmed,
                        odd.estimated),
                pausedNanos,
                new FlowLabels(dscps, vlanPriorities, portList()),
                sizes == null ? Distribution.EMPTY : sizes.snapshot(),
                latencies == null ? Distribution.EMPTY : latencies.snapshot(),
                timeline);
    }

    private List<Integer> portList() {
        if (ports.length > 0) {
            return Arrays.stream(ports).boxed().toList();
        }
        return lastPort == Packet.ABSENT ? List.of() : List.of(lastPort);
    }

    boolean hasData() {
        return dataPackets > 0 || sizes != null;
    }

    long packets() {
        return packets;
    }
}
