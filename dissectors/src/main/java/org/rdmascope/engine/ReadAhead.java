package org.rdmascope.engine;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;

/**
 * Reads, decompresses and decodes a stored capture on spare threads, a few batches ahead of the analysis. One thread reads
 * at a time, and any decodes, the analysis's own included when it would otherwise wait. Decoding keeps nothing from frame
 * to frame, so the results are those of one thread.
 */
final class ReadAhead implements AutoCloseable {
    /** More could not be kept busy by one reader. */
    private static final int MOST_HELPERS = 8;

    private static final int BATCHES_PER_THREAD = 3;

    private final FrameSource source;
    private final boolean recording;
    private final BatchDecoder ownDecoder;
    private final List<Thread> helpers = new ArrayList<>();

    // Only the thread whose turn it is to read uses these.
    private final Frame frame = new Frame();
    private final List<CustomBlock> blocks = new ArrayList<>();
    private @Nullable Long firstTime;
    private long lastTime;

    private final Deque<Batch> empty = new ArrayDeque<>();
    private final Deque<Batch> undecoded = new ArrayDeque<>();
    private final Deque<Batch> inOrder = new ArrayDeque<>();
    private boolean mayRead = true;
    private boolean closed;
    private @Nullable Throwable failure;

    ReadAhead(FrameSource source, Options options, @Nullable PacketListener listener) {
        this.source = source;
        recording = listener != null;
        ownDecoder = new BatchDecoder(options, listener);
        source.onCustomBlock(blocks::add);
        int threads = Math.min(source.spareThreads(), MOST_HELPERS);
        for (int i = 0; i < BATCHES_PER_THREAD * (threads + 1); i++) {
            empty.add(new Batch());
        }
        for (int i = 0; i < threads; i++) {
            BatchDecoder decoder = new BatchDecoder(options, listener);
            Thread helper = new Thread(() -> help(decoder), "rdmascope reader");
            helper.setDaemon(true);
            helpers.add(helper);
            helper.start();
        }
    }

    /** Hands over every frame and block in order. Then it throws what ended the reading early, if anything did. */
    void deliver(Consumer<Batch> frames, Consumer<CustomBlock> lastBlocks, BooleanSupplier cancelled)
            throws IOException {
        while (!cancelled.getAsBoolean()) {
            Batch batch = next();
            frames.accept(batch);
            if (batch.isLast) {
                blocks.forEach(lastBlocks);
                throwFailure();
                return;
            }
            synchronized (this) {
                empty.add(batch);
                // Waking a thread costs as much as twenty packets, so it is woken for several batches.
                if (empty.size() >= BATCHES_PER_THREAD) {
                    notifyAll();
                }
            }
        }
    }

    private Batch next() throws InterruptedIOException {
        while (true) {
            Batch toDecode;
            synchronized (this) {
                while (!isNextReady() && undecoded.isEmpty()) {
                    await();
                }
                if (isNextReady()) {
                    return inOrder.remove();
                }
                toDecode = undecoded.remove();
            }
            decode(toDecode, ownDecoder);
        }
    }

    private boolean isNextReady() {
        return !inOrder.isEmpty() && inOrder.element().isDecoded;
    }

    @SuppressWarnings("WaitNotInLoop") // Each caller loops.
    private synchronized void await() throws InterruptedIOException {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the reading was interrupted");
        }
    }

    private void help(BatchDecoder decoder) {
        try {
            for (Batch batch = nextJob(); batch != null; batch = nextJob()) {
                if (batch.isDecoded) {
                    read(batch);
                } else {
                    decode(batch, decoder);
                }
            }
        } catch (InterruptedIOException e) {
            // Nothing interrupts a helper but the end of the program.
        }
    }

    /** A spent batch to fill or else one to decode, since nothing but the reading has to be done in turn. */
    private synchronized @Nullable Batch nextJob() throws InterruptedIOException {
        while (!closed && undecoded.isEmpty() && (!mayRead || empty.isEmpty())) {
            await();
        }
        if (closed) {
            return null;
        }
        if (mayRead && !empty.isEmpty()) {
            mayRead = false;
            return empty.remove();
        }
        return undecoded.remove();
    }

    private void read(Batch batch) {
        batch.clear();
        try {
            while (batch.hasRoom() && !batch.isLast) {
                if (source.next(frame)) {
                    batch.add(frame, blocks, recording);
                } else {
                    batch.isLast = true;
                }
            }
        } catch (IOException | RuntimeException | Error e) {
            failure = e;
            batch.isLast = true;
        }
        noteTimes(batch);
        synchronized (this) {
            mayRead = !batch.isLast;
            batch.isDecoded = false;
            undecoded.add(batch);
            inOrder.add(batch);
            notifyAll();
        }
    }

    private void noteTimes(Batch batch) {
        if (batch.size == 0) {
            return;
        }
        if (firstTime == null) {
            lastTime = batch.slots[0].frame.time;
            firstTime = lastTime;
        }
        batch.firstTimeOfCapture = firstTime;
        batch.timeBefore = lastTime;
        lastTime = batch.slots[batch.size - 1].frame.time;
    }

    private void decode(Batch batch, BatchDecoder decoder) {
        decoder.decode(batch);
        synchronized (this) {
            batch.isDecoded = true;
            notifyAll();
        }
    }

    private void throwFailure() throws IOException {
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
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        try {
            for (Thread helper : helpers) {
                helper.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
