package org.rdmascope.source.live;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSink;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.Captures;

/** One running capture. See the package's description for how to use it. */
public final class LiveCapture implements Closeable {
    /** Hears, on the engine's thread and about ten times a second, how far the analysis has come. */
    public interface Pulse {
        /** The time is on the packets' clock, and {@link Long#MIN_VALUE} before the first packet. */
        void beat(long now) throws IOException;
    }

    private static final int TICK_MILLIS = 50;
    private static final int BEAT_MILLIS = 100;
    private static final int BATCH = 1024;

    /** After a stop, a source is given up when it has been silent for the first, and after the second at the latest. */
    private static final long SILENT_GRACE = TimeUnit.MILLISECONDS.toNanos(600);

    private static final long LONGEST_GRACE = TimeUnit.SECONDS.toNanos(3);

    private static final int TICKS_TO_BE_LIVE = 1000 / TICK_MILLIS;
    private static final long RECENT = TimeUnit.MINUTES.toNanos(1);

    private final Feed feed;
    private final Intake intake;
    private final @Nullable Spool spool;
    private final long nanosAllowed;
    private final Notices notices;
    private final HeldStart heldStart;
    private final @Nullable HostWatch host;
    private final CountDownLatch fed = new CountDownLatch(1);
    private final CountDownLatch ended = new CountDownLatch(1);
    private final AtomicReference<@Nullable IOException> failure = new AtomicReference<>();
    private volatile boolean stopping;
    private volatile boolean skipping;
    private volatile long analysed;
    private volatile long analysedTime = Intake.NEVER;
    private volatile long peakLag;

    private LiveCapture(
            Source source, Feed feed, Intake intake, @Nullable Spool spool, long nanosAllowed, Notices notices) {
        this.notices = notices;
        this.feed = feed;
        this.intake = intake;
        this.spool = spool;
        this.nanosAllowed = nanosAllowed;
        heldStart = new HeldStart(intake, source.local().isPresent());
        host = source.local()
                .map(local -> new HostWatch(
                        Devices.system().host(local.devices()),
                        local.filter(),
                        intake,
                        heldStart,
                        notices,
                        this::failAndStop))
                .orElse(null);
    }

    /** A device is capturing when this returns. If the source cannot be opened, no file has been touched. */
    public static LiveCapture start(Source source, Plan plan) throws IOException {
        Notices notices = new Notices();
        Feed feed = source.open(notices);
        Spool spool = null;
        try {
            spool = plan.spoolBytes() == 0 ? null : new Spool(notices);
            LiveCapture capture = new LiveCapture(
                    source, feed, new Intake(plan, spool, source.isSurelyLive()), spool, plan.nanos(), notices);
            Daemons.start("rdmascope-capture", capture::feed);
            Daemons.start("rdmascope-capture-timer", capture::supervise);
            return capture;
        } catch (IOException e) {
            feed.abandon();
            if (spool != null) {
                spool.close();
            }
            throw e;
        }
    }

    private void feed() {
        try {
            feed.run(heldStart);
        } catch (CaptureException e) {
            if (!stopping) { // Ctrl-C ends the program at the other end of a pipe too.
                fail(e);
            }
        } catch (IOException e) {
            fail(e);
        } catch (RuntimeException | OutOfMemoryError e) {
            fail(bug(e));
        } finally {
            fed.countDown();
        }
    }

    static IOException bug(Throwable cause) {
        return new IOException("this is a bug in rdmascope, not a fault of the capture: " + cause, cause);
    }

    private void failAndStop(IOException cause) {
        fail(cause);
        stop();
    }

    private void fail(IOException cause) {
        failure.compareAndSet(null, cause);
    }

    /** Ends the capture without the feed's thread, since nothing can wake a read of a silent pipe. */
    private void supervise() {
        try {
            if (host != null) {
                host.start();
            }
            tickUntilStopped();
            if (host != null) {
                host.beginLast(fed.getCount() > 0);
            }
            feed.stop();
            awaitLastPackets();
            if (host != null) {
                host.awaitLast();
            }
            heldStart.release();
        } catch (WriteFailure e) {
            fail(e);
            feed.stop();
        } catch (InterruptedException e) {
            feed.stop();
        } finally {
            try {
                intake.close();
            } catch (WriteFailure e) {
                fail(e);
            } finally {
                feed.abandon();
                if (host != null) {
                    host.cancel();
                }
                ended.countDown();
                if (spool != null) {
                    spool.end();
                }
            }
        }
    }

