package org.rdmascope.output.share;

/** How a field's bytes are replaced in the copy. */
enum Treatment {
    TCP_OPTIONS(""),
    MAC("MAC addresses"),
    IPV4("IP addresses"),
    IPV6("IPv6 addresses and GIDs"),
    GUID("GUIDs"),
    /** A port number in the range of RDMA over IP, and else often a GUID, as in SRP. */
    SERVICE_ID("GUIDs"),
    /** Two GUIDs side by side, as in an SRP port's name. */
    GUID_PAIR("GUIDs"),
    /** A queue pair's number and a GID. */
    IPOIB_ADDRESS("IPv6 addresses and GIDs"),
    /** A network's type and number, and an IPv4 address. */
    LUSTRE_NID("IP addresses"),
    NAME("names"),
    LOGIN_PAIR("names and secrets of iSCSI logins"),
    OPAQUE("identifiers and keys");

    /** What the user is told was replaced; empty if nothing is. */
    final String replaces;

    Treatment(String replaces) {
        this.replaces = replaces;
    }
}
