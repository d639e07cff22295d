package org.rdmascope.cli.input;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.engine.Options;

/** The rules given with {@code -d}. */
public final class DecodeAs {
    private static final int MAX_PORT = 65_535;
    private static final String USAGE =
            "use udp.port==N,infiniband, tcp.port==N,iwarp_mpa or rdma.port==N,iser|nvme|rpc|smb-direct|srp|none";

    private final Set<Integer> rocePorts = new HashSet<>();
    private final Map<Integer, String> protocols = new HashMap<>();

    public static Options options(List<String> rules) {
        DecodeAs chosen = new DecodeAs();
        for (String rule : rules) {
            chosen.add(rule);
        }
        return new Options(Set.copyOf(chosen.rocePorts), Map.copyOf(chosen.protocols), true, true);
    }

    private void add(String rule) {
        String bare = rule.replace(" ", "").toLowerCase(Locale.ROOT);
        int comma = bare.lastIndexOf(',');
        if (comma < 0) {
            throw refused(rule);
        }
        String[] selector = bare.substring(0, comma).replace("==", "=").split("=", 2);
        String protocol = bare.substring(comma + 1);
        List<Integer> ports = selector.length == 2 ? ports(selector[1], rule) : List.of(0);
        String upper = upperProtocol(protocol);
        boolean hasPort = selector.length == 2;
        if (selector[0].equals("udp.port")
                && hasPort
                && Set.of("infiniband", "roce", "rroce", "rocev2").contains(protocol)) {
            rocePorts.addAll(ports);
        } else if (upper != null
                && Set.of("rdma.port", "rdma", "infiniband", "tcp.port").contains(selector[0])) {
            for (int port : ports) {
                protocols.put(port, upper);
            }
        } else if (!selector[0].equals("tcp.port") || !hasPort || !protocol.startsWith("iwarp")) {
            // iWARP is looked for on every TCP port, so its rule has nothing to add.
            throw refused(rule);
        }
    }

    private static @Nullable String upperProtocol(String spelling) {
        return switch (spelling) {
            case "iser", "srp" -> spelling;
            case "nvme", "nvme-rdma", "nvmeof" -> "nvme";
            case "rpc", "rpcordma", "nfs" -> "rpc";
            case "smb-direct", "smb_direct", "smbdirect" -> "smb-direct";
            case "none", "data" -> "none";
            default -> null;
        };
    }

    /** {@code N}, {@code FIRST-LAST} or {@code FIRST:COUNT}. */
    private static List<Integer> ports(String text, String rule) {
        int split = Math.max(text.indexOf('-'), text.indexOf(':'));
        try {
            int first = Integer.decode(split < 0 ? text : text.substring(0, split));
            long second = split < 0 ? first : Integer.decode(text.substring(split + 1));
            long last = text.contains(":") ? first + second - 1 : second;
            if (first < 0 || last < first || last > MAX_PORT) {
                throw new UsageException("-d " + rule + ": a port is a number up to " + MAX_PORT);
            }
            List<Integer> ports = new ArrayList<>();
            for (int port = first; port <= last; port++) {
                ports.add(port);
            }
            return ports;
        } catch (NumberFormatException e) {
            throw refused(rule);
        }
    }

    private static UsageException refused(String rule) {
        return new UsageException("cannot decode as '" + rule + "'; " + USAGE);
    }
}
