package org.rdmascope.source.live;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.host.HostResources;
import org.rdmascope.source.host.HostSnapshot;
import org.rdmascope.source.host.RdmaTool;

/** Takes snapshots of this machine: its ports and counters from sysfs, and its resources from {@code rdma}. */
public final class HostReader {
    /** How long one run of rdma may take. It asks the driver about every queue pair, and a sick adapter may not answer. */
    static final Duration PATIENCE = Duration.ofSeconds(10);

    /** Linux gives its first process namespace a fixed number. From any other, the host's resources are hidden. */
    private static final String FIRST_PID_NAMESPACE = "pid:[4026531836]";

    /** The quick part of a snapshot. */
    record Counters(long time, List<HostSnapshot.Port> ports) {}

    private final Sysfs sysfs;
    private final @Nullable Path rdma;
    private final List<Device> captured;

    HostReader(Sysfs sysfs, @Nullable Path rdma, List<Device> captured) {
        this.sysfs = sysfs;
        this.rdma = rdma;
        this.captured = captured;
    }

    public HostSnapshot read() {
        return complete(counters(), null, tool(PATIENCE));
    }

    RdmaTool tool(Duration patience) {
        return new RdmaTool(rdma, patience);
    }

    Counters counters() {
        List<HostSnapshot.Port> ports =
                sysfs.ports().stream().map(this::describe).toList();
        return new Counters(ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now()), ports);
    }

    private HostSnapshot.Port describe(RdmaPort port) {
        return new HostSnapshot.Port(
                port.device(),
                port.number(),
                port.driver(),
                port.linkLayer(),
                port.state(),
                port.netdev(),
                sight(port),
                sysfs.addresses(port),
                sysfs.counters(port));
    }

    private HostSnapshot.@Nullable Sight sight(RdmaPort port) {
        HostSnapshot.Sight sight = null;
        for (Device device : captured) {
            RdmaPort chosen = device.port();
            if (chosen != null && chosen.device().equals(port.device()) && chosen.number() == port.number()) {
                return HostSnapshot.Sight.CAPTURED;
            }
            if (device.access() == Device.Access.NETDEV && sysfs.carries(device.netdev(), port)) {
                sight = port.isSoftware() ? HostSnapshot.Sight.CAPTURED : HostSnapshot.Sight.BYPASSED;
            }
        }
        return sight;
    }

    HostSnapshot complete(Counters counters, HostSnapshot.@Nullable Capture capture, RdmaTool tool) {
        HostResources resources = new HostResources(tool);
        List<String> lacks = new ArrayList<>(resources.lacks());
        if (resources.queuePairs() != null && isInContainer()) {
            lacks.add("the kernel's and other containers' resources: they show only in the host's process namespace");
        }
        return new HostSnapshot(
                hostName(),
                counters.time(),
                capture,
                counters.ports(),
                resources.queuePairs(),
                resources.regions(),
                lacks);
    }

    private static boolean isInContainer() {
        String namespace = Sysfs.linkName(Path.of("/proc/self/ns/pid"));
        return !namespace.isEmpty() && !namespace.equals(FIRST_PID_NAMESPACE);
    }

    private static String hostName() {
        return Sysfs.text(Path.of("/proc/sys/kernel/hostname"));
    }
}