    private void tickUntilStopped() throws WriteFailure, InterruptedException {
        long start = System.nanoTime();
        int signsOfLife = 0;
        while (!stopping
                && !intake.isComplete()
                && System.nanoTime() - start < nanosAllowed
                && !fed.await(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
            heldStart.releaseIfOverdue();
            long quietUntil = heldStart.isHolding() ? Intake.NEVER : feed.quietUntil();
            intake.tick(quietUntil);
            Intake.Counts counts = intake.counts();
            boolean isRecent = counts.packets() > 0 && Math.abs(Intake.wallClock() - counts.lastTime()) < RECENT;
            if ((quietUntil != Intake.NEVER || isRecent) && ++signsOfLife >= TICKS_TO_BE_LIVE) {
                intake.markLive();
            }
        }
    }

    private void awaitLastPackets() throws WriteFailure, InterruptedException {
        long start = System.nanoTime();
        long lastNews = start;
        while (!fed.await(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
            long before = intake.counts().packets();
            intake.tick(Intake.NEVER);
            long now = System.nanoTime();
            lastNews = intake.counts().packets() > before ? now : lastNews;
            boolean isDraining = feed.isDraining(); // On a busy host, a device's backlog may take long.
            start = isDraining ? now : start;
            if (now - lastNews > (isDraining ? LONGEST_GRACE : SILENT_GRACE) || now - start > LONGEST_GRACE) {
                return;
            }
        }
    }

    /**
     * Gives the engine every packet, and the passing of time while there is none, until the capture has ended. Then
     * finishes the engine, and only then throws whatever ended the capture. Call it once.
     */
    public void analyse(FrameSink engine, Pulse pulse) throws IOException {
        try {
            follow(Objects.requireNonNull(spool, "the plan has no analysis"), engine, pulse);
            ended.await();
        } catch (InterruptedException e) {
            throw cancelled();
        }
        if (analysed == 0 && failure.get() != null) {
            throwFailure(); // As with a file that cannot be opened, there is nothing to report on.
        }
        if (failure.get() instanceof CaptureException damage) {
            engine.damaged(damage);
        }
        engine.finish(intake.drops());
        throwFailure();
    }

    private void follow(Spool from, FrameSink engine, Pulse pulse) throws IOException, InterruptedException {
        Frame frame = new Frame();
        FrameSource frames = null;
        Deque<CustomBlock> blocks = new ArrayDeque<>();
        long packets = 0;
        long count = 0;
        long now = Intake.NEVER;
        long nextBeat = System.nanoTime();
        while (!skipping) {
            Spool.Supply supply = from.await(count, BEAT_MILLIS);
            peakLag = Math.max(peakLag, intake.counts().packets() - packets);
            if (count < supply.packets()) {
                if (frames == null) {
                    frames = Captures.open(from.output());
                    frames.onCustomBlock(blocks::add);
                }
                for (long last = Math.min(supply.packets(), count + BATCH); count < last; count++) {
                    if (!frames.next(frame)) {
                        throw new IllegalStateException("the spool lacks packet " + (count + 1));
                    }
                    if (blocks.isEmpty()) {
                        intake.restoreInterface(frame);
                        frame.number = ++packets;
                        frame.numberInFile = packets;
                        now = frame.time;
                        engine.accept(frame);
                    } else {
                        engine.accept(blocks.remove()); // The frame after it is empty.
                    }
                }
                analysedTime = now;
                analysed = packets;
            } else if (supply.ended()) {
                return;
            } else if (packets > 0 && supply.quietUntil() > now) {
                now = supply.quietUntil();
                engine.idle(now);
            }
            if (System.nanoTime() - nextBeat >= 0 || (count == supply.packets() && intake.isLive())) {
                nextBeat = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(BEAT_MILLIS);
                pulse.beat(now);
            }
        }
    }

    /** Waits for the end of a capture whose plan is {@link Plan#withoutAnalysis}. */
    public void await(Pulse pulse) throws IOException {
        try {
            while (!ended.await(BEAT_MILLIS, TimeUnit.MILLISECONDS)) {
                pulse.beat(intake.counts().lastTime());
            }
        } catch (InterruptedException e) {
            throw cancelled();
        }
        throwFailure();
    }

    private static InterruptedIOException cancelled() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("the capture was cancelled");
    }

    /** Throws whatever has ended the capture, if anything has. */
    public void throwFailure() throws IOException {
        IOException cause = failure.get();
        if (cause != null) {
            throw cause;
        }
    }

    /** Ends the capturing, and returns at once. What has been captured is still analysed and saved. */
    public void stop() {
        stopping = true;
    }

    /** Like {@link #stop}, but the packets that the analysis has not reached are only saved. */
    public void stopAndSkipBacklog() {
        stopping = true;
        skipping = true;
    }

    /**
     * Whether packets arrive as they happen. A pipe may as well carry a finished capture; it counts as live once it has
     * kept us waiting between packets, or brought packets of the last minute, for a second in all.
     */
    public boolean isLive() {
        return intake.isLive();
    }

    /** Asks for a snapshot of the host ahead of its time, so that a short connection is in one. It returns at once. */
    public void readHostSoon() {
        if (host != null) {
            host.readSoon();
        }
    }

    /** What the user should know about the source, and has not yet been told. */
    public List<String> takeNotices() {
        return notices.take();
    }

    public CaptureStatus status() {
        long done = analysed;
        long doneTime = analysedTime;
        Intake.Counts counts = intake.counts();
        long lag = spool == null ? 0 : counts.packets() - done;
        return new CaptureStatus(
                ended.getCount() > 0,
                counts.packets(),
                counts.bytes(),
                intake.drops(),
                lag,
                lag == 0 || done == 0 ? 0 : Math.max(0, counts.lastTime() - doneTime),
                Math.max(peakLag, lag),
                intake.hasOverflowed());
    }

    /** Stops, waits until the saved files are whole, and frees the spool. */
    @Override
    public void close() {
        stopAndSkipBacklog();
        boolean interrupted = Thread.interrupted();
        try {
            // A write to a pipe that nobody reads never ends.
            boolean unused = ended.await(2 * LONGEST_GRACE, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (spool != null) {
            spool.close();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
