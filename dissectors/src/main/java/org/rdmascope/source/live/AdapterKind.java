package org.rdmascope.source.live;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is known of capturing on an adapter's port, from the sources of Linux 6.12. libpcap offers its sniffer on every
 * verbs device, but needs a raw-packet queue pair and a sniffer flow, which few drivers have.
 */
enum AdapterKind {
    /** mlx4, and the Ethernet ports of mlx5: both the sniffer and ibdump can work. */
    CONNECTX,
    /** mlx5 has no raw-packet queue pairs on InfiniBand, which leaves ibdump. */
    CONNECTX_WITHOUT_SNIFFER,
    OTHER;

    private static final String MIRROR = "capture a mirror of its switch port on another machine";

    static AdapterKind of(RdmaPort port) {
        if (!port.driver().startsWith("mlx")) {
            return OTHER;
        }
        return port.isInfiniband() && port.driver().startsWith("mlx5") ? CONNECTX_WITHOUT_SNIFFER : CONNECTX;
    }

    /** Why the sniffer will probably fail; null if it should work. It is tried anyway, since newer drivers may differ. */
    @Nullable
    String doubt() {
        return switch (this) {
            case CONNECTX -> null;
            case CONNECTX_WITHOUT_SNIFFER ->
                "Linux's mlx5 driver does not support libpcap's sniffer on InfiniBand; install ibdump";
            case OTHER -> "this driver is not known to support libpcap's sniffer or ibdump; " + MIRROR;
        };
    }

    /** What to do when neither the sniffer nor ibdump is installed. */
    String toInstall() {
        String sniffer =
                "libpcap 1.9 or later built with libibverbs-dev present (Debian's libpcap lacks the RDMA sniffer)";
        return switch (this) {
            case CONNECTX -> "to capture it, install ibdump, or " + sniffer;
            case CONNECTX_WITHOUT_SNIFFER -> "to capture it, install ibdump";
            case OTHER -> "ibdump does not support this driver, and libpcap's sniffer is not known to; " + MIRROR;
        };
    }

    /** What to do when the sniffer has refused the port. libpcap names the step that failed, and not the cause. */
    String afterRefusal() {
        return Objects.requireNonNullElse(
                doubt(),
                "the sniffer needs root or CAP_NET_RAW, 2 MB of locked memory (ulimit -l), a physical function, and on"
                        + " mlx4 flow steering (log_num_mgm_entry_size=-1); if it has those, install ibdump, or "
                        + MIRROR);
    }
}
