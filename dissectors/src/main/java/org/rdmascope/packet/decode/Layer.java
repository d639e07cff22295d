package org.rdmascope.packet.decode;

import org.rdmascope.source.LinkType;

/** What comes next in a frame. Each layer's decoder names its successor, and one loop does the walking. */
enum Layer {
    ETHERNET,
    VLAN,
    SERVICE_VLAN,
    LOOPBACK,
    IPOIB_HOST,
    IPOIB,
    ARP,
    LINUX_COOKED,
    LINUX_COOKED_V2,
    ERF,
    MAC_CONTROL,
    IP,
    IPV4,
    IPV6,
    ICMP,
    ICMPV6,
    GRE,
    VXLAN,
    SFLOW,
    UDP,
    TCP,
    LRH,
    ROCEV1,
    ROCEV2,
    ULTRA_ETHERNET,
    /** Bytes with no decoder. */
    DATA,
    END;

    static Layer ofLinkType(int linkType) {
        return switch (linkType) {
            case LinkType.ETHERNET -> ETHERNET;
            case LinkType.LINUX_COOKED -> LINUX_COOKED;
            case LinkType.LINUX_COOKED_V2 -> LINUX_COOKED_V2;
            case LinkType.LOOPBACK, LinkType.OPENBSD_LOOPBACK -> LOOPBACK;
            case LinkType.IPOIB -> IPOIB_HOST;
            case LinkType.ERF -> ERF;
            case LinkType.INFINIBAND -> LRH;
            case LinkType.RAW_IP, LinkType.IPV4, LinkType.IPV6 -> IP;
            default -> DATA;
        };
    }

    static Layer ofEtherType(int etherType) {
        return switch (etherType) {
            case 0x0800 -> IPV4;
            case 0x86dd -> IPV6;
            case 0x0806, 0x8035 -> ARP;
            case 0x8100, 0x9100 -> VLAN;
            case 0x88a8 -> SERVICE_VLAN;
            case 0x8808 -> MAC_CONTROL;
            case 0x8915 -> ROCEV1;
            default -> DATA;
        };
    }

    static Layer ofIpProtocol(int protocol) {
        return switch (protocol) {
            case 1 -> ICMP;
            case 4 -> IPV4;
            case 6 -> TCP;
            case 17 -> UDP;
            case 41 -> IPV6;
            case 47 -> GRE;
            case 58 -> ICMPV6;
            default -> DATA;
        };
    }
}
