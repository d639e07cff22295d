package org.rdmascope.browse;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.NumberLog;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.Scratch;
import org.rdmascope.store.StoreReader;

/** The frames that pass a display filter, kept on disk. One thread scans, and any number read meanwhile. */
public final class FrameSelection implements Closeable {
    private final PacketStore store;
    private final StoreReader reader;
    private final Filter filter;
    private final Extent within;
    private final NumberLog frames;
    private volatile long scanned;

    /** Frames outside {@code within} fail without being read. */
    public FrameSelection(PacketStore store, Filter filter, Extent within, Scratch scratch) throws IOException {
        this.store = store;
        this.filter = filter;
        this.within = within;
        reader = store.reader();
        frames = scratch.numbers();
    }

    /** Tests the frames that were stored since the last call. Interrupting the thread stops it. */
    public synchronized void scan() throws IOException {
        long count = store.count();
        for (long number = Math.max(scanned + 1, within.first()); number <= Math.min(count, within.last()); number++) {
            Interrupts.check();
            DissectedFrame packet = reader.read(number);
            if (filter.test(packet)) {
                packet.setDisplayedTime(packet.frame().time);
                frames.add(number);
            }
            scanned = number;
        }
        scanned = count;
    }

    public long scanned() {
        return scanned;
    }

    /** Whether a frame that was tested can get another answer once later frames have been analysed. */
    public boolean needsHindsight() {
        return AnalysisLevel.of(filter.fields()).includes(AnalysisLevel.TRACKING);
    }

    public long size() {
        return frames.size();
    }

    public long frame(long position) throws IOException {
        return frames.get(position);
    }

    /** Up to {@code count} frames from a position on. */
    long[] frames(long position, int count) throws IOException {
        ByteBuffer page = ByteBuffer.allocate(count * Long.BYTES);
        frames.read(position, page);
        long[] found = new long[page.remaining() / Long.BYTES];
        page.asLongBuffer().get(found);
        return found;
    }

    /** The position of this frame or else of the next one that passes; the size if there is none. */
    public long ceiling(long frame) throws IOException {
        return frames.ceiling(frame);
    }

    @Override
    public void close() throws IOException {
        frames.close();
    }
}
