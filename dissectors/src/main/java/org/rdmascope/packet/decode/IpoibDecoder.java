package org.rdmascope.packet.decode;

import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Transport;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Internet;
import org.rdmascope.wire.gen.Ipoib;
import org.rdmascope.wire.gen.Link;

/** IP over InfiniBand: on the fabric, in datagram and connected mode, and as the host's interface shows it. */
final class IpoibDecoder {
    private static final int ENCAPSULATION = Headers.IPOIB_ENCAPSULATION.size();
    private static final int ARP_OVER_INFINIBAND = 32;

    private final Cursor cursor;

    IpoibDecoder(Cursor cursor) {
        this.cursor = cursor;
    }

    Layer hostHeader() {
        boolean received = cursor.captured() > 0 && cursor.rest().byteAt(0) >> 4 == 6;
        return cursor.enter(received ? Headers.IPOIB_RECEIVED : Headers.IPOIB_SENT) ? Layer.IPOIB : Layer.END;
    }

    Layer encapsulation() {
        Ipoib.IpoibEncapsulation header = cursor.read(Headers.IPOIB_ENCAPSULATION);
        return header == null ? Layer.END : Layer.ofEtherType(header.etherType());
    }

    /**
     * Nothing in the transport headers says that a Send holds IPoIB, so its payload must prove it: the type, the zero
     * field, and an inner header whose length agrees with the packet's and, in IPv4, whose checksum is right.
     */
    boolean isCarriedBy(IbPacket packet) {
        Opcode opcode = packet.opcode;
        if (packet.transport != Transport.INFINIBAND
                || opcode.role() != Opcode.Role.REQUEST
                || opcode.kind() != OperationKind.SEND
                || !opcode.first()
                || !packet.headersWhole
                || packet.managementClass != IbPacket.ABSENT) {
            return false;
        }
        Ipoib.IpoibEncapsulation header = cursor.peek(Headers.IPOIB_ENCAPSULATION);
        return header != null
                && header.reserved() == 0
                && switch (Layer.ofEtherType(header.etherType())) {
                    case IPV4 -> holdsIpv4(opcode);
                    case IPV6 -> holdsIpv6(opcode);
                    case ARP -> holdsArp();
                    default -> false;
                };
    }

    private boolean lengthAgrees(int claimed, Opcode opcode) {
        int carried = cursor.remaining() - ENCAPSULATION;
        return opcode.last() ? claimed == carried : claimed > carried;
    }

    private boolean holdsIpv4(Opcode opcode) {
        Internet.Ipv4 ip = cursor.peek(Headers.IPV4, ENCAPSULATION);
        if (ip == null || ip.version() != 4 || !lengthAgrees(ip.lenTotal(), opcode)) {
            return false;
        }
        Payload header = cursor.rest().slice(ENCAPSULATION, 4 * (int) ip.lenHeader());
        int sum = 0;
        for (int at = 0; at + 1 < header.captured(); at += 2) {
            sum += header.byteAt(at) << 8 | header.byteAt(at + 1);
        }
        return header.captured() >= Headers.IPV4.size() && sum % 0xffff == 0;
    }

    private boolean holdsIpv6(Opcode opcode) {
        Internet.Ipv6 ip = cursor.peek(Headers.IPV6, ENCAPSULATION);
        return ip != null
                && ip.version() == 6
                && lengthAgrees(Headers.IPV6.size() + ip.lenPayload(), opcode)
                && (opcode.last() || Layer.ofIpProtocol(ip.nextHeader()) != Layer.DATA);
    }

    private boolean holdsArp() {
        Link.Arp arp = cursor.peek(Headers.ARP, ENCAPSULATION);
        return arp != null
                && arp.hardwareType() == ARP_OVER_INFINIBAND
                && Layer.ofEtherType(arp.protocolType()) == Layer.IPV4
                && 2 * (arp.lenHardware() + arp.lenProtocol()) == Headers.ARP_INFINIBAND.size();
    }
}
