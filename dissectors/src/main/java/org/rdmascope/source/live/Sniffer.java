package org.rdmascope.source.live;

import java.io.IOException;
import org.pcap4j.core.BpfProgram;
import org.pcap4j.core.NotOpenException;
import org.pcap4j.core.PcapHandle;
import org.pcap4j.core.PcapNativeException;
import org.pcap4j.core.Pcaps;
import org.pcap4j.packet.namednumber.DataLinkType;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.LinkType;
import org.rdmascope.source.Origin;

/** Opens libpcap's RDMA sniffer. It has 128 buffers, and stamps a packet as it hands it over, so any delay loses packets. */
final class Sniffer {
    /** The sniffer cannot open the port. The message is libpcap's. */
    static final class Refused extends IOException {
        private static final long serialVersionUID = 1;

        Refused(String reason) {
            super(reason);
        }
    }

    private Sniffer() {}

    static LibpcapFeed open(RdmaPort port, DeviceSettings settings, Origin origin) throws IOException {
        rehearse(port, settings);
        return LibpcapFeed.open(
                String.valueOf(origin.interfaceName()), origin, DumpLoop.Kind.SNIFFER, () -> activate(port, settings));
    }

    /** Compiles the filter once before the port is open, since packets arrive from that moment on. */
    private static void rehearse(RdmaPort port, DeviceSettings settings) throws CaptureException {
        int linkType = port.isInfiniband() ? LinkType.INFINIBAND : LinkType.ETHERNET;
        try (PcapHandle dead = Pcaps.openDead(DataLinkType.getInstance(linkType), settings.snapLength())) {
            compile(dead, settings.filter()).free();
        } catch (PcapNativeException | NotOpenException e) {
            throw new CaptureException("libpcap cannot prepare a capture: " + e.getMessage());
        }
    }

    private static PcapHandle activate(RdmaPort port, DeviceSettings settings) throws IOException {
        try {
            PcapHandle handle = new PcapHandle.Builder(port.device() + ":" + port.number())
                    .snaplen(settings.snapLength())
                    .build();
            try {
                if (!settings.filter().isBlank()) {
                    BpfProgram filter = compile(handle, settings.filter());
                    handle.setFilter(filter);
                    filter.free();
                }
                return handle;
            } catch (CaptureException | PcapNativeException e) {
                handle.close();
                throw e;
            }
        } catch (PcapNativeException e) {
            throw new Refused(Libpcap.reason(e));
        } catch (NotOpenException e) {
            throw new IllegalStateException(e);
        }
    }

    private static BpfProgram compile(PcapHandle handle, String filter) throws CaptureException, NotOpenException {
        int linkType = handle.getDlt().value();
        try {
            BpfProgram asTyped = compileExactly(handle, filter);
            if (linkType != LinkType.ETHERNET) {
                return asTyped;
            }
            asTyped.free();
            return compileExactly(handle, CaptureFilters.alsoBehindVlanTags(filter));
        } catch (PcapNativeException e) {
            throw CaptureFilters.refusal(filter, linkType, Libpcap.reason(e));
        }
    }

    private static BpfProgram compileExactly(PcapHandle handle, String filter)
            throws PcapNativeException, NotOpenException {
        return handle.compileFilter(filter, BpfProgram.BpfCompileMode.OPTIMIZE, PcapHandle.PCAP_NETMASK_UNKNOWN);
    }
}
