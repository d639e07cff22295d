package org.rdmascope.source.live;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.TemporaryFolder;
import org.rdmascope.source.file.FileErrors;

/** A pipe on disk between the capturing thread and the engine's. What has been read is deleted. While the
 * disk is full it is a much shorter pipe in memory. */
final class Spool {
    private static final int SEGMENT_BYTES = 8 << 20;

    /** Several segments, since the reader frees one only when it needs the next. */
    private static final int MOST_IN_MEMORY = 32 << 20;

    /**
     * What the reader may have.
     *
     * @param quietUntil no packet but these was captured before this time
     */
    record Supply(long packets, long quietUntil, boolean ended) {}

    private final Deque<Segment> segments = new ArrayDeque<>();
    private final Consumer<String> notices;
    private Supply supply = new Supply(0, Intake.NEVER, false);
    private long unread;
    private boolean hasTold;
    private boolean closed;

    Spool(Consumer<String> notices) throws WriteFailure {
        this.notices = notices;
        Path folder = TemporaryFolder.path();
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new WriteFailure(
                    "cannot write a spool file in " + folder + "; set TMPDIR to a folder that you may write in",
                    new AccessDeniedException(folder.toString()));
        }
        segments.add(new Segment(this::tell));
    }

    private synchronized void tell(IOException refusal) {
        if (!hasTold) {
            hasTold = true;
            notices.accept("cannot write a spool file in " + TemporaryFolder.path() + ": " + FileErrors.reason(refusal)
                    + "; the capture goes on, and while that lasts the analysis may fall only "
                    + (MOST_IN_MEMORY >> 20) + " MiB behind");
        }
    }

    /** The writing end. Closing it does nothing. */
    OutputStream input() {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                Segment last = segmentFor(length);
                if (last != null) {
                    last.write(bytes, offset, length);
                }
            }
        };
    }

    private synchronized @Nullable Segment segmentFor(int length) {
        if (closed) {
            return null;
        }
        if (segments.getLast().size() >= SEGMENT_BYTES || segments.getLast().isSpent()) {
            segments.add(new Segment(this::tell));
        }
        unread += length;
        return segments.getLast();
    }

    /** The reading end. It never waits: read only the packets that {@link #await} has promised. */
    InputStream output() {
        return new BlockInput() {
            private InputStream current = first().reader();

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                boolean isSealed = hasSeveral();
                int count = current.read(bytes, offset, length);
                if (count < 0 && isSealed) {
                    dropFirst();
                    current = first().reader();
                    return read(bytes, offset, length);
                }
                consumed(Math.max(0, count));
                return count;
            }
        };
    }

    private synchronized Segment first() {
        return segments.getFirst();
    }

    private synchronized boolean hasSeveral() {
        return segments.size() > 1;
    }

    private synchronized void dropFirst() {
        segments.remove().close();
        notifyAll();
    }

    private synchronized void consumed(int count) {
        unread -= count;
        notifyAll();
    }

    synchronized void publish(long packets, long quietUntil) {
        supply = new Supply(packets, quietUntil, supply.ended());
        notifyAll();
    }

    synchronized void end() {
        supply = new Supply(supply.packets(), supply.quietUntil(), true);
        notifyAll();
    }

    /** Waits, for a moment at most, until there are more packets than the reader has had. */
    synchronized Supply await(long had, long millis) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (supply.packets() == had && !supply.ended() && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return supply;
    }

    /** Holds the writer while more than this is unread or too much is in memory, and says whether it had to. */
    synchronized boolean awaitRoom(long limit) {
        boolean waited = false;
        try {
            while ((unread > limit || bytesInMemory() > MOST_IN_MEMORY) && !supply.ended()) {
                waited = true;
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return waited;
    }

    private long bytesInMemory() {
        return hasTold ? segments.stream().mapToLong(Segment::bytesInMemory).sum() : 0;
    }

    synchronized void close() {
        closed = true;
        segments.forEach(Segment::close);
        end();
    }
}
