package org.rdmascope.engine;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.decode.Mirror;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.PacketDecoder;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;

/**
 * Reads, decompresses and decodes a stored capture on a thread of its own, a few batches ahead of the analysis. Decoding
 * keeps nothing from frame to frame, so the results are those of one thread.
 */
final class ReadAhead implements AutoCloseable {
    private static final int BATCHES = 4;
    private static final int BATCH_FRAMES = 512;
    private static final int BATCH_BYTES = 1 << 18;

    /** A frame with what it decoded to, after the blocks that came before it. */
    static final class Slot {
        final Frame frame = new Frame();
        List<CustomBlock> blocks = List.of();

        /** Null if decoding failed. The engine then decodes the frame itself, and reports that. */
        Cursor.@Nullable State outcome;

        @Nullable
        Packet packet;

        @Nullable
        Mirror mirror;
    }

    static final class Batch {
        final Slot[] slots = Stream.generate(Slot::new).limit(BATCH_FRAMES).toArray(Slot[]::new);
        int size;
        boolean isLast;
        private byte[] bytes = new byte[2 * BATCH_BYTES];
    }

    private final BlockingQueue<Batch> empty = new ArrayBlockingQueue<>(BATCHES);
    private final BlockingQueue<Batch> full = new ArrayBlockingQueue<>(BATCHES);
    private final FrameSource source;
    private final PacketDecoder decoder;
    private final Dissection unrecorded = new Dissection(false);
    private final Frame frame = new Frame();
    private final List<CustomBlock> blocks = new ArrayList<>();
    private final Thread thread = new Thread(this::read, "rdmascope reader");
    private @Nullable Batch lent;
    private @Nullable Throwable failure;

    ReadAhead(FrameSource source, Options options) {
        this.source = source;
        decoder = new PacketDecoder(options.otherRocePorts(), options.checkCrcs());
        source.onCustomBlock(blocks::add);
        Stream.generate(Batch::new).limit(BATCHES).forEach(empty::add);
        thread.setDaemon(true);
        thread.start();
    }

    private void read() {
        try {
            for (boolean ended = false; !ended; ) {
                Batch batch = empty.take();
                try {
                    batch.isLast = !fill(batch);
                } catch (IOException | RuntimeException | Error e) {
                    failure = e;
                    batch.isLast = true;
                }
                ended = batch.isLast;
                full.add(batch);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns false at the end of the capture. */
    private boolean fill(Batch batch) throws IOException {
        batch.size = 0;
        for (int used = 0; batch.size < BATCH_FRAMES && used < BATCH_BYTES; used += frame.captured) {
            if (!source.next(frame)) {
                return false;
            }
            if (used + frame.captured > batch.bytes.length) {
                batch.bytes = new byte[BATCH_BYTES + frame.captured];
            }
            Slot slot = batch.slots[batch.size++];
            frame.copyInto(slot.frame, batch.bytes, used);
            slot.blocks = blocks.isEmpty() ? List.of() : List.copyOf(blocks);
            blocks.clear();
            decode(slot);
        }
        return true;
    }

    private void decode(Slot slot) {
        try {
            slot.packet = decoder.decode(slot.frame, unrecorded);
            slot.outcome = decoder.outcome();
            slot.mirror = decoder.mirror();
        } catch (RuntimeException e) {
            slot.outcome = null;
        }
    }

    /** It is valid until the next call. */
    Batch next() throws InterruptedIOException {
        if (lent != null) {
            empty.add(lent);
        }
        try {
            lent = full.take();
            return lent;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the reading was interrupted");
        }
    }

    /** After the last batch: hands over the blocks behind the last frame, and throws what ended the reading early. */
    void finish(Consumer<CustomBlock> listener) throws IOException {
        blocks.forEach(listener);
        if (failure instanceof IOException damage) {
            throw damage;
        }
        if (failure instanceof RuntimeException bug) {
            throw bug;
        }
        if (failure instanceof Error error) {
            throw error;
        }
    }

    /** The source is its owner's again afterwards. */
    @Override
    public void close() {
        thread.interrupt();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
