package org.rdmascope.source.live;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.Origin;
import org.rdmascope.source.file.Captures;

/**
 * Packets from libpcap. A {@link DumpLoop} fills a buffer, and the feed's thread reads it. Either may be blocked for long,
 * so a third thread tends the buffer, counts the drops and releases everything in the end.
 */
final class LibpcapFeed implements Feed {
    /** With more than this unread, the loop pauses until half of it has been read. */
    private static final long MOST_UNREAD = 128 << 20;

    private static final int TICK_MILLIS = 10;
    private static final int TICKS_TO_COUNT_DROPS = 5;
    private static final int RELEASE_MILLIS = 1000;

    /**
     * A packet has reached the buffer by then: the kernel's timer may take two periods. It is counted in ticks, since the
     * clock also runs while the whole program is held up.
     */
    private static final int TICKS_TO_DELIVER = 4 * Libpcap.TIMEOUT_MILLIS / TICK_MILLIS;

    private final String device;
    private final Origin origin;
    private final DumpBuffer buffer;
    private final DumpLoop loop;
    private final Thread tender;
    private volatile @Nullable Outlet outlet;
    private volatile long stopTime = Long.MAX_VALUE;
    private volatile long bufferedUntil = Intake.NEVER;
    private volatile long quietUntil = Intake.NEVER;
    private volatile boolean ended;

    private LibpcapFeed(String device, Origin origin, DumpBuffer buffer, DumpLoop loop) {
        this.device = device;
        this.origin = origin;
        this.buffer = buffer;
        this.loop = loop;
        tender = Daemons.start("rdmascope-buffer", this::tend);
    }

    static LibpcapFeed open(String device, Origin origin, DumpLoop.Kind kind, DumpLoop.Opener opener)
            throws IOException {
        DumpBuffer buffer = DumpBuffer.create(kind.precision);
        try {
            return new LibpcapFeed(device, origin, buffer, DumpLoop.start(kind, opener, buffer.dumper()));
        } catch (IOException e) {
            buffer.close();
            throw e;
        }
    }

    boolean hasPrecedence() {
        return loop.hasPrecedence();
    }

    private void tend() {
        try {
            // It takes locks that the loop needs, and must not lose its processor while it holds one.
            Precedence.claim();
            tendUntilEnded();
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            loop.fail(String.valueOf(e.getMessage()));
        } finally {
            stop();
            ended = true;
            loop.close();
            buffer.close();
        }
    }

    private void tendUntilEnded() throws IOException {
        Deque<Long> calmTicks = new ArrayDeque<>();
        long size = 0;
        boolean isFull = false;
        for (long tick = 0; !ended; tick++) {
            isFull = buffer.unread() > (isFull ? MOST_UNREAD / 2 : MOST_UNREAD);
            loop.setPaused(isFull);
            if (!isFull && buffer.size() == size) {
                calmTicks.add(Intake.wallClock());
                buffer.flush();
                if (calmTicks.size() > TICKS_TO_DELIVER) {
                    bufferedUntil = calmTicks.remove();
                }
            }
            size = buffer.size();
            buffer.freeWhatWasRead();
            if (tick % TICKS_TO_COUNT_DROPS == 0) {
                countDrops();
            }
            loop.reviewPrecedence();
            if (loop.failure() != null) {
                stop();
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS));
        }
    }

    private void countDrops() {
        Outlet target = outlet;
        if (target != null) {
            loop.drops().ifPresent(target::setDrops);
        }
    }

    @Override
    public void run(Outlet target) throws IOException {
        outlet = target;
        countDrops();
        try {
            read(target);
        } catch (WriteFailure e) {
            throw e;
        } catch (IOException e) {
            if (stopTime == Long.MAX_VALUE) { // Stopping may cut a later packet in two.
                throw e;
            }
        } finally {
            countDrops();
            abandon();
        }
        String reason = loop.failure();
        if (reason != null) {
            throw new CaptureException("the capture on " + device + " ended: "
                    + (reason.isBlank()
                            ? "the adapter no longer answers, as after a reset, a removal or the unloading of its"
                                    + " driver; see dmesg"
                            : reason));
        }
    }

    private void read(Outlet target) throws IOException {
        int linkType = loop.linkType();
        Frame frame = new Frame();
        try (FrameSource frames = Captures.open(new Following())) {
            boolean wanted = true;
            while (wanted && frames.next(frame) && frame.time <= stopTime) {
                frame.origin = origin;
                frame.linkType = linkType;
                wanted = target.accept(frame);
            }
        }
    }

    /** The buffer as it grows, until every packet from before the stop has been read. */
    private final class Following extends BlockInput {
        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            while (true) {
                long until = bufferedUntil;
                int count = buffer.read(bytes, offset, length);
                if (count >= 0 || ended || until > stopTime) {
                    return count;
                }
                quietUntil = until;
                try {
                    Thread.sleep(TICK_MILLIS);
                } catch (InterruptedException e) {
                    throw new InterruptedIOException();
                }
            }
        }
    }

    @Override
    public synchronized void stop() {
        stopTime = Math.min(stopTime, Intake.wallClock());
    }

    @Override
    public boolean isDraining() {
        return !ended;
    }

    /** Waits a moment, so that an adapter's sniffer is turned off before the program ends. */
    @Override
    public void abandon() {
        stop();
        ended = true;
        try {
            tender.join(RELEASE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public long quietUntil() {
        return quietUntil;
    }
}
