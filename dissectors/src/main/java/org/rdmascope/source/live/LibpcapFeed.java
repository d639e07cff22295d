package org.rdmascope.source.live;

import java.io.IOException;
import java.sql.Timestamp;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.pcap4j.core.NotOpenException;
import org.pcap4j.core.PcapHandle;
import org.pcap4j.core.PcapNativeException;
import org.pcap4j.core.RawPacketListener;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.source.Origin;

/** Packets from libpcap on a network interface. */
final class LibpcapFeed implements Feed, RawPacketListener {
    private static final int BATCH = 4096;
    private static final int NAP_MILLIS = 10;

    /** A packet has reached us by then: the kernel's timer may take two periods. */
    private static final long DELIVERY = TimeUnit.MILLISECONDS.toNanos(4L * Libpcap.TIMEOUT_MILLIS);

    private static final long COUNT_DROPS_EVERY = TimeUnit.MILLISECONDS.toNanos(50);

    /** The number that Linux's libpcap gives to raw IP differs from the one in files. */
    private static final int NATIVE_RAW_IP = 12;

    private final String device;
    private final PcapHandle handle;
    private final Frame frame = new Frame();
    private @Nullable Outlet outlet;
    private @Nullable IOException failure;
    private boolean wanted = true;
    private long drops;
    private volatile long stopTime = Long.MAX_VALUE;
    private volatile long quietUntil = Intake.NEVER;
    private volatile boolean started;

    LibpcapFeed(String device, PcapHandle handle, Origin origin) {
        this.device = device;
        this.handle = handle;
        frame.origin = origin;
        int type = handle.getDlt().value();
        frame.linkType = type == NATIVE_RAW_IP ? LinkType.RAW_IP : type;
    }

    @Override
    public void run(Outlet target) throws IOException {
        outlet = target;
        started = true;
        try (handle) {
            try {
                read(target);
            } catch (PcapNativeException e) {
                readRemainder();
                throw e;
            } finally {
                countDrops(target);
            }
        } catch (PcapNativeException e) {
            throw new CaptureException("the capture on " + device + " ended: " + Libpcap.reason(e));
        } catch (InterruptedException | NotOpenException e) {
            throw new IllegalStateException(e); // Nothing breaks the loop or closes the handle.
        }
        if (failure != null) {
            throw failure;
        }
    }

    private void read(Outlet target) throws PcapNativeException, InterruptedException, NotOpenException {
        long counted = 0;
        while (wanted) {
            long now = Intake.wallClock();
            if (now - counted >= COUNT_DROPS_EVERY) {
                counted = now;
                countDrops(target);
            }
            if (handle.dispatch(BATCH, this) == 0) {
                quietUntil = now - DELIVERY;
                wanted &= now - DELIVERY < stopTime;
                Thread.sleep(NAP_MILLIS);
            }
        }
    }

    /** When a device goes away, its last packets are still in a block that the kernel hands over only on its timer. */
    private void readRemainder() throws InterruptedException, NotOpenException {
        TimeUnit.NANOSECONDS.sleep(DELIVERY);
        try {
            while (wanted && handle.dispatch(BATCH, this) > 0) {
                // Each call passes its packets on.
            }
        } catch (PcapNativeException e) {
            // The same failure again, now that nothing is left.
        }
    }

    /** Called from native code, which no exception may cross. */
    @Override
    public void gotPacket(byte[] bytes) {
        if (!wanted) {
            return;
        }
        Timestamp time = handle.getTimestamp();
        frame.time = TimeUnit.SECONDS.toNanos(Math.floorDiv(time.getTime(), 1000)) + time.getNanos();
        frame.bytes = bytes;
        frame.captured = bytes.length;
        frame.length = handle.getOriginalLength();
        try {
            wanted = frame.time <= stopTime && Objects.requireNonNull(outlet).accept(frame);
        } catch (IOException e) {
            failure = e;
            wanted = false;
        }
    }

    private void countDrops(Outlet target) throws NotOpenException {
        try {
            // libpcap's counter has 32 bits, and wraps.
            drops += Integer.toUnsignedLong((int) (handle.getStats().getNumPacketsDropped() - drops));
            target.setDrops(drops);
        } catch (PcapNativeException e) {
            // The last count stands.
        }
    }

    @Override
    public void stop() {
        stopTime = Math.min(stopTime, Intake.wallClock());
    }

    @Override
    public void abandon() {
        if (!started) {
            handle.close();
        }
    }

    @Override
    public long quietUntil() {
        return quietUntil;
    }
}
