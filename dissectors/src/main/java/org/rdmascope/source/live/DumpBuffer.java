package org.rdmascope.source.live;

import java.io.IOException;
import java.io.RandomAccessFile;
import org.pcap4j.core.NotOpenException;
import org.pcap4j.core.PcapDumper;
import org.pcap4j.core.PcapHandle;
import org.pcap4j.core.PcapNativeException;
import org.pcap4j.core.Pcaps;
import org.pcap4j.packet.namednumber.DataLinkType;
import org.rdmascope.source.CaptureException;

/**
 * A nameless pcap file in memory, which libpcap appends to while another thread reads it. What has been read is freed.
 * Unlike a pipe it never makes libpcap wait, and unlike a file on disk it needs no room there.
 */
final class DumpBuffer implements AutoCloseable {
    /** libpcap cannot write while memory is freed, so that is done in small steps. */
    private static final int STEP = 1 << 18;

    private final int descriptor;
    private final RandomAccessFile file;
    private final PcapDumper dumper;
    private final long largest = Libc.largestFile();
    private volatile long read;
    private long freed;

    private DumpBuffer(int descriptor, RandomAccessFile file, PcapDumper dumper) {
        this.descriptor = descriptor;
        this.file = file;
        this.dumper = dumper;
    }

    /** The file's header says Ethernet, since it is written before the device is open. */
    static DumpBuffer create(PcapHandle.TimestampPrecision precision) throws CaptureException {
        int descriptor = -1;
        PcapDumper dumper = null;
        try (PcapHandle format = Pcaps.openDead(DataLinkType.EN10MB, DeviceSettings.DEFAULT.snapLength(), precision)) {
            descriptor = Libc.memoryFile();
            String path = "/proc/self/fd/" + descriptor;
            dumper = format.dumpOpen(path);
            dumper.flush();
            // A loop over no packets leaves nothing to load or link once the device is open.
            try (PcapHandle rehearsal = Pcaps.openOffline(path)) {
                rehearsal.loop(1, dumper);
            }
            return new DumpBuffer(descriptor, new RandomAccessFile(path, "r"), dumper);
        } catch (IOException | PcapNativeException | NotOpenException | InterruptedException e) {
            if (dumper != null) {
                dumper.close();
            }
            Libc.close(descriptor);
            throw new CaptureException("cannot make a buffer for the capture: " + e.getMessage());
        }
    }

    PcapDumper dumper() {
        return dumper;
    }

    /** Returns -1 if nothing more has been written so far. */
    synchronized int read(byte[] bytes, int offset, int length) throws IOException {
        int count = file.read(bytes, offset, length);
        read += Math.max(0, count);
        return count;
    }

    /** All that has ever been written. libpcap does not say when it cannot write, so that is checked here. */
    long size() throws IOException {
        long size = file.length();
        if (size >= largest) {
            throw new CaptureException("it has taken in as many bytes as 'ulimit -f' allows; lift that limit");
        }
        return size;
    }

    long unread() throws IOException {
        return size() - read;
    }

    /** Adds the last few packets, which libpcap holds back until they fill a page. */
    void flush() throws CaptureException {
        try {
            dumper.flush();
        } catch (PcapNativeException | NotOpenException e) {
            throw new CaptureException("there is no memory left for its packets");
        }
    }

    void freeWhatWasRead() {
        for (; read - freed >= STEP; freed += STEP) {
            Libc.punchHole(descriptor, freed, STEP);
        }
    }

    /** libpcap must have stopped writing. */
    @Override
    public synchronized void close() {
        dumper.close();
        Libc.close(descriptor);
        try {
            file.close();
        } catch (IOException e) {
            // It was only read.
        }
    }
}
