package org.rdmascope.source.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads devices and their counters from Linux's sysfs. What is missing or unreadable is left out. */
final class Sysfs {
    private static final String UNKNOWN = "unknown";
    private static final int MAX_STACKING = 8;

    private final Path rdma;
    private final Path net;

    Sysfs(Path root) {
        rdma = root.resolve("class/infiniband");
        net = root.resolve("class/net");
    }

    List<String> netdevs() {
        return children(net).stream()
                .filter(name -> Files.isDirectory(net.resolve(name)))
                .toList();
    }

    List<RdmaPort> ports() {
        List<RdmaPort> ports = new ArrayList<>();
        for (String device : children(rdma)) {
            Path folder = rdma.resolve(device);
            String driver = driver(folder);
            for (String name : children(folder.resolve("ports"))) {
                OptionalLong number = number(name);
                if (number.isPresent()) {
                    ports.add(port(device, (int) number.getAsLong(), driver));
                }
            }
        }
        return ports;
    }

    private RdmaPort port(String device, int number, String driver) {
        Path folder = rdma.resolve(device).resolve("ports/" + number);
        String linkLayer = text(folder.resolve("link_layer"));
        String state = text(folder.resolve("state")); // "4: ACTIVE"
        return new RdmaPort(
                device,
                number,
                driver,
                linkLayer.isEmpty() ? UNKNOWN : linkLayer,
                state.isEmpty()
                        ? UNKNOWN
                        : state.substring(state.indexOf(' ') + 1).toLowerCase(Locale.ROOT),
                netdev(rdma.resolve(device), number));
    }

    /** A software device may have any name, and its {@code device} link, if any, leads to the card under it. */
    private static String driver(Path device) {
        String description = text(device.resolve("node_desc"));
        if (description.startsWith("Software iWARP")) {
            return "siw";
        }
        if (description.equals("rxe") || Files.exists(device.resolve("parent"))) {
            return "rxe";
        }
        try {
            return String.valueOf(
                    Files.readSymbolicLink(device.resolve("device/driver")).getFileName());
        } catch (IOException e) {
            return UNKNOWN;
        }
    }

    private static @Nullable String netdev(Path device, int port) {
        for (String file : List.of("parent", "ports/" + port + "/gid_attrs/ndevs/0")) {
            String name = text(device.resolve(file));
            if (!name.isEmpty()) {
                return name;
            }
        }
        Path siblings = device.resolve("device/net");
        for (String name : children(siblings)) {
            if (number(text(siblings.resolve(name).resolve("dev_port"))).orElse(0) == port - 1) {
                return name;
            }
        }
        return null;
    }

    /** Whether one interface is the other, or a VLAN, bond or bridge on top of it. */
    boolean restsOn(String upper, String lower) {
        return restsOn(upper, lower, MAX_STACKING);
    }

    private boolean restsOn(String upper, String lower, int depth) {
        String prefix = "lower_";
        return upper.equals(lower)
                || (depth > 0
                        && children(net.resolve(upper)).stream()
                                .anyMatch(link -> link.startsWith(prefix)
                                        && restsOn(link.substring(prefix.length()), lower, depth - 1)));
    }

    OptionalLong packets(String netdev) {
        return sum(net.resolve(netdev).resolve("statistics"), "rx_packets", "tx_packets");
    }

    OptionalLong packets(RdmaPort port) {
        return sum(
                rdma.resolve(port.device()).resolve("ports/" + port.number() + "/counters"),
                "port_rcv_packets",
                "port_xmit_packets");
    }

    private static OptionalLong sum(Path folder, String received, String sent) {
        OptionalLong in = number(text(folder.resolve(received)));
        OptionalLong out = number(text(folder.resolve(sent)));
        return in.isPresent() && out.isPresent()
                ? OptionalLong.of(in.getAsLong() + out.getAsLong())
                : OptionalLong.empty();
    }

    private static OptionalLong number(String text) {
        try {
            return OptionalLong.of(Long.parseUnsignedLong(text));
        } catch (NumberFormatException e) {
            return OptionalLong.empty();
        }
    }

    /** Reading an attribute that has no value fails. */
    private static String text(Path file) {
        try {
            return Files.readString(file).strip();
        } catch (IOException e) {
            return "";
        }
    }

    /** Shorter names first, so that mlx5_2 comes before mlx5_10. */
    private static List<String> children(Path folder) {
        String[] names = folder.toFile().list();
        return names == null
                ? List.of()
                : Stream.of(names)
                        .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                        .toList();
    }
}
