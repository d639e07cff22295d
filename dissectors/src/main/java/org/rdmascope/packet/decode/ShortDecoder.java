package org.rdmascope.packet.decode;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Transport;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Views;

/** Decodes the frame that nearly every capture is made of: an uncut RC packet of RoCEv2 over IPv4 and Ethernet, with at most one VLAN tag. It records nothing, and gives up on anything unusual, which {@link PacketDecoder} then reads from the start. */
final class ShortDecoder {
    private static final int ETHERNET = Headers.ETHERNET.size();
    private static final int TAG = Headers.VLAN_TAG.size();
    private static final int IPV4 = Headers.IPV4.size();
    private static final int UDP = Headers.UDP.size();
    private static final int BTH = Headers.BTH.size();
    private static final int ICRC = Headers.ICRC.size();
    private static final int CONGESTION_EXPERIENCED = 3;

    private final RecentAddresses addresses;
    private final @Nullable InfinibandCrc crc;
    private final Views.Ethernet ethernet = new Views.Ethernet();
    private final Views.VlanTag tag = new Views.VlanTag();
    private final Views.Ipv4 ipv4 = new Views.Ipv4();
    private final Views.Udp udp = new Views.Udp();
    private final Views.Bth bth = new Views.Bth();
    private final Views.Reth reth = new Views.Reth();
    private final Views.Aeth aeth = new Views.Aeth();
    private final Views.Ieth ieth = new Views.Ieth();

    ShortDecoder(RecentAddresses addresses, boolean checkCrcs) {
        this.addresses = addresses;
        crc = checkCrcs ? new InfinibandCrc() : null;
    }

    /** Null if the frame is of any other shape. */
    @Nullable
    IbPacket decode(Frame frame) {
        if (frame.linkType != LinkType.ETHERNET
                || frame.captured != frame.length
                || frame.captured < ETHERNET + IPV4 + UDP + BTH + ICRC
                || frame.tap != null) {
            return null;
        }
        byte[] bytes = frame.bytes;
        ethernet.at(bytes, frame.offset);
        tag.at(bytes, frame.offset + ETHERNET);
        boolean isTagged = Layer.ofEtherType(ethernet.etherType()) == Layer.VLAN;
        int network = frame.offset + ETHERNET + (isTagged ? TAG : 0);
        int transport = network + IPV4 + UDP;
        ipv4.at(bytes, network);
        udp.at(bytes, network + IPV4);
        bth.at(bytes, transport);
        int end = network + ipv4.lenTotal();
        if (Layer.ofEtherType(isTagged ? tag.etherType() : ethernet.etherType()) != Layer.IPV4
                || !isPlainRoce()
                || end > frame.offset + frame.captured) {
            return null;
        }
        Opcode opcode = Opcode.of(bth.opcode());
        int payload = transport + BTH + opcode.extensionSize();
        int length = end - ICRC - (int) bth.lenPad() - payload;
        if (!opcode.isCommon() || length < 0 || (end - transport) % 4 != 0) {
            return null;
        }
        IbPacket packet = new IbPacket();
        packet.frame = frame.number;
        packet.time = frame.time;
        packet.wireLength = frame.length - frame.pseudoHeader;
        if (isTagged) {
            packet.vlan = (int) tag.vlanId();
            packet.vlanPriority = (int) tag.priority();
        }
        readRoute(packet);
        packet.read(Transport.ROCEV2, bth);
        readExtensions(packet, bytes, transport + BTH);
        packet.labelPrint = packet.fecn || ipv4.ecn() == CONGESTION_EXPERIENCED ? 0 : labelPrint(packet);
        packet.payload = new Payload(bytes, payload, length, length, frame.number, frame.offset, null);
        if (crc != null) {
            packet.icrc = crc.invariant(Transport.ROCEV2, bytes, network, transport, end - ICRC);
        }
        return packet.icrc == Checksum.BAD || Trimming.explains(packet, end - transport) ? null : packet;
    }

    private boolean isPlainRoce() {
        return ipv4.version() == 4
                && 4 * ipv4.lenHeader() == IPV4
                && !ipv4.moreFragments()
                && ipv4.fragmentOffset() == 0
                && Layer.ofIpProtocol(ipv4.protocol()) == Layer.UDP
                && udp.destinationPort() == InternetDecoder.ROCE_PORT
                && udp.lenDatagram() == ipv4.lenTotal() - IPV4;
    }

    private void readRoute(IbPacket packet) {
        packet.sourceMac = ethernet.source();
        packet.destinationMac = ethernet.destination();
        packet.source = addresses.ipv4(ipv4.source());
        packet.destination = addresses.ipv4(ipv4.destination());
        packet.trafficClass = (int) (ipv4.dscp() << 2 | ipv4.ecn());
        packet.identification = ipv4.identification();
        packet.hopLimit = ipv4.timeToLive();
        packet.sourcePort = udp.sourcePort();
    }

    private void readExtensions(IbPacket packet, byte[] bytes, int at) {
        if (packet.opcode.has(Opcode.RETH)) {
            reth.at(bytes, at);
            packet.read(reth);
        } else if (packet.opcode.has(Opcode.AETH)) {
            aeth.at(bytes, at);
            packet.read(aeth);
        } else if (packet.opcode.has(Opcode.IETH)) {
            ieth.at(bytes, at);
            packet.key = ieth.remoteKey();
        }
        packet.headersWhole = true;
    }

    /** In 64 bits, two are as good as never the same. */
    private static long labelPrint(IbPacket packet) {
        long print = Hashes.mix(
                packet.sourceMac << 16 | packet.sourcePort, packet.destinationMac << 16 | packet.partitionKey);
        long tag = (packet.vlan + 1L) << 4 | (packet.vlanPriority + 1);
        return Hashes.mix(print, tag << 16 | packet.trafficClass << 8 | packet.hopLimit) | 1;
    }
}
