package org.rdmascope.packet.decode;

import java.util.Objects;
import java.util.function.Consumer;
import org.rdmascope.model.Address;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.gen.Codes.IcmpType;
import org.rdmascope.wire.gen.Codes.Icmpv6Type;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Internet;

/** ICMP and ICMPv6. The packet that an error quotes is shown as far as it goes, and is not tracked as traffic. */
final class IcmpDecoder {
    private static final int BEFORE_QUOTE = 4;
    private static final int LAST_V6_ERROR = 4;

    private final Cursor cursor;
    private final Route route;
    private final Consumer<Packet> found;

    IcmpDecoder(Cursor cursor, Route route, Consumer<Packet> found) {
        this.cursor = cursor;
        this.route = route;
        this.found = found;
    }

    Layer version4() {
        Internet.Icmp icmp = cursor.read(Headers.ICMP);
        return icmp == null
                ? Layer.END
                : switch (icmp.messageType()) {
                    case IcmpType.ECHO_REPLY, IcmpType.ECHO_REQUEST -> {
                        if (icmp.messageType() == IcmpType.ECHO_REPLY) {
                            found.accept(new EchoReply());
                        }
                        yield cursor.enter(Headers.ICMP_ECHO) ? Layer.DATA : Layer.END;
                    }
                    case IcmpType.UNREACHABLE -> quotedIpv4(new IcmpError(unreachable4(icmp.code())), true);
                    case IcmpType.TIME_EXCEEDED -> quotedIpv4(new IcmpError(IcmpError.Kind.TIME_EXCEEDED), true);
                    case IcmpType.PARAMETER_PROBLEM -> quotedIpv4(new IcmpError(IcmpError.Kind.OTHER), true);
                    case IcmpType.REDIRECT -> quotedIpv4(new IcmpError(IcmpError.Kind.OTHER), false);
                    default -> Layer.DATA;
                };
    }

    /** The codes of RFC 792 and RFC 1812. */
    private static IcmpError.Kind unreachable4(int code) {
        return switch (code) {
            case 0, 6 -> IcmpError.Kind.NO_ROUTE;
            case 1, 7 -> IcmpError.Kind.HOST_UNREACHABLE;
            case 2, 3 -> IcmpError.Kind.PORT_UNREACHABLE;
            case 4 -> IcmpError.Kind.TOO_BIG;
            case 9, 10, 13 -> IcmpError.Kind.PROHIBITED;
            default -> IcmpError.Kind.OTHER;
        };
    }

    /** The codes of RFC 4443. */
    private static IcmpError.Kind unreachable6(int code) {
        return switch (code) {
            case 0, 2 -> IcmpError.Kind.NO_ROUTE;
            case 3 -> IcmpError.Kind.HOST_UNREACHABLE;
            case 4 -> IcmpError.Kind.PORT_UNREACHABLE;
            case 1, 5, 6 -> IcmpError.Kind.PROHIBITED;
            default -> IcmpError.Kind.OTHER;
        };
    }

    Layer version6() {
        Internet.Icmpv6 icmp = cursor.read(Headers.ICMPV6);
        if (icmp == null) {
            return Layer.END;
        }
        int type = icmp.messageType();
        if (type == Icmpv6Type.ECHO_REPLY) {
            found.accept(new EchoReply());
        }
        if (type == Icmpv6Type.NEIGHBOR_SOLICITATION || type == Icmpv6Type.NEIGHBOR_ADVERTISEMENT) {
            return neighbour(type == Icmpv6Type.NEIGHBOR_ADVERTISEMENT);
        }
        Internet.Ipv6 ip = type <= LAST_V6_ERROR ? cursor.peek(Headers.IPV6, BEFORE_QUOTE) : null;
        if (ip == null) {
            return Layer.DATA;
        }
        IcmpError error = new IcmpError(
                switch (type) {
                    case Icmpv6Type.UNREACHABLE -> unreachable6(icmp.code());
                    case Icmpv6Type.TOO_BIG -> IcmpError.Kind.TOO_BIG;
                    case Icmpv6Type.TIME_EXCEEDED -> IcmpError.Kind.TIME_EXCEEDED;
                    default -> IcmpError.Kind.OTHER;
                });
        if (error.kind == IcmpError.Kind.TOO_BIG) {
            error.mtu = (int)
                    Objects.requireNonNull(cursor.read(Headers.ICMPV6_NEXT_HOP)).mtu();
        } else {
            cursor.skip(BEFORE_QUOTE);
        }
        cursor.enter(Headers.IPV6);
        error.quotedSource = new Address(ip.sourceHigh(), ip.sourceLow());
        error.quotedDestination = new Address(ip.destinationHigh(), ip.destinationLow());
        error.quotedLength = Headers.IPV6.size() + ip.lenPayload();
        found.accept(error);
        return quotedTransport(ip.nextHeader(), error);
    }

    private Layer neighbour(boolean isAnswer) {
        Internet.NeighborTarget about = cursor.read(Headers.NEIGHBOR_TARGET);
        if (about == null) {
            return Layer.END;
        }
        found.accept(new AddressQuery(
                isAnswer ? route.destination : route.source,
                new Address(about.targetHigh(), about.targetLow()),
                isAnswer));
        return Layer.DATA;
    }

    private Layer quotedIpv4(IcmpError error, boolean wasDropped) {
        Internet.Ipv4 ip = cursor.peek(Headers.IPV4, BEFORE_QUOTE);
        if (ip == null) {
            return Layer.DATA;
        }
        if (error.kind == IcmpError.Kind.TOO_BIG) {
            error.mtu =
                    Objects.requireNonNull(cursor.read(Headers.ICMP_NEXT_HOP)).mtu();
        } else {
            cursor.skip(BEFORE_QUOTE);
        }
        cursor.enter(Headers.IPV4);
        error.quotedSource = Address.ipv4(ip.source());
        error.quotedDestination = Address.ipv4(ip.destination());
        error.quotedLength = ip.lenTotal();
        if (wasDropped) {
            found.accept(error);
        }
        boolean plain = 4 * ip.lenHeader() == Headers.IPV4.size() && ip.fragmentOffset() == 0;
        return plain ? quotedTransport(ip.protocol(), error) : Layer.DATA;
    }

    private Layer quotedTransport(int protocol, IcmpError error) {
        // The eight bytes that every error quotes begin with the ports, in TCP as in UDP.
        Internet.Udp ports = cursor.peek(Headers.UDP);
        if (ports != null && Layer.ofIpProtocol(protocol) == Layer.TCP) {
            error.quotedTcpSource = ports.sourcePort();
            error.quotedTcpDestination = ports.destinationPort();
            enterIfQuoted(Headers.TCP);
        } else if (ports != null && Layer.ofIpProtocol(protocol) == Layer.UDP) {
            cursor.enter(Headers.UDP);
            error.quotesRoce = ports.destinationPort() == InternetDecoder.ROCE_PORT;
            if (error.quotesRoce) {
                enterIfQuoted(Headers.BTH);
            }
        }
        return Layer.DATA;
    }

    private void enterIfQuoted(Header<?> header) {
        if (cursor.captured() >= header.size()) {
            cursor.enter(header);
        }
    }
}
