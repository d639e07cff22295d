package org.rdmascope.packet.decode;

import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Internet;

/** ICMP and ICMPv6. The packet that an error quotes is shown as far as it goes, and never reaches a tracker. */
final class IcmpDecoder {
    private static final int BEFORE_QUOTE = 4;
    private static final int LAST_V6_ERROR = 4;

    private final Cursor cursor;

    IcmpDecoder(Cursor cursor) {
        this.cursor = cursor;
    }

    Layer version4() {
        Internet.Icmp icmp = cursor.read(Headers.ICMP);
        return icmp == null
                ? Layer.END
                : switch (icmp.messageType()) {
                    case 0, 8 -> cursor.enter(Headers.ICMP_ECHO) ? Layer.DATA : Layer.END;
                    case 3, 5, 11, 12 -> quotedIpv4();
                    default -> Layer.DATA;
                };
    }

    Layer version6() {
        Internet.Icmpv6 icmp = cursor.read(Headers.ICMPV6);
        if (icmp == null) {
            return Layer.END;
        }
        Internet.Ipv6 ip = icmp.messageType() <= LAST_V6_ERROR ? cursor.peek(Headers.IPV6, BEFORE_QUOTE) : null;
        if (ip == null) {
            return Layer.DATA;
        }
        cursor.skip(BEFORE_QUOTE);
        cursor.enter(Headers.IPV6);
        return quotedTransport(ip.nextHeader());
    }

    private Layer quotedIpv4() {
        Internet.Ipv4 ip = cursor.peek(Headers.IPV4, BEFORE_QUOTE);
        if (ip == null) {
            return Layer.DATA;
        }
        cursor.skip(BEFORE_QUOTE);
        cursor.enter(Headers.IPV4);
        boolean plain = 4 * ip.lenHeader() == Headers.IPV4.size() && ip.fragmentOffset() == 0;
        return plain ? quotedTransport(ip.protocol()) : Layer.DATA;
    }

    private Layer quotedTransport(int protocol) {
        if (Layer.ofIpProtocol(protocol) == Layer.TCP) {
            enterIfQuoted(Headers.TCP);
        }
        Internet.Udp udp = Layer.ofIpProtocol(protocol) == Layer.UDP ? cursor.peek(Headers.UDP) : null;
        if (udp != null && cursor.enter(Headers.UDP) && udp.destinationPort() == InternetDecoder.ROCE_PORT) {
            enterIfQuoted(Headers.BTH);
        }
        return Layer.DATA;
    }

    private void enterIfQuoted(Header<?> header) {
        if (cursor.captured() >= header.size()) {
            cursor.enter(header);
        }
    }
}
