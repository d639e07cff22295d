package org.rdmascope.source.live;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.host.HostResources;
import org.rdmascope.source.host.RdmaTool;

/** The network interfaces and RDMA devices of this machine. */
public final class Devices {
    /** libpcap also offers sources that cannot carry RDMA. */
    private static final List<String> OTHER_BUSES = List.of("bluetooth", "dbus-", "nflog", "nfqueue", "usbmon");

    /** The names that libpcap can open. */
    interface Library {
        List<String> names() throws CaptureException;
    }

    private final Sysfs sysfs;
    private final Library library;
    private final boolean hasIbdump;
    private final @Nullable Path rdma;

    Devices(Path sysfsRoot, Library library, boolean hasIbdump, @Nullable Path rdma) {
        this.rdma = rdma;
        this.sysfs = new Sysfs(sysfsRoot);
        this.library = library;
        this.hasIbdump = hasIbdump;
    }

    /** The property {@code rdmascope.sysfs} names another place than /sys, as a container may need. */
    public static Devices system() {
        List<String> path =
                List.of(Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1));
        return new Devices(
                Path.of(System.getProperty("rdmascope.sysfs", "/sys")),
                Libpcap::names,
                path.stream().anyMatch(folder -> Files.isExecutable(Path.of(folder, DeviceFeeds.IBDUMP))),
                RdmaTool.find(path));
    }

    /** For snapshots of this machine, which say of each port what a capture on these devices sees of it. */
    public HostReader host(List<Device> captured) {
        return new HostReader(sysfs, rdma, List.copyOf(captured));
    }

    /** Network interfaces, then RDMA ports. Those that cannot be captured are listed too, with the reason. */
    public List<Device> list() {
        List<String> openable = List.of();
        String missing = null;
        try {
            openable = library.names();
        } catch (CaptureException e) {
            missing = e.getMessage();
        }
        List<RdmaPort> ports = sysfs.ports().stream().map(this::withNetdev).toList();
        List<Device> devices = new ArrayList<>();
        for (String name : missing == null ? openable : sysfs.netdevs()) {
            if (OTHER_BUSES.stream().noneMatch(name::startsWith)
                    && ports.stream().noneMatch(port -> port.device().equals(name))) {
                devices.add(
                        missing == null
                                ? new Device(name, Device.Access.NETDEV, null, offloadWarning(name, ports))
                                : new Device(name, Device.Access.NONE, null, missing));
            }
        }
        for (RdmaPort port : ports) {
            devices.add(
                    port.isSoftware()
                            ? software(nameOf(port, ports), port, missing)
                            : adapter(nameOf(port, ports), port, openable.contains(port.device())));
        }
        return devices;
    }

    /** siw's can be told from sysfs only by its MAC address, which may have changed since. */
    private RdmaPort withNetdev(RdmaPort port) {
        return port.isSoftware() && port.netdev() == null
                ? port.withNetdev(
                        HostResources.netdev(new RdmaTool(rdma, HostReader.PATIENCE), port.device(), port.number()))
                : port;
    }

    private static String nameOf(RdmaPort port, List<RdmaPort> all) {
        return all.stream()
                                .filter(other -> other.device().equals(port.device()))
                                .count()
                        == 1
                ? port.device()
                : port.device() + ":" + port.number();
    }

    private static Device software(String name, RdmaPort port, @Nullable String missing) {
        String obstacle = port.netdev() == null
                ? "neither sysfs nor 'rdma link' names its network interface; capture on the one that it was added to"
                : missing;
        return new Device(name, obstacle == null ? Device.Access.NETDEV : Device.Access.NONE, port, obstacle);
    }

    private Device adapter(String name, RdmaPort port, boolean hasSniffer) {
        AdapterKind kind = AdapterKind.of(port);
        if (hasIbdump && kind != AdapterKind.OTHER) {
            boolean sniffs = hasSniffer && kind.doubt() == null;
            return new Device(name, sniffs ? Device.Access.SNIFFER_OR_IBDUMP : Device.Access.IBDUMP, port, null);
        }
        return hasSniffer
                ? new Device(name, Device.Access.SNIFFER, port, kind.doubt())
                : new Device(name, Device.Access.NONE, port, kind.toInstall());
    }

    private @Nullable String offloadWarning(String netdev, List<RdmaPort> ports) {
        List<String> bypassing = new ArrayList<>();
        for (RdmaPort port : ports) {
            if (!port.isSoftware() && sysfs.carries(netdev, port)) {
                bypassing.add(nameOf(port, ports));
            }
        }
        return bypassing.isEmpty()
                ? null
                : "offloaded RDMA bypasses the kernel and will not show here, so capture on "
                        + String.join(" or ", bypassing) + " for that";
    }

    /** By its name, by {@code device:port}, or by its place in {@link #list}, counted from 1. */
    public Device find(String name) throws CaptureException {
        List<Device> all = list();
        for (Device device : all) {
            RdmaPort port = device.port();
            if (device.name().equals(name)
                    || (port != null
                            && (name.equals(port.device()) || name.equals(port.device() + ":" + port.number())))) {
                return device;
            }
        }
        for (int i = 0; i < all.size(); i++) {
            if (name.equals(Integer.toString(i + 1))) {
                return all.get(i);
            }
        }
        throw new CaptureException("there is no device '" + name + "'; "
                + (all.isEmpty()
                        ? "none was found at all"
                        : "there are " + all.stream().map(Device::name).collect(Collectors.joining(", "))));
    }

    /**
     * Whether the device of this {@link #find} name exists and its link is up. It reads a few files of sysfs, so it may be
     * asked every second. Only a number takes a listing, and may mean another device once one has gone.
     */
    public boolean isUp(String name) {
        if (name.equals("any") || name.equals("lo") || sysfs.isLinkUp(name) || sysfs.isPortActive(name)) {
            return true;
        }
        try {
            String named = name.matches("[0-9]+") ? find(name).name() : name;
            return !named.equals(name) && isUp(named);
        } catch (CaptureException e) {
            return false;
        }
    }

    /** Packets received and sent so far, by the device's own counters. It opens no capture and needs no privilege. */
    public OptionalLong packets(Device device) {
        RdmaPort port = device.port();
        return port == null || port.isSoftware() ? sysfs.packets(device.netdev()) : sysfs.packets(port);
    }
}
