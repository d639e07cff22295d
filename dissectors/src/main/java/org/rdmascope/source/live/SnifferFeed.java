package org.rdmascope.source.live;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.pcap4j.core.BpfProgram;
import org.pcap4j.core.NotOpenException;
import org.pcap4j.core.PcapHandle;
import org.pcap4j.core.PcapNativeException;
import org.pcap4j.core.Pcaps;
import org.pcap4j.packet.namednumber.DataLinkType;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.LinkType;
import org.rdmascope.source.Origin;

/**
 * Packets from libpcap's RDMA sniffer. It has 128 buffers, and stamps a packet as it hands it over, so any delay loses
 * packets and falsifies times. One thread therefore opens the port and from then on only copies, into {@link DumpFiles}.
 */
final class SnifferFeed implements Feed {
    /** The sniffer cannot open the port. The message is libpcap's. */
    static final class Refused extends IOException {
        private static final long serialVersionUID = 1;

        Refused(String reason) {
            super(reason);
        }
    }

    private static final long POLL_NANOS = 20_000_000;

    private final String name;
    private final DumpFiles files;
    private final PcapHandle handle;
    private final StreamFeed stream;
    private final CompletableFuture<String> failure;
    private volatile boolean started;

    private SnifferFeed(Origin origin, DumpFiles files, PcapHandle handle, CompletableFuture<String> failure) {
        this.name = String.valueOf(origin.interfaceName());
        this.files = files;
        this.handle = handle;
        this.failure = failure;
        int linkType = handle.getDlt().value();
        stream = new StreamFeed(name, () -> files, frame -> {
            frame.origin = origin;
            frame.linkType = linkType;
        });
    }

    static SnifferFeed open(RdmaPort port, DeviceSettings settings, Origin origin) throws IOException {
        DumpFiles files = prepare(port, settings);
        CompletableFuture<PcapHandle> opened = new CompletableFuture<>();
        CompletableFuture<String> failure = new CompletableFuture<>();
        Daemons.start("rdmascope-sniffer", () -> sniff(port, settings, files, opened, failure));
        // Polled, since a thread that the sniffer woke would take its processor just as the first packets arrive.
        while (!opened.isDone()) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        try {
            return new SnifferFeed(origin, files, opened.join(), failure);
        } catch (CompletionException e) {
            files.close();
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw e;
        }
    }

    /** Does all that can be done before the port is open, since packets arrive from that moment on. */
    private static DumpFiles prepare(RdmaPort port, DeviceSettings settings) throws IOException {
        int linkType = port.isInfiniband() ? LinkType.INFINIBAND : LinkType.ETHERNET;
        try {
            PcapHandle format = Pcaps.openDead(DataLinkType.getInstance(linkType), settings.snapLength());
            try {
                compile(format, settings.filter()).free();
            } catch (CaptureException e) {
                format.close();
                throw e;
            }
            return new DumpFiles(format);
        } catch (PcapNativeException | NotOpenException e) {
            throw new CaptureException("libpcap cannot prepare a capture: " + e.getMessage());
        }
    }

    private static void sniff(
            RdmaPort port,
            DeviceSettings settings,
            DumpFiles files,
            CompletableFuture<PcapHandle> opened,
            CompletableFuture<String> failure) {
        PcapHandle.Builder builder =
                new PcapHandle.Builder(port.device() + ":" + port.number()).snaplen(settings.snapLength());
        try (PcapHandle handle = builder.build()) {
            if (!settings.filter().isBlank()) {
                BpfProgram filter = compile(handle, settings.filter());
                handle.setFilter(filter);
                filter.free();
            }
            opened.complete(handle);
            files.fill(handle);
        } catch (PcapNativeException e) {
            opened.completeExceptionally(new Refused(Libpcap.reason(e)));
            failure.complete(Libpcap.reason(e));
        } catch (CaptureException | NotOpenException | RuntimeException e) {
            opened.completeExceptionally(e);
            failure.complete(e.toString());
        } finally {
            files.end();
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

    @Override
    public void run(Outlet outlet) throws IOException {
        started = true;
        try (files) {
            stream.run(outlet);
        } finally {
            stop();
        }
        String reason = failure.getNow(null);
        if (reason != null) {
            throw new CaptureException("the capture on " + name + " ended: "
                    + (reason.isBlank()
                            ? "the adapter no longer answers, as after a reset, a removal or the unloading of its"
                                    + " driver; see dmesg"
                            : reason));
        }
    }

    @Override
    public void stop() {
        stream.stop();
        files.end();
        try {
            handle.breakLoop();
        } catch (NotOpenException e) {
            // The loop has ended already.
        }
    }

    @Override
    public void abandon() {
        stop();
        if (!started) {
            files.close();
        }
    }

    @Override
    public long quietUntil() {
        return files.quietUntil();
    }
}
