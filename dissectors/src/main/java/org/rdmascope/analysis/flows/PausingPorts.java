package org.rdmascope.analysis.flows;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.decode.PauseFrame;
import org.rdmascope.source.Origin;

/** The ports that sent pause frames, and which of them a flow's packets go to. */
final class PausingPorts {
    private static final int MAX_PORTS = 4096;
    private static final int MAX_STATIONS = 65_536;
    private static final int PRIORITIES = 8;

    static final class Port {
        final long mac;
        final long speed;
        /** Where its latest frame was captured. */
        Origin origin;
        /** The last is for global pauses. */
        private final @Nullable PausedPriority[] lanes = new PausedPriority[PRIORITIES + 1];

        private Port(long mac, long speed, Origin origin) {
            this.mac = mac;
            this.speed = speed;
            this.origin = origin;
        }

        /** A link uses either kind of pause, never both. */
        @Nullable
        PausedPriority lane(int priority) {
            return lanes[priority] != null ? lanes[priority] : lanes[PRIORITIES];
        }
    }

    private final long chosenSpeed;

    private final Map<Long, Port> ports = new HashMap<>();
    private final List<PausedPriority> lanes = new ArrayList<>();
    /** The MAC addresses that RDMA traffic has, and those that every flow so far has at one end. */
    private final Set<Long> stations = new HashSet<>();

    private final List<Long> hubs = new ArrayList<>(2);
    /** The pausing ports that are no station, by where they were first seen: a switch forwards under other addresses than its port's own. */
    private final IdentityHashMap<Origin, List<Port>> switchPorts = new IdentityHashMap<>();

    private final Set<Port> allSwitchPorts = new LinkedHashSet<>();
    private long lastLowerMac = -1;
    private long lastHigherMac = -1;
    private int version;

    /** {@code chosenSpeed} is 0 unless the user gave one. */
    PausingPorts(long chosenSpeed) {
        this.chosenSpeed = chosenSpeed;
    }

    void accept(PauseFrame frame, Origin origin) {
        Port port = ports.get(frame.senderMac);
        if (port == null) {
            if (ports.size() == MAX_PORTS) {
                return;
            }
            port = addPort(frame.senderMac, origin);
        }
        port.origin = origin;
        for (PauseFrame.Pause pause : frame.pauses) {
            int index = pause.priority() == PauseFrame.ALL_PRIORITIES ? PRIORITIES : pause.priority();
            PausedPriority lane = port.lanes[index];
            if (lane == null) {
                lane = new PausedPriority(port, pause.priority(), frame.time);
                port.lanes[index] = lane;
                lanes.add(lane);
                version++;
            }
            lane.timer.set(frame.moment(), pause.quanta());
        }
    }

    private Port addPort(long mac, Origin origin) {
        Port port = new Port(mac, chosenSpeed > 0 ? chosenSpeed : origin.bitsPerSecond(), origin);
        ports.put(mac, port);
        if (!stations.contains(mac)) {
            switchPorts.computeIfAbsent(origin, unused -> new ArrayList<>()).add(port);
            allSwitchPorts.add(port);
        }
        return port;
    }

    void addFlow(long sourceMac, long destinationMac) {
        // A flow is mostly followed by the one that answers it.
        if (Math.min(sourceMac, destinationMac) == lastLowerMac
                && Math.max(sourceMac, destinationMac) == lastHigherMac) {
            return;
        }
        lastLowerMac = Math.min(sourceMac, destinationMac);
        lastHigherMac = Math.max(sourceMac, destinationMac);
        if (stations.isEmpty()) {
            hubs.addAll(List.of(sourceMac, destinationMac));
        }
        for (int i = hubs.size() - 1; i >= 0; i--) {
            if (hubs.get(i) != sourceMac && hubs.get(i) != destinationMac) {
                hubs.remove(i);
            }
        }
        addStation(sourceMac);
        addStation(destinationMac);
    }

    private void addStation(long mac) {
        Port port = stations.size() < MAX_STATIONS && stations.add(mac) ? ports.get(mac) : null;
        if (port != null && allSwitchPorts.remove(port)) {
            switchPorts.values().forEach(seen -> seen.remove(port));
            version++;
        }
    }

    /** It is 0 until there is a pause frame, and changes whenever {@link #toward} may give another lane. */
    int version() {
        return version;
    }

    /** As against a mirror of several ports, where a pause concerns only some of the traffic. */
    boolean isOneCable() {
        return !hubs.isEmpty();
    }

    boolean hasSwitchPorts() {
        return !allSwitchPorts.isEmpty();
    }

    /** The port that packets to this address go to, or else the only one that they may. */
    @Nullable
    Port toward(long destinationMac, Origin origin) {
        Port port = ports.get(destinationMac);
        if (port != null) {
            return port;
        }
        Collection<Port> candidates =
                allSwitchPorts.size() == 1 ? allSwitchPorts : switchPorts.getOrDefault(origin, List.of());
        return candidates.size() == 1 ? candidates.iterator().next() : null;
    }

    boolean anyRunsPast(long time) {
        for (PausedPriority lane : lanes) {
            if (lane.timer.runsPast(time)) {
                return true;
            }
        }
        return false;
    }

    void beginInterval(long time) {
        for (PausedPriority lane : lanes) {
            lane.beginInterval(time);
        }
    }

    Stream<PausedPriority> inSpell() {
        return lanes.stream().filter(PausedPriority::isInSpell);
    }
}
