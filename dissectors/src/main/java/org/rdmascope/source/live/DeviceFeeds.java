package org.rdmascope.source.live;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.Origin;

/** Opens a device by the means that its {@link Device#access} names. */
final class DeviceFeeds {
    static final String IBDUMP = "ibdump";

    private DeviceFeeds() {}

    static Feed open(Device device, DeviceSettings settings, Consumer<String> notices) throws IOException {
        RdmaPort port = device.port();
        if (device.access() == Device.Access.NONE) {
            throw new CaptureException("cannot capture on " + device.name() + ": " + device.warning());
        }
        if (port == null || device.access() == Device.Access.NETDEV) {
            return Libpcap.open(device.netdev(), settings, origin(device, "libpcap on " + device.netdev()));
        }
        if (device.access() == Device.Access.IBDUMP) {
            return ibdump(device, port, settings);
        }
        try {
            LibpcapFeed feed = Sniffer.open(port, settings, origin(device, "libpcap's RDMA sniffer"));
            notices.accept(device.name() + ": libpcap's RDMA sniffer has 128 buffers and does not count what a burst"
                    + " loses; its times are those of the hand-over to this host");
            if (!feed.hasPrecedence()) {
                notices.accept(
                        "without real-time priority the sniffer loses many more packets; run as root, or allow it"
                                + " with 'ulimit -r 1' or systemd's LimitRTPRIO=1");
            }
            return feed;
        } catch (Sniffer.Refused e) {
            String refusal = "libpcap's RDMA sniffer cannot open " + device.name() + " (" + e.getMessage() + ")";
            if (device.access() != Device.Access.SNIFFER_OR_IBDUMP) {
                throw new CaptureException(refusal + ": " + AdapterKind.of(port).afterRefusal());
            }
            if (!settings.filter().isBlank()) {
                throw new CaptureException(refusal + ", and ibdump takes no capture filter; leave the filter out");
            }
            notices.accept(refusal + ", so ibdump captures it");
            return ibdump(device, port, settings);
        }
    }

    private static Feed ibdump(Device device, RdmaPort port, DeviceSettings settings) throws IOException {
        if (!settings.filter().isBlank()) {
            throw new CaptureException(device.name()
                    + " is captured with ibdump, which takes no capture filter; use a display filter instead");
        }
        Origin origin = origin(device, IBDUMP);
        return new CommandFeed(
                List.of(IBDUMP, "-d", port.device(), "-i", Integer.toString(port.number()), "-w", "-"), frame -> {
                    frame.origin = origin;
                    frame.captured = Math.min(frame.captured, frame.pseudoHeader + settings.snapLength());
                });
    }

    private static Origin origin(Device device, String means) {
        return new Origin("", 0, device.name(), device.port() == null ? null : means, 0, List.of(), List.of());
    }
}
