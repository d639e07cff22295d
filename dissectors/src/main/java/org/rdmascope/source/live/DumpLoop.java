package org.rdmascope.source.live;

import com.sun.jna.Pointer;
import java.io.IOException;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.pcap4j.core.NotOpenException;
import org.pcap4j.core.PcapDumper;
import org.pcap4j.core.PcapHandle;
import org.pcap4j.core.PcapNativeException;

/**
 * The thread that opens a device and then stays inside libpcap, which copies the packets into a {@link DumpBuffer}. It
 * runs no Java code meanwhile, so neither the interpreter nor the garbage collector can delay it.
 */
final class DumpLoop {
    interface Opener {
        PcapHandle open() throws IOException;
    }

    /** How a kind of device is read. */
    enum Kind {
        /** The kernel stamps the packets, buffers them, and counts those that it has no room for. */
        NETDEV(PcapHandle.TimestampPrecision.NANO),
        /** libpcap stamps a packet as it takes it, and nobody counts one that it did not take. */
        SNIFFER(PcapHandle.TimestampPrecision.MICRO);

        final PcapHandle.TimestampPrecision precision;

        Kind(PcapHandle.TimestampPrecision precision) {
            this.precision = precision;
        }
    }

    private record Running(Pointer id, Precedence precedence) {}

    private static final int ENDLESS = -1;
    private static final long NAP = TimeUnit.MILLISECONDS.toNanos(10);

    private final Kind kind;
    private final PcapDumper dumper;
    private final CompletableFuture<PcapHandle> opened = new CompletableFuture<>();
    private @Nullable Running thread;
    private long drops;
    private volatile @Nullable String failure;
    private volatile boolean paused;
    private volatile boolean ended;

    private DumpLoop(Kind kind, PcapDumper dumper) {
        this.kind = kind;
        this.dumper = dumper;
    }

    static DumpLoop start(Kind kind, Opener opener, PcapDumper dumper) throws IOException {
        DumpLoop loop = new DumpLoop(kind, dumper);
        Daemons.start("rdmascope-libpcap", () -> loop.run(opener));
        // Polled, since a thread that the loop woke would take its processor just as the first packets arrive.
        while (!loop.opened.isDone()) {
            LockSupport.parkNanos(NAP);
        }
        try {
            loop.handle();
            return loop;
        } catch (CompletionException e) {
            throw e.getCause() instanceof IOException cause ? cause : LiveCapture.bug(e);
        }
    }

    private PcapHandle handle() {
        return opened.join();
    }

    private void run(Opener opener) {
        try {
            setThread(new Running(Libc.currentThread(), Precedence.claim()));
            PcapHandle handle = opener.open();
            opened.complete(handle);
            while (!ended) {
                turn(handle);
            }
        } catch (IOException | NotOpenException | RuntimeException | Error e) {
            opened.completeExceptionally(e);
            fail(e.toString());
        } finally {
            setThread(null);
        }
    }

    private synchronized void setThread(@Nullable Running current) {
        thread = current;
    }

    synchronized boolean hasPrecedence() {
        return thread != null && thread.precedence().isGranted();
    }

    synchronized void reviewPrecedence() {
        if (thread != null) {
            thread.precedence().review();
        }
    }

    private void turn(PcapHandle handle) throws NotOpenException {
        try {
            if (!paused) {
                copy(handle, dumper);
            } else if (kind == Kind.SNIFFER) {
                discard(handle);
            } else {
                LockSupport.parkNanos(NAP);
            }
        } catch (PcapNativeException e) {
            // When a device goes away, its last packets are in a block that the kernel hands over only on its timer.
            fail(Libpcap.reason(e));
            LockSupport.parkNanos(NAP);
        }
    }

    private static void copy(PcapHandle handle, PcapDumper target) throws PcapNativeException, NotOpenException {
        try {
            handle.loop(ENDLESS, target);
        } catch (InterruptedException e) {
            // That is how pcap4j reports a broken loop.
        }
    }

    /** Takes the sniffer's packets only to count them. */
    private void discard(PcapHandle handle) throws PcapNativeException, NotOpenException {
        try (PcapDumper nowhere = handle.dumpOpen("/dev/null")) {
            long before = handle.getStats().getNumPacketsReceived();
            while (paused && !ended) {
                copy(handle, nowhere);
                long after = handle.getStats().getNumPacketsReceived();
                addDrops(after - before);
                before = after;
            }
        }
    }

    /** libpcap's counters have 32 bits, and wrap. */
    private synchronized void addDrops(long difference) {
        drops += Integer.toUnsignedLong((int) difference);
    }

    /** Empty for a sniffer that has not had to discard any, since it cannot say that it lost none. */
    synchronized OptionalLong drops() {
        if (kind == Kind.SNIFFER) {
            return drops == 0 ? OptionalLong.empty() : OptionalLong.of(drops);
        }
        try {
            addDrops(handle().getStats().getNumPacketsDropped() - drops);
        } catch (PcapNativeException | NotOpenException e) {
            // The last count stands.
        }
        return OptionalLong.of(drops);
    }

    int linkType() {
        return Libpcap.linkType(handle());
    }

    void fail(String reason) {
        if (failure == null) {
            failure = reason;
        }
    }

    /** Why the device can no longer be read, if it cannot. libpcap may leave the words empty. */
    @Nullable
    String failure() {
        return failure;
    }

    /** While paused, it adds nothing to the buffer. Call this again and again, since one interruption may be missed. */
    void setPaused(boolean pause) {
        boolean wasPaused = paused;
        paused = pause;
        if (pause || wasPaused) {
            interrupt();
        }
    }

    /** Returns whether the thread still runs. Only a signal wakes a sniffer on an idle link, or a libpcap before 1.10. */
    private synchronized boolean interrupt() {
        if (thread == null) {
            return false;
        }
        try {
            handle().breakLoop();
        } catch (NotOpenException e) {
            throw new IllegalStateException(e); // It is closed only after the thread has ended.
        }
        Libc.interrupt(thread.id());
        return true;
    }

    /** Ends the thread and closes the device. */
    void close() {
        ended = true;
        while (interrupt()) {
            LockSupport.parkNanos(NAP);
        }
        handle().close();
    }
}
