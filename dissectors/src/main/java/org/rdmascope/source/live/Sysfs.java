package org.rdmascope.source.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.source.host.AddressText;

/** Reads devices and their counters from Linux's sysfs. What is missing or unreadable is left out. */
final class Sysfs {
    private static final String UNKNOWN = "unknown";
    private static final String LOWER = "lower_";
    private static final int MAC_DIGITS = 12;
    private static final Pattern GID = Pattern.compile("[0-9a-f]{4}(:[0-9a-f]{4}){7}");

    /** A GID table has up to 1024 slots and is filled from its start, so this many empty ones in a row end it. */
    private static final int MAX_EMPTY_GIDS = 32;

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

    /** Drivers that keep no state, such as those of tunnels, leave it unknown and only report a carrier. */
    boolean isLinkUp(String netdev) {
        String state = text(net.resolve(netdev).resolve("operstate"));
        return state.equals("up")
                || (state.equals(UNKNOWN)
                        && text(net.resolve(netdev).resolve("carrier")).equals("1"));
    }

    /** By {@code device:port}, or by the device alone for its first port. */
    boolean isPortActive(String name) {
        int colon = name.lastIndexOf(':');
        Path ports = rdma.resolve(colon < 0 ? name : name.substring(0, colon)).resolve("ports");
        String number = colon < 0 ? children(ports).stream().findFirst().orElse("1") : name.substring(colon + 1);
        return text(ports.resolve(number).resolve("state")).contains("ACTIVE");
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
                driver.equals("siw") ? siwNetdev(rdma.resolve(device), number) : netdev(rdma.resolve(device), number));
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
        String driver = linkName(device.resolve("device/driver"));
        return driver.isEmpty() ? UNKNOWN : driver;
    }

    static String linkName(Path link) {
        try {
            return String.valueOf(Files.readSymbolicLink(link).getFileName());
        } catch (IOException e) {
            return "";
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

    /**
     * siw names no interface, but its first GID starts with that interface's MAC address. A bond's members and the VLANs
     * on top of an interface share the address, and the one between them sees all that they do.
     */
    private @Nullable String siwNetdev(Path device, int port) {
        String gid = text(device.resolve("ports/" + port + "/gids/0")).replace(":", "");
        List<String> sharing = netdevs().stream()
                .filter(name -> {
                    String mac = text(net.resolve(name).resolve("address")).replace(":", "");
                    return mac.length() == MAC_DIGITS && gid.startsWith(mac);
                })
                .toList();
        List<String> free = sharing.stream()
                .filter(name ->
                        sharing.stream().noneMatch(linkName(net.resolve(name).resolve("master"))::equals))
                .toList();
        List<String> lowest = free.stream()
                .filter(name -> free.stream()
                        .noneMatch(other -> !other.equals(name) && stack(name).contains(other)))
                .toList();
        return lowest.size() == 1 ? lowest.get(0) : netdev(device, port);
    }

    /** Whether an interface sends through the port's link: it is the port's own, a member of its bond, or a VLAN on one. */
    boolean carries(String netdev, RdmaPort port) {
        String own = port.netdev();
        return netdev.equals("any") || (own != null && !Collections.disjoint(stack(netdev), stack(own)));
    }

    /** A port's GIDs and LIDs. An iWARP port has neither: what it shows as a GID is its MAC address. */
    List<Address> addresses(RdmaPort port) {
        Set<Address> all = new LinkedHashSet<>();
        if (text(rdma.resolve(port.device()).resolve("node_type")).endsWith("RNIC")) {
            return List.of();
        }
        for (int slot = 0, empty = 0; empty < MAX_EMPTY_GIDS; slot++) {
            String gid = text(folder(port).resolve("gids/" + slot));
            boolean isUsed = GID.matcher(gid).matches() && !gid.endsWith("0000:0000:0000:0000");
            empty = isUsed ? 0 : empty + 1;
            if (isUsed) {
                all.add(AddressText.parse(gid));
            }
        }
        String lid = text(folder(port).resolve("lid"));
        if (port.isInfiniband() && lid.matches("0x[1-9a-f][0-9a-f]{0,3}")) {
            long paths =
                    1L << (number(text(folder(port).resolve("lid_mask_count"))).orElse(0) & 7);
            for (int path = 0; path < paths; path++) {
                all.add(Address.lid(Integer.decode(lid) + path));
            }
        }
        return List.copyOf(all);
    }

    Map<String, Long> counters(RdmaPort port) {
        Map<String, Long> all = new HashMap<>();
        for (String group : List.of("counters", "hw_counters")) {
            Path folder = folder(port).resolve(group);
            for (String name : children(folder)) {
                number(text(folder.resolve(name))).ifPresent(value -> all.put(name, value));
            }
        }
        all.remove("lifespan"); // A setting: for how many milliseconds the others are cached.
        return all;
    }

    private Path folder(RdmaPort port) {
        return rdma.resolve(port.device()).resolve("ports/" + port.number());
    }

    /** An interface, and all that it rests on. */
    private Set<String> stack(String top) {
        Set<String> found = new HashSet<>(Set.of(top));
        for (Deque<String> open = new ArrayDeque<>(found); !open.isEmpty(); ) {
            for (String link : children(net.resolve(open.remove()))) {
                if (link.startsWith(LOWER) && found.add(link.substring(LOWER.length()))) {
                    open.add(link.substring(LOWER.length()));
                }
            }
        }
        return found;
    }

    OptionalLong packets(String netdev) {
        return sum(net.resolve(netdev).resolve("statistics"), "rx_packets", "tx_packets");
    }

    OptionalLong packets(RdmaPort port) {
        return sum(folder(port).resolve("counters"), "port_rcv_packets", "port_xmit_packets");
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
    static String text(Path file) {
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
