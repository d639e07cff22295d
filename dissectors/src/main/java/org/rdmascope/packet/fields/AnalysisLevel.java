package org.rdmascope.packet.fields;

import java.util.Collection;
import java.util.Set;
import org.rdmascope.wire.Field;

/** How much of the engine must run for a field to be right. Each level includes those before it. */
public enum AnalysisLevel {
    /** Each frame by itself. */
    DECODING,
    CHECKSUMS,
    /** The context of the frame's connection. */
    TRACKING,
    /** Frames that come later: only a second pass shows the field. */
    HINDSIGHT;

    /** Protocols that no tracker adds to. Any other is taken to need one, which is slower but never wrong. */
    private static final Set<String> STATELESS = Set.of(
            "frame",
            "eth",
            "vlan",
            "ieee8021ad",
            "sll",
            "null",
            "erf",
            "macc",
            "arp",
            "ip",
            "ipv6",
            "icmp",
            "icmpv6",
            "udp",
            "tcp",
            "gre",
            "erspan",
            "vxlan",
            "ipoib",
            "infiniband");

    public static AnalysisLevel of(Field field) {
        String name = field.name();
        if (name.endsWith(".response_in")
                || Set.of("rdma.acknowledged_in", "rdma.io.id", "rdma.io.waits").contains(name)
                || name.startsWith("rdma.finding")
                || name.startsWith("rdma.breach")
                || name.startsWith("_ws.expert")
                || name.equals("rdma.tap.lost")
                || name.equals("rdma.setup")) {
            return HINDSIGHT;
        }
        if (name.equals("rdma.icrc") || name.equals("rdma.vcrc")) {
            return CHECKSUMS;
        }
        boolean fromTracker = name.equals("frame.protocols")
                || name.startsWith("infiniband.cm")
                || name.startsWith("infiniband.dc")
                || name.startsWith("tcp.analysis")
                || name.startsWith("tcp.options.")
                || Set.of("tcp.stream", "tcp.seq", "tcp.nxtseq", "tcp.ack").contains(name);
        return STATELESS.contains(field.protocol()) && !fromTracker ? DECODING : TRACKING;
    }

    public static AnalysisLevel of(Collection<Field> fields) {
        AnalysisLevel most = DECODING;
        for (Field field : fields) {
            most = most.and(of(field));
        }
        return most;
    }

    public AnalysisLevel and(AnalysisLevel other) {
        return includes(other) ? this : other;
    }

    public boolean includes(AnalysisLevel other) {
        return compareTo(other) >= 0;
    }
}
