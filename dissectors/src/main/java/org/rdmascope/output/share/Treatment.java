package org.rdmascope.output.share;

/** What becomes of a field's bytes in the copy. */
enum Treatment {
    KEEP(""),
    ZERO(""),
    TCP_OPTIONS(""),
    MAC("MAC addresses"),
    IPV4("IP addresses"),
    IPV6("IPv6 addresses and GIDs"),
    GUID("GUIDs"),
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
