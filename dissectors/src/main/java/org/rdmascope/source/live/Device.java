package org.rdmascope.source.live;

import org.jspecify.annotations.Nullable;

/**
 * A network interface, or one port of an RDMA device.
 *
 * @param name what {@link Devices#find} takes
 * @param port null for a network interface
 * @param warning why this device cannot be captured, or will not show what the user expects
 */
public record Device(
        String name,
        Access access,
        @Nullable RdmaPort port,
        @Nullable String warning) {
    /** How the packets are obtained. */
    public enum Access {
        /** libpcap on the interface itself, or on the one under a software RDMA device. */
        NETDEV,
        /** libpcap's RDMA sniffer. */
        SNIFFER,
        /** The sniffer, or ibdump if the sniffer cannot open the port. */
        SNIFFER_OR_IBDUMP,
        IBDUMP,
        /** The warning says what is missing. */
        NONE
    }

    /** The interface whose packets libpcap would see. */
    String netdev() {
        return port != null && port.netdev() != null ? port.netdev() : name;
    }

    /** One line on what the device is and how it is captured. */
    public String describe() {
        if (port == null) {
            return (name.equals("any") ? "all network interfaces" : "network interface")
                    + (warning == null ? "" : "; " + warning);
        }
        return port.describe() + "; " + (warning != null ? warning : "captured " + means());
    }

    private String means() {
        return switch (access) {
            case NETDEV, NONE -> "on " + netdev();
            case SNIFFER -> "with libpcap's RDMA sniffer";
            case SNIFFER_OR_IBDUMP -> "with libpcap's RDMA sniffer, or else ibdump";
            case IBDUMP -> "with ibdump";
        };
    }
}
