package org.rdmascope.packet.decode;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.source.Frame;
import org.rdmascope.wire.gen.Fields;

/** Decodes one frame with no memory of the others. Not thread-safe; it reuses its parsers. */
public final class PacketDecoder {
    /** Stacked tags and tunnels are followed this far. */
    private static final int MAX_LAYERS = 32;

    private final Cursor cursor = new Cursor();
    private final Route route = new Route();
    private final LinkDecoder link = new LinkDecoder(cursor, route, this::end);
    private final TunnelDecoder tunnels = new TunnelDecoder(cursor);
    private final SflowDecoder sflow = new SflowDecoder(cursor);
    private final IpoibDecoder ipoib = new IpoibDecoder(cursor);
    private final IcmpDecoder icmp = new IcmpDecoder(cursor, route, this::end);
    private final ShortDecoder common;
    private final InternetDecoder internet;
    private final InfinibandDecoder infiniband;
    private @Nullable Packet result;
    private Cursor.State outcome = Cursor.State.READING;

    /** RoCEv2 is always looked for on UDP port 4791, and also on {@code otherRocePorts}. */
    public PacketDecoder(Set<Integer> otherRocePorts, boolean checkCrcs) {
        RecentAddresses addresses = new RecentAddresses();
        common = new ShortDecoder(addresses, checkCrcs);
        internet = new InternetDecoder(cursor, route, otherRocePorts, addresses);
        infiniband = new InfinibandDecoder(cursor, route, checkCrcs);
    }

    /** Records the frame's headers, and returns what a tracker could use, if anything. */
    public @Nullable Packet decode(Frame frame, Dissection out) {
        tunnels.clear();
        outcome = Cursor.State.READING;
        Packet packet = out.isRecording() ? null : common.decode(frame);
        return packet != null ? packet : decodeAny(frame, out);
    }

    private @Nullable Packet decodeAny(Frame frame, Dissection out) {
        cursor.reset(
                new Payload(frame.bytes, frame.offset, frame.captured, frame.length, frame.number, frame.offset, null),
                out);
        sflow.close();
        Packet packet = packetAt(Layer.ofLinkType(frame.linkType), frame);
        outcome = cursor.state();
        if (sflow.isOpen()) {
            packet = samples(frame);
        }
        // What IPoIB carries is only shown: the trackers follow the InfiniBand packet around it.
        if (out.isRecording() && packet instanceof IbPacket carrier && ipoib.isCarriedBy(carrier)) {
            walk(Layer.IPOIB, frame);
        }
        out.markStateless();
        return packet;
    }

    private @Nullable Packet packetAt(Layer first, Frame frame) {
        route.clear();
        result = null;
        walk(first, frame);
        Packet packet = result;
        if (packet != null) {
            packet.frame = frame.number;
            packet.time = frame.time;
            packet.wireLength = frame.length - frame.pseudoHeader;
            route.applyTo(packet);
            if (frame.tap != null) {
                Borrowing.apply(frame.tap, packet);
            }
        }
        return packet;
    }

    /** The first packet of an sFlow datagram, with the others chained to it. */
    private @Nullable Packet samples(Frame frame) {
        Packet first = null;
        Packet last = null;
        for (Layer layer = sflow.nextSample(); layer != null; layer = sflow.nextSample()) {
            Packet sampled = packetAt(layer, frame);
            Packet sample = sampled == null ? null : sflow.meaningOf(sampled);
            if (sample != null) {
                if (last == null) {
                    first = sample;
                } else {
                    last.nextSample = sample;
                }
                last = sample.nextSample != null ? sample.nextSample : sample;
            }
        }
        return first;
    }

    /** The mirror session that delivered the last frame, if one did. */
    public @Nullable Mirror mirror() {
        return tunnels.mirror();
    }

    private void walk(Layer first, Frame frame) {
        Layer layer = first;
        for (int depth = 0; layer != Layer.END; depth++) {
            if (depth == MAX_LAYERS) {
                cursor.malformed("more than " + MAX_LAYERS + " nested headers");
                break;
            }
            layer = step(layer, frame);
        }
    }

    /** Whether the last frame was read whole, cut inside a header, or malformed. */
    public Cursor.State outcome() {
        return outcome;
    }

    private Layer step(Layer layer, Frame frame) {
        return switch (layer) {
            case ETHERNET -> link.ethernet();
            case VLAN -> link.vlan();
            case SERVICE_VLAN -> link.serviceVlan();
            case LOOPBACK -> link.loopback();
            case ARP -> link.arp();
            case IPOIB_HOST -> ipoib.hostHeader();
            case IPOIB -> ipoib.encapsulation();
            case GRE -> tunnels.gre(route.source);
            case VXLAN -> tunnels.vxlan();
            case SFLOW -> sflow.datagram();
            case ICMP -> icmp.version4();
            case ICMPV6 -> icmp.version6();
            case LINUX_COOKED -> link.linuxCooked();
            case LINUX_COOKED_V2 -> link.linuxCookedV2();
            case ERF -> link.erf(frame.pseudoHeader);
            case MAC_CONTROL -> end(link.macControl());
            case IP -> internet.eitherVersion();
            case IPV4 -> internet.ipv4();
            case IPV6 -> internet.ipv6();
            case UDP -> internet.udp();
            case TCP -> end(internet.tcp());
            case LRH -> end(infiniband.infiniband());
            case ROCEV1 -> end(infiniband.roceV1());
            case ROCEV2 -> end(infiniband.roceV2());
            case ULTRA_ETHERNET -> {
                result = new UltraEthernetPacket();
                yield Layer.DATA;
            }
            case DATA, END -> {
                cursor.field(Fields.DATA_DATA, cursor.remaining());
                yield Layer.END;
            }
        };
    }

    private Layer end(@Nullable Packet packet) {
        result = packet;
        return Layer.END;
    }
}
