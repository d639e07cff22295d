package org.rdmascope.analysis.flows;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.packet.decode.PauseFrame;
import org.rdmascope.transport.event.Tally;

/** One interface of the capture, with the ports that sent pause frames on it. */
final class PausedLink {
    private static final int MAX_PORTS = 4096;
    private static final int MAX_STATIONS = 65_536;
    private static final int PRIORITIES = 8;

    /** One priority of one port, and the flows that it was tied to as they ended. */
    static final class Lane {
        final PauseTimer timer;
        PauseSummary.Group held = PauseSummary.Group.NONE;
        PauseSummary.Group ignoring = PauseSummary.Group.NONE;
        final Tally ignoringPackets = new Tally();
        boolean byVlanTag;

        private Lane(long speed) {
            timer = new PauseTimer(speed);
        }
    }

    static final class Port {
        final long mac;

        /** The last is for global pauses. */
        private final @Nullable Lane[] lanes = new Lane[PRIORITIES + 1];

        private Port(long mac) {
            this.mac = mac;
        }

        /** A link uses either kind of pause, never both. */
        @Nullable
        Lane lane(int priority) {
            return lanes[priority] != null ? lanes[priority] : lanes[PRIORITIES];
        }
    }

    private final int number;
    private final long speed;
    private final Map<Long, Port> ports = new LinkedHashMap<>();
    private final List<Lane> lanes = new ArrayList<>();

    /** The MAC addresses that RDMA traffic has, and those that every flow so far has at one end. */
    private final Set<Long> stations = new HashSet<>();

    private final List<Long> hubs = new ArrayList<>(2);

    /** The pausing ports that are no station: a switch forwards under other addresses than its port's own. */
    private final List<Port> switchPorts = new ArrayList<>();

    PausedLink(int number, long speed) {
        this.number = number;
        this.speed = speed;
    }

    void accept(PauseFrame frame) {
        Port port = ports.get(frame.senderMac);
        if (port == null) {
            if (ports.size() == MAX_PORTS) {
                return;
            }
            port = new Port(frame.senderMac);
            ports.put(port.mac, port);
            if (!stations.contains(port.mac)) {
                switchPorts.add(port);
            }
        }
        for (PauseFrame.Pause pause : frame.pauses) {
            int index = pause.priority() == PauseFrame.ALL_PRIORITIES ? PRIORITIES : pause.priority();
            Lane lane = port.lanes[index];
            if (lane == null) {
                lane = new Lane(speed);
                port.lanes[index] = lane;
                lanes.add(lane);
            }
            lane.timer.set(frame.moment(), pause.quanta());
        }
    }

    void addFlow(long sourceMac, long destinationMac) {
        if (stations.isEmpty()) {
            hubs.addAll(List.of(sourceMac, destinationMac));
        }
        hubs.removeIf(hub -> hub != sourceMac && hub != destinationMac);
        addStation(sourceMac);
        addStation(destinationMac);
    }

    private void addStation(long mac) {
        if (stations.size() < MAX_STATIONS && stations.add(mac)) {
            switchPorts.remove(ports.get(mac));
        }
    }

    boolean hasPauses() {
        return !lanes.isEmpty();
    }

    /** As against a mirror of several ports, where a pause concerns only some of the traffic. */
    boolean isOneCable() {
        return !hubs.isEmpty();
    }

    boolean hasSwitchPorts() {
        return !switchPorts.isEmpty();
    }

    /** The port that packets to this address go to, or else the only one that they may. */
    @Nullable
    Port toward(long destinationMac) {
        Port port = ports.get(destinationMac);
        return port == null && switchPorts.size() == 1 ? switchPorts.get(0) : port;
    }

    void beginInterval(long time) {
        lanes.forEach(lane -> lane.timer.beginInterval(time));
    }

    void finish(long captureEnd, Consumer<PauseSummary> summaries) {
        for (Port port : ports.values()) {
            for (int index = 0; index <= PRIORITIES; index++) {
                Lane lane = port.lanes[index];
                PauseSummary.Time time = lane == null ? null : lane.timer.finish(captureEnd);
                if (lane != null && time != null) {
                    Tally sent = lane.ignoringPackets;
                    summaries.accept(new PauseSummary(
                            number,
                            port.mac,
                            index == PRIORITIES ? PauseFrame.ALL_PRIORITIES : index,
                            speed,
                            time,
                            lane.held,
                            lane.ignoring,
                            new FrameCount(sent.count(), sent.first(), sent.last()),
                            lane.byVlanTag));
                }
            }
        }
    }
}
