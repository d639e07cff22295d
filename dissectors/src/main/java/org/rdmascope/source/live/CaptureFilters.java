package org.rdmascope.source.live;

import java.util.regex.Pattern;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.LinkType;

/** What a capture filter in libpcap's syntax needs on each kind of link. */
final class CaptureFilters {
    private static final Pattern VLAN = Pattern.compile("\\bvlan\\b");

    /** Written without the word vlan, which moves the offsets of all that follows it. */
    private static final String UNTAGGED = "not (ether proto 0x8100 or ether proto 0x88a8 or ether proto 0x9100)";

    private CaptureFilters() {}

    /**
     * The kernel takes a frame's tag off before it filters, but the RDMA sniffer filters the frame as it is on the wire.
     * This makes the filter mean the same there, behind up to two tags. One that speaks of VLANs is left as it is.
     */
    static String alsoBehindVlanTags(String filter) {
        if (filter.isBlank() || VLAN.matcher(filter).find()) {
            return filter;
        }
        String here = "(" + UNTAGGED + " and (" + filter + "))";
        return here + " or (vlan and (" + here + " or (vlan and (" + filter + "))))";
    }

    static CaptureException refusal(String filter, int linkType, String reason) {
        return new CaptureException(
                "the capture filter '" + filter + "' "
                        + (linkType == LinkType.INFINIBAND
                                ? "cannot be used on InfiniBand (" + reason
                                        + "). Its packets have no Ethernet, IP or UDP"
                                        + " header, and all of them are RDMA: leave the filter out, and choose packets with a"
                                        + " display filter (-Y)"
                                : "is not valid: " + reason
                                        + ". It takes tcpdump's syntax, such as 'udp port 4791', not that of a display filter"));
    }
}
