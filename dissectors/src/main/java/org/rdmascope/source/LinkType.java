package org.rdmascope.source;

/** The link types of pcap and pcapng that have a decoder. */
public final class LinkType {
    public static final int LOOPBACK = 0;
    public static final int ETHERNET = 1;
    public static final int RAW_IP = 101;
    public static final int OPENBSD_LOOPBACK = 108;
    public static final int LINUX_COOKED = 113;
    public static final int ERF = 197;
    public static final int IPV4 = 228;
    public static final int IPV6 = 229;
    public static final int IPOIB = 242;
    public static final int INFINIBAND = 247;
    public static final int LINUX_COOKED_V2 = 276;

    private LinkType() {}
}
