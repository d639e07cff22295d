package org.rdmascope.source.live;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.pcap4j.core.NotOpenException;
import org.pcap4j.core.PcapDumper;
import org.pcap4j.core.PcapHandle;
import org.pcap4j.core.PcapNativeException;
import org.pcap4j.core.Pcaps;
import org.rdmascope.source.TemporaryFolder;

/**
 * A queue of nameless temporary files that libpcap fills on one thread, and that another reads as one pcap stream. No
 * Java code runs for a packet on the filling thread, so neither the compiler nor the garbage collector can delay it.
 */
final class DumpFiles extends BlockInput {
    private static final int PACKETS_A_FILE = 16_384;
    private static final int FILES = 8;
    private static final int POLL_MILLIS = 10;

    /** A packet is in its file this long after it was stamped, unless the filling thread has lost the processor. */
    private static final long DELIVERY = TimeUnit.MILLISECONDS.toNanos(200);

    private static final class Part {
        final PcapDumper dumper;
        final InputStream bytes;
        volatile boolean isFull;

        Part(PcapDumper dumper, InputStream bytes) {
            this.dumper = dumper;
            this.bytes = bytes;
        }
    }

    private final PcapHandle format;
    private final Deque<Part> unread = new ArrayDeque<>();
    private final Deque<Part> unfilled = new ArrayDeque<>();
    private boolean isFilling;
    private boolean closed;
    private volatile boolean ended;
    private volatile long quietUntil = Intake.NEVER;

    /** @param format a handle with no device, which gives the files their header; it is closed with them */
    DumpFiles(PcapHandle format) throws WriteFailure {
        this.format = format;
        try {
            while (unread.size() < FILES) {
                addPart();
            }
        } catch (WriteFailure e) {
            close();
            throw e;
        }
    }

    /** Only the first file's header is read. */
    private void addPart() throws WriteFailure {
        try {
            Path path = Files.createTempFile(TemporaryFolder.path(), "rdmascope-", ".spool");
            try {
                Part part = new Part(format.dumpOpen(path.toString()), new FileInputStream(path.toFile()));
                part.dumper.flush();
                if (unread.isEmpty()) {
                    rehearse(path, part.dumper);
                } else {
                    part.bytes.skipNBytes(Files.size(path));
                }
                synchronized (this) {
                    unread.add(part);
                    unfilled.add(part);
                    notifyAll();
                }
            } finally {
                Files.delete(path);
            }
        } catch (PcapNativeException | NotOpenException e) {
            throw Segment.failure(new IOException(e.getMessage(), e));
        } catch (IOException e) {
            throw Segment.failure(e);
        }
    }

    /** Runs the loop over a file with no packets, so that nothing is left to load or link once the device is open. */
    private static void rehearse(Path empty, PcapDumper dumper) throws PcapNativeException, NotOpenException {
        try (PcapHandle handle = Pcaps.openOffline(empty.toString())) {
            handle.loop(1, dumper);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e); // Nothing breaks this loop.
        }
    }

    /** Fills the files until the handle's loop is broken or fails, or they are closed. It waits while all are full. */
    void fill(PcapHandle handle) throws PcapNativeException, NotOpenException {
        try {
            for (Part part = nextUnfilled(); part != null; part = nextUnfilled()) {
                handle.loop(PACKETS_A_FILE, part.dumper);
                part.isFull = true;
            }
        } catch (InterruptedException e) {
            // That is how pcap4j reports a broken loop.
        } finally {
            synchronized (this) {
                isFilling = false;
                releaseIfUnused();
            }
        }
    }

    private synchronized @Nullable Part nextUnfilled() throws InterruptedException {
        while (unfilled.isEmpty() && !closed) {
            wait();
        }
        isFilling = !closed;
        return closed ? null : unfilled.remove();
    }

    /** Lets the stream end after the packets that the files hold. */
    void end() {
        ended = true;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        while (true) {
            Part part = unread.element();
            boolean wasEnded = ended;
            boolean wasFull = part.isFull;
            long now = Intake.wallClock();
            int count = part.bytes.read(bytes, offset, length);
            if (count < 0) {
                flush(part);
                count = part.bytes.read(bytes, offset, length);
            }
            if (count >= 0 || (wasEnded && !wasFull)) {
                return count;
            }
            if (wasFull) {
                release(unread.remove());
                addPart();
            } else {
                quietUntil = now - DELIVERY;
                nap();
            }
        }
    }

    private static void flush(Part part) throws WriteFailure {
        try {
            part.dumper.flush();
        } catch (PcapNativeException | NotOpenException e) {
            throw Segment.failure(new IOException("libpcap could not write to it", e));
        }
    }

    private static void nap() throws InterruptedIOException {
        try {
            Thread.sleep(POLL_MILLIS);
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }

    /** Every packet stamped before this time has been read. */
    long quietUntil() {
        return quietUntil;
    }

    /** Nothing wakes a sniffer on an idle link, so the files may have to stay open until its next packet. */
    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
        releaseIfUnused();
    }

    private void releaseIfUnused() {
        if (closed && !isFilling) {
            unread.forEach(DumpFiles::release);
            unread.clear();
            format.close();
        }
    }

    private static void release(Part part) {
        part.dumper.close();
        try {
            part.bytes.close();
        } catch (IOException e) {
            // It was only read.
        }
    }
}
