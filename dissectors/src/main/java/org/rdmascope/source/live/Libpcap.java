package org.rdmascope.source.live;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.pcap4j.core.BpfProgram;
import org.pcap4j.core.NotOpenException;
import org.pcap4j.core.PcapHandle;
import org.pcap4j.core.PcapNativeException;
import org.pcap4j.core.PcapNetworkInterface;
import org.pcap4j.core.Pcaps;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.LinkType;
import org.rdmascope.source.Origin;

/** Lists and opens devices through libpcap, and puts its failures into words. */
final class Libpcap {
    /** How long the kernel may keep a packet before handing it over. */
    static final int TIMEOUT_MILLIS = 50;

    /** The number that Linux's libpcap gives to raw IP differs from the one in files. */
    private static final int NATIVE_RAW_IP = 12;

    private static final int NOT_UP = -9;
    private static final Set<Integer> NO_PERMISSION = Set.of(-8, -11);

    private Libpcap() {}

    static List<String> names() throws CaptureException {
        try {
            return Pcaps.findAllDevs().stream()
                    .map(PcapNetworkInterface::getName)
                    .toList();
        } catch (PcapNativeException e) {
            throw new CaptureException("libpcap cannot list the devices: " + e.getMessage());
        } catch (LinkageError e) {
            throw notLoaded(e);
        }
    }

    private static CaptureException notLoaded(LinkageError cause) {
        String detail = String.valueOf(cause.getMessage());
        return new CaptureException(
                detail.contains("jnidispatch") || detail.contains(".tmp")
                        ? "the bridge to libpcap cannot be unpacked; name a folder that allows programs with"
                                + " JAVA_OPTS=-Djna.tmpdir=FOLDER"
                        : "libpcap is not installed; install libpcap0.8 (Debian, Ubuntu) or libpcap (Red Hat, SUSE)");
    }

    static Feed open(String device, DeviceSettings settings, Origin origin) throws IOException {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new CaptureException("capturing on a device needs Linux; here, read from tcpdump: 'sudo tcpdump -i "
                    + device + " -U -w - | rdmascope gui -'");
        }
        try {
            return LibpcapFeed.open(device, origin, DumpLoop.Kind.NETDEV, () -> activate(device, settings));
        } catch (LinkageError e) {
            throw notLoaded(e);
        }
    }

    static int linkType(PcapHandle handle) {
        int type = handle.getDlt().value();
        return type == NATIVE_RAW_IP ? LinkType.RAW_IP : type;
    }

    private static PcapHandle activate(String device, DeviceSettings settings) throws CaptureException {
        try {
            PcapHandle handle = new PcapHandle.Builder(device)
                    .snaplen(settings.snapLength())
                    .bufferSize(settings.bufferBytes())
                    .promiscuousMode(
                            settings.promiscuous()
                                    ? PcapNetworkInterface.PromiscuousMode.PROMISCUOUS
                                    : PcapNetworkInterface.PromiscuousMode.NONPROMISCUOUS)
                    .timeoutMillis(TIMEOUT_MILLIS)
                    .timestampPrecision(PcapHandle.TimestampPrecision.NANO)
                    .build();
            try {
                setFilter(handle, settings.filter());
                return handle;
            } catch (CaptureException e) {
                handle.close();
                throw e;
            }
        } catch (PcapNativeException e) {
            throw refused(device, e);
        } catch (NotOpenException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void setFilter(PcapHandle handle, String filter) throws CaptureException, NotOpenException {
        try {
            if (!filter.isBlank()) {
                handle.setFilter(filter, BpfProgram.BpfCompileMode.OPTIMIZE);
            }
        } catch (PcapNativeException e) {
            throw CaptureFilters.refusal(filter, handle.getDlt().value(), reason(e));
        }
    }

    private static CaptureException refused(String device, PcapNativeException cause) {
        int code = Objects.requireNonNullElse(cause.getReturnCode(), 0);
        if (NO_PERMISSION.contains(code)) {
            return new CaptureException("no permission to capture on " + device + ", which takes CAP_NET_RAW."
                    + " Leave that to a small program, and run rdmascope as yourself: 'sudo tcpdump -i " + device
                    + " -U -w - | rdmascope gui -', or, as a member of the group wireshark, 'dumpcap -i " + device
                    + " -w - | rdmascope gui -'. Every command reads - in this way");
        }
        if (code == NOT_UP) {
            return new CaptureException(device + " is down; 'ip link set " + device + " up' brings it up");
        }
        return new CaptureException("cannot capture on " + device + ": " + reason(cause));
    }

    /** libpcap's own words, without those that pcap4j puts before them. */
    static String reason(PcapNativeException failure) {
        return String.valueOf(failure.getMessage()).replaceFirst("^Error occurred[^:]*: ?", "");
    }
}
