package org.rdmascope.packet.decode;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Internet;
import org.rdmascope.wire.gen.Views;

/** IPv4, IPv6, UDP and TCP. */
final class InternetDecoder {
    static final int ROCE_PORT = 4791;
    private static final int VXLAN_PORT = 4789;
    private static final int LINUX_VXLAN_PORT = 8472;

    private static final int HOP_BY_HOP = 0;
    private static final int ROUTING = 43;
    private static final int DESTINATION_OPTIONS = 60;

    private final Cursor cursor;
    private final Route route;
    private final Set<Integer> otherRocePorts;
    private final RecentAddresses addresses;
    private final Views.Ipv4 ipv4 = new Views.Ipv4();
    private final Views.Ipv6 ipv6 = new Views.Ipv6();
    private final Views.Udp udp = new Views.Udp();
    private final Views.Tcp tcp = new Views.Tcp();

    InternetDecoder(Cursor cursor, Route route, Set<Integer> otherRocePorts, RecentAddresses addresses) {
        this.addresses = addresses;
        this.cursor = cursor;
        this.route = route;
        this.otherRocePorts = otherRocePorts;
    }

    Layer eitherVersion() {
        return cursor.captured() > 0 && cursor.rest().byteAt(0) >> 4 == 6 ? Layer.IPV6 : Layer.IPV4;
    }

    Layer ipv4() {
        route.networkHeader = cursor.position();
        if (!cursor.enter(ipv4)) {
            return Layer.END;
        }
        int headerLength = 4 * (int) ipv4.lenHeader();
        // Segmentation offload leaves the length 0 in packets captured at their sender.
        boolean offloaded = ipv4.lenTotal() == 0;
        if (ipv4.version() != 4
                || headerLength < Headers.IPV4.size()
                || (!offloaded && ipv4.lenTotal() < headerLength)) {
            cursor.malformed("impossible IPv4 version or length");
            return Layer.END;
        }
        if (!offloaded) {
            cursor.setRemaining(ipv4.lenTotal() - Headers.IPV4.size());
        }
        cursor.skip(headerLength - Headers.IPV4.size());
        route.identification = ipv4.identification();
        route.hopLimit = ipv4.timeToLive();
        route.source = addresses.ipv4(ipv4.source());
        route.destination = addresses.ipv4(ipv4.destination());
        route.trafficClass = (int) (ipv4.dscp() << 2 | ipv4.ecn());
        return ipv4.moreFragments() || ipv4.fragmentOffset() != 0 ? Layer.DATA : Layer.ofIpProtocol(ipv4.protocol());
    }

    Layer ipv6() {
        route.networkHeader = cursor.position();
        if (!cursor.enter(ipv6)) {
            return Layer.END;
        }
        if (ipv6.version() != 6) {
            cursor.malformed("impossible IPv6 version");
            return Layer.END;
        }
        if (ipv6.lenPayload() != 0) {
            cursor.setRemaining(ipv6.lenPayload());
        }
        route.source = new Address(ipv6.sourceHigh(), ipv6.sourceLow());
        route.destination = new Address(ipv6.destinationHigh(), ipv6.destinationLow());
        route.trafficClass = (int) (ipv6.dscp() << 2 | ipv6.ecn());
        route.identification = 0;
        route.hopLimit = ipv6.hopLimit();
        int next = ipv6.nextHeader();
        while (next == HOP_BY_HOP || next == ROUTING || next == DESTINATION_OPTIONS) {
            Internet.Ipv6Extension extension = cursor.read(Headers.IPV6_EXTENSION);
            if (extension == null) {
                return Layer.END;
            }
            cursor.skip(8L * (extension.lenRest() + 1) - Headers.IPV6_EXTENSION.size());
            next = extension.nextHeader();
        }
        return Layer.ofIpProtocol(next);
    }

    /** Only the destination port tells RoCE: the source port is a hash and may be any well-known number. */
    Layer udp() {
        if (!cursor.enter(udp)) {
            return Layer.END;
        }
        int length = udp.lenDatagram() - Headers.UDP.size();
        // A switch that trims a packet may rewrite the IP length alone.
        route.shortened = udp.destinationPort() == ROCE_PORT && Trimming.leftOnly(cursor.remaining(), length);
        if (length < 0 || (length > cursor.remaining() && !route.shortened)) {
            cursor.malformed("the UDP length does not fit the IP packet");
            return Layer.END;
        }
        cursor.setRemaining(length);
        route.sourcePort = udp.sourcePort();
        int port = udp.destinationPort();
        if (length > 0 && cursor.dissection().isRecording()) {
            cursor.dissection().addBytes(Fields.UDP_PAYLOAD, cursor.rest());
        }
        if (port == ROCE_PORT || otherRocePorts.contains(port)) {
            return Layer.ROCEV2;
        }
        if (port == UltraEthernetPacket.PORT) {
            return Layer.ULTRA_ETHERNET;
        }
        if (port == SflowDecoder.PORT) {
            return Layer.SFLOW;
        }
        return port == VXLAN_PORT || port == LINUX_VXLAN_PORT ? Layer.VXLAN : Layer.DATA;
    }

    @Nullable
    TcpSegment tcp() {
        if (!cursor.enter(tcp)) {
            return null;
        }
        int options = 4 * (int) tcp.lenHeader() - Headers.TCP.size();
        TcpSegment segment = new TcpSegment();
        if (options > 0 && options <= cursor.remaining()) {
            segment.options = cursor.field(Fields.TCP_OPTIONS, options);
        } else {
            cursor.skip(options);
        }
        if (cursor.state() == Cursor.State.MALFORMED) {
            return null;
        }
        route.sourcePort = tcp.sourcePort();
        segment.destinationPort = tcp.destinationPort();

        segment.sequence = (int) tcp.sequence();
        segment.acknowledgment = (int) tcp.acknowledgment();
        segment.syn = tcp.syn();
        segment.ack = tcp.ack();
        segment.fin = tcp.fin();
        segment.reset = tcp.rst();
        segment.window = tcp.window();
        segment.checksum = tcp.checksum();
        segment.headerLength = 4 * (int) tcp.lenHeader();
        cursor.dissection().addNumber(Fields.TCP_LEN, cursor.remaining());
        segment.payload = cursor.field(Fields.TCP_PAYLOAD, cursor.remaining());
        return segment;
    }
}
