package org.rdmascope.output.share;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.rdmascope.packet.decode.UltraEthernetPacket;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;

/** Tells RDMA traffic, and what bears on it, from the other traffic of the link. */
final class Relevance {
    /** TCP connections are remembered as one bit each, among this many. */
    private static final int BITS = 1 << 26;

    private static final Set<String> RDMA_PROTOCOLS = Set.of("infiniband", "iwarp_mpa", "iwarp_ddp_rdmap", "macc");

    private final FieldReader connection = FieldReader.of(Fields.RDMA_CONNECTION);
    private final FieldReader finding = FieldReader.of(Fields.RDMA_FINDING);
    private final FieldReader segmentLength = FieldReader.of(Fields.TCP_LEN);
    private final FieldReader ports = FieldReader.of(FieldNames.get("tcp.port"));
    private final FieldReader udpPort = FieldReader.of(FieldNames.get("udp.dstport"));
    private final FieldReader ipv4 = FieldReader.of(FieldNames.get("ip.addr"));
    private final FieldReader ipv6 = FieldReader.of(FieldNames.get("ipv6.addr"));
    private final Streams iwarp = new Streams();
    private final Streams withData = new Streams();

    /** In pages, so that a few connections take little memory. */
    private static final class Streams {
        private static final int PAGE = 1 << 14;

        private final Map<Integer, BitSet> pages = new HashMap<>();

        void set(int stream) {
            pages.computeIfAbsent(stream / PAGE, unused -> new BitSet(PAGE)).set(stream % PAGE);
        }

        boolean get(int stream) {
            BitSet page = pages.get(stream / PAGE);
            return page != null && page.get(stream % PAGE);
        }
    }

    /** Every frame comes here before any is judged: a TCP handshake does not show what it is for. */
    void learn(DissectedFrame packet) {
        int stream = streamOf(packet);
        if (stream >= 0) {
            Values length = segmentLength.read(packet);
            if (isRdma(packet)) {
                iwarp.set(stream);
            } else if (length.count() > 0 && length.number(0) > 0) {
                withData.set(stream);
            }
        }
    }

    boolean isRelevant(DissectedFrame packet) {
        if (isRdma(packet) || finding.read(packet).count() > 0 || explainsAbsence(packet)) {
            return true;
        }
        int stream = streamOf(packet);
        if (stream >= 0) {
            // One that never carried data may be an iWARP connection that failed.
            return iwarp.get(stream) || !withData.get(stream);
        }
        return isUndecided(packet.dissection());
    }

    private boolean isRdma(DissectedFrame packet) {
        Dissection dissection = packet.dissection();
        for (int item = 0; item < dissection.size(); item++) {
            if (dissection.isHeader(item)
                    && RDMA_PROTOCOLS.contains(dissection.header(item).protocol())) {
                return true;
            }
        }
        return connection.read(packet).count() > 0;
    }

    /** Why there is no RDMA shows in the search for a peer's MAC address, or in traffic to Ultra Ethernet's port. */
    private boolean explainsAbsence(DissectedFrame packet) {
        Dissection dissection = packet.dissection();
        for (int item = 0; item < dissection.size(); item++) {
            if (dissection.type(item) == Headers.ARP.id() || dissection.type(item) == Headers.NEIGHBOR_TARGET.id()) {
                return true;
            }
        }
        Values port = udpPort.read(packet);
        return port.count() > 0 && port.number(port.count() - 1) == UltraEthernetPacket.PORT;
    }

    /** A frame that breaks off before it shows what it carries, or an ICMP error whose quote does. */
    private static boolean isUndecided(Dissection dissection) {
        boolean icmp = false;
        boolean quotes = false;
        for (int item = 0; item < dissection.size(); item++) {
            int type = dissection.type(item);
            if (type == ~Fields._WS_SHORT.id() || type == ~Fields._WS_MALFORMED.id()) {
                return true;
            }
            icmp |= type == Headers.ICMP.id() || type == Headers.ICMPV6.id();
            quotes |= icmp && (type == Headers.IPV4.id() || type == Headers.IPV6.id());
        }
        return quotes;
    }

    /** The same number for both directions of the innermost TCP connection; -1 if there is none. */
    private int streamOf(DissectedFrame packet) {
        Values port = ports.read(packet);
        if (port.count() < 2) {
            return -1;
        }
        Values four = ipv4.read(packet);
        Values six = ipv6.read(packet);
        long both = 0;
        for (int end = 1; end <= 2; end++) {
            long host = six.count() >= 2
                    ? ByteBuffer.wrap(six.array(six.count() - end), six.offset(six.count() - end), 16)
                            .hashCode()
                    : four.count() >= 2 ? four.number(four.count() - end) : 0;
            both += new SplittableRandom(host << 16 | port.number(port.count() - end)).nextLong();
        }
        return Math.floorMod(both, BITS);
    }
}
