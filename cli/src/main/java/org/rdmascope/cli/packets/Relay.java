package org.rdmascope.cli.packets;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;
import org.rdmascope.engine.PacketListener;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;

/** Hands frames to a listener on a second thread, in order and in batches. Closing it waits for the last of them. */
final class Relay implements PacketListener, AutoCloseable {
    private static final int BATCHES = 4;
    private static final int FRAMES = 1024;
    private static final int BYTES = 1 << 18;

    private static final class Batch {
        final Frame[] frames = new Frame[FRAMES];
        final Dissection[] dissections = new Dissection[FRAMES];

        @Nullable
        CustomBlock ahead;

        byte[] bytes = new byte[BYTES];
        int used;
        int count;
        boolean last;
    }

    private final PacketListener listener;
    private final BlockingQueue<Batch> filled = new ArrayBlockingQueue<>(BATCHES);
    private final BlockingQueue<Batch> emptied = new ArrayBlockingQueue<>(BATCHES);
    private final Thread thread = new Thread("printer") {
        @Override
        public void run() {
            for (boolean last = false; !last; ) {
                Batch batch = take(filled);
                last = batch.last;
                deliver(batch);
                emptied.add(batch);
            }
        }
    };

    private Batch filling = new Batch();
    private int batches = 1;
    private volatile @Nullable Throwable failure;
    private boolean failureThrown;

    Relay(PacketListener listener) {
        this.listener = listener;
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void packet(Frame frame, Dissection dissection) {
        if (filling.count == FRAMES || (filling.count > 0 && frame.captured > filling.bytes.length - filling.used)) {
            handOver();
        }
        Batch batch = filling;
        int slot = batch.count++;
        if (batch.frames[slot] == null) {
            batch.frames[slot] = new Frame();
            batch.dissections[slot] = new Dissection(true);
        }
        if (frame.captured > batch.bytes.length) {
            batch.bytes = new byte[frame.captured];
        }
        frame.copyInto(batch.frames[slot], batch.bytes, batch.used);
        batch.used += frame.captured;
        batch.dissections[slot].copyFrom(dissection);
    }

    @Override
    public void block(CustomBlock block) {
        handOver();
        filling.ahead = block;
    }

    private void handOver() {
        filled.add(filling);
        filling = batches < BATCHES ? newBatch() : take(emptied);
        throwFailure();
    }

    private Batch newBatch() {
        batches++;
        return new Batch();
    }

    /** After a failure the batches only go round, so that the first thread never waits for ever. */
    private void deliver(Batch batch) {
        try {
            if (batch.ahead != null && failure == null) {
                listener.block(batch.ahead);
            }
            for (int i = 0, count = failure == null ? batch.count : 0; i < count; i++) {
                listener.packet(batch.frames[i], batch.dissections[i]);
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        batch.ahead = null;
        batch.count = 0;
        batch.used = 0;
    }

    private void throwFailure() {
        Throwable cause = failure;
        if (cause != null && !failureThrown) {
            failureThrown = true;
            if (cause instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) cause;
        }
    }

    private static Batch take(BlockingQueue<Batch> queue) {
        try {
            return queue.take();
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    private static UncheckedIOException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new UncheckedIOException(new IOException("interrupted", cause));
    }

    @Override
    public void close() {
        filling.last = true;
        filled.add(filling);
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
        throwFailure();
    }
}
