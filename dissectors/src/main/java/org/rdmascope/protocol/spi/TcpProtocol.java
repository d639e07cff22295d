package org.rdmascope.protocol.spi;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A protocol that runs on plain TCP, and has a way to use RDMA instead. */
@SuppressWarnings("ImmutableEnumChecker") // The sets are unmodifiable.
public enum TcpProtocol {
    SMB("SMB", Set.of(445, 139), Set.of(445, 5445)),
    NFS("NFS", Set.of(2049), Set.of(20049)),
    ISCSI("iSCSI", Set.of(3260), Set.of(3260)),
    NVME("NVMe", Set.of(4420), Set.of(4420)),
    LUSTRE("Lustre", Set.of(988), Set.of(987)),
    RDS("RDS", Set.of(16385), Set.of(16385, 18634)),
    CEPH("Ceph", Set.of(), Set.of()),
    BEEGFS("BeeGFS", Set.of(), Set.of()),
    NCCL("NCCL", Set.of(), Set.of()),
    UCX("UCX", Set.of(), Set.of()),
    OPEN_MPI("Open MPI", Set.of(), Set.of()),
    SMC("SMC", Set.of(), Set.of());

    private final String title;
    private final Set<Integer> tcpPorts;
    private final Set<Integer> rdmaPorts;

    TcpProtocol(String title, Set<Integer> tcpPorts, Set<Integer> rdmaPorts) {
        this.title = title;
        this.tcpPorts = tcpPorts;
        this.rdmaPorts = rdmaPorts;
    }

    public String title() {
        return title;
    }

    public static @Nullable TcpProtocol onTcpPort(int port) {
        for (TcpProtocol protocol : values()) {
            if (protocol.tcpPorts.contains(port)) {
                return protocol;
            }
        }
        return null;
    }

    public static @Nullable TcpProtocol onRdmaPort(int port) {
        for (TcpProtocol protocol : values()) {
            if (protocol.rdmaPorts.contains(port)) {
                return protocol;
            }
        }
        return null;
    }
}
