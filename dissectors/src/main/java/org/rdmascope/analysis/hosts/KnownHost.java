package org.rdmascope.analysis.hosts;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.source.host.HostSnapshot;

/** One host, over all its snapshots: its addresses, its ports' counters, and what could not be read of it. */
final class KnownHost {
    private static final int MAX_PORTS = 256;
    private static final int MAX_LACKS = 8;

    final String name;
    private final Map<String, KnownPort> ports = new LinkedHashMap<>();
    private final Set<String> lacks = new LinkedHashSet<>();
    private HostSnapshot.@Nullable Capture capture;
    private long firstTime = Long.MAX_VALUE;
    private long lastTime = Long.MIN_VALUE;
    private boolean ownsConnections;

    KnownHost(String name) {
        this.name = name;
    }

    /** Returns whether the snapshot is news. Each file of a ring repeats the last one of the file before it. */
    boolean accept(HostSnapshot snapshot, boolean countersApply) {
        if (snapshot.timeNs() == lastTime) {
            return false;
        }
        boolean isInOrder = snapshot.timeNs() > lastTime;
        firstTime = Math.min(firstTime, snapshot.timeNs());
        lastTime = Math.max(lastTime, snapshot.timeNs());
        capture = snapshot.capture() != null ? snapshot.capture() : capture;
        snapshot.lacks().forEach(this::lack);
        for (HostSnapshot.Port port : snapshot.ports()) {
            if (ports.size() < MAX_PORTS || ports.containsKey(port.name())) {
                KnownPort known = ports.computeIfAbsent(port.name(), unused -> new KnownPort(port));
                known.describe(port, Objects.requireNonNullElse(snapshot.queuePairs(), List.of()));
                if (countersApply && isInOrder) {
                    known.counters.read(snapshot, port.counters());
                }
            }
        }
        return true;
    }

    void lack(String what) {
        if (lacks.size() < MAX_LACKS) {
            lacks.add(what);
        }
    }

    void ownsAConnection() {
        ownsConnections = true;
    }

    /** Queue pair numbers and keys hold for a whole device, whichever of its ports a packet takes. */
    boolean hasAddress(String device, Address address) {
        for (KnownPort port : ports.values()) {
            if (port.device.equals(device) && port.addresses.contains(address)) {
                return true;
            }
        }
        return false;
    }

    Stream<Address> addresses() {
        return ports.values().stream().flatMap(port -> port.addresses.stream());
    }

    HostAccount account(WireSigns wire, long firstFrameTime, long lastFrameTime) {
        List<HostAccount.Port> all = ports.values().stream()
                .map(port -> port.account(wire, firstFrameTime, lastFrameTime))
                .toList();
        long distance = lastTime < firstFrameTime
                ? lastTime - firstFrameTime
                : firstTime > lastFrameTime ? firstTime - lastFrameTime : 0;
        return new HostAccount(
                name,
                capture != null,
                capture == null ? "" : capture.filter(),
                ownsConnections || all.stream().anyMatch(HostAccount.Port::isOnWire),
                distance,
                List.copyOf(lacks),
                all);
    }
}
