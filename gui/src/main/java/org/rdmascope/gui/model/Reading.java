package org.rdmascope.gui.model;

import java.io.Closeable;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.engine.Options;
import org.rdmascope.source.file.CommentedFile;
import org.rdmascope.source.live.CaptureStatus;
import org.rdmascope.source.live.LiveCapture;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.Scratch;
import org.rdmascope.text.Words;

/** A capture and the thread that reads it in. */
public final class Reading implements Closeable {
    private static final long LONGEST_WAIT_MILLIS = 10_000;

    public final Origin origin;
    public final Options options;
    public final IndexedCapture capture;

    private final @Nullable StoredFrames stored;
    private final @Nullable LiveCapture live;
    private final long liveLimit;
    /** Null unless the capture is one pcapng that can take comments. */
    final @Nullable CommentedFile commented;

    final RightOfWay user = new RightOfWay();
    private @Nullable Thread thread;
    private volatile boolean ended;

    /** Opens the source, which may take a while and may fail. Nothing is analysed before {@link #start}. */
    Reading(Origin origin, Options options, Scratch scratch) throws IOException {
        this.origin = origin;
        this.options = options;
        // Live packets are kept in the temporary folder, where their index and tables need room too.
        liveLimit = Math.max(1, scratch.parent().toFile().getUsableSpace() / 4);
        commented = origin instanceof Origin.Stored && origin.files().size() == 1
                ? CommentedFile.of(origin.files().get(0)).orElse(null)
                : null;
        stored = origin instanceof Origin.Stored
                ? new StoredFrames(origin.files(), options.otherRocePorts(), user)
                : null;
        live = origin instanceof Origin.Live from
                ? LiveCapture.start(
                        from.source(),
                        origin.isRecorded()
                                ? from.plan()
                                : from.plan().withBytes(Math.min(from.plan().bytes(), liveLimit)))
                : null;
        try {
            capture = new IndexedCapture(
                    origin.name(),
                    stored != null && origin.files().size() == 1
                            ? origin.files().get(0)
                            : null,
                    options,
                    scratch);
        } catch (IOException e) {
            closeSource();
            throw e;
        }
    }

    /** {@code done} hears, on the reading thread, of the end and of what went wrong. */
    void start(Consumer<Optional<Problem>> done) {
        thread = Background.start("reading", () -> {
            Optional<Problem> problem = Optional.empty();
            try {
                problem = read();
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                long kept = capture.store().count();
                Problem cause = Problem.of(
                        kept == 0
                                ? "Cannot read " + origin.name()
                                : live != null
                                        ? "The capture has stopped"
                                        : origin.name() + " could only be read in part",
                        e);
                problem = Optional.of(
                        kept == 0
                                ? cause
                                : new Problem(
                                        cause.title(),
                                        cause.message() + "\n\nWhat came before is kept: " + Words.count(kept, "packet")
                                                + "."));
            } finally {
                closeSource();
                ended = true;
            }
            done.accept(problem);
        });
    }

    private Optional<Problem> read() throws IOException {
        if (live == null) {
            capture.read(Objects.requireNonNull(stored));
            return Optional.empty();
        }
        capture.follow(live, origin.isRecorded() ? liveLimit : Long.MAX_VALUE);
        return origin.isRecorded() || live.status().bytes() < liveLimit
                ? Optional.empty()
                : Optional.of(
                        new Problem(
                                "The capture has stopped",
                                "It reached " + Words.size(liveLimit) + ", a quarter of the free space in "
                                        + capture.scratch().parent()
                                        + ". Everything up to there is kept. Set TMPDIR to a larger disk, or use a capture filter."));
    }

    private void closeSource() {
        Lane.discard(live != null ? live : Objects.requireNonNull(stored));
    }

    public boolean hasEnded() {
        return ended;
    }

    /** From 0 to 1, or negative for a live capture. */
    public double progress() {
        return stored == null ? -1 : stored.progress();
    }

    /** Whether the window has no room for more packets, while a ring buffer goes on taking them. */
    public boolean isFull() {
        return origin.isRecorded()
                && capture.report() != null
                && Objects.requireNonNull(live).status().bytes() > liveLimit;
    }

    /** Null for files. */
    public @Nullable CaptureStatus liveStatus() {
        return live == null ? null : live.status();
    }

    /** Whether packets arrive as they happen. */
    public boolean isLive() {
        return live != null && live.isLive();
    }

    /** Whether the user stopped the reading of a file before its end. */
    public boolean isPartial() {
        return stored != null && stored.wasStopped();
    }

    /** Once the reading has ended, or for a live capture. */
    OptionalLong drops() {
        return live != null
                ? live.status().drops()
                : ended ? Objects.requireNonNull(stored).drops() : OptionalLong.empty();
    }

    /** What has been read or captured is still analysed. */
    public void stop() {
        if (live != null) {
            live.stop();
        } else if (!ended) {
            Objects.requireNonNull(stored).stop();
        }
    }

    /** Off the window's thread. */
    void awaitEnd() throws IOException {
        try {
            Objects.requireNonNull(thread).join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            Interrupts.check();
        }
    }

    /** Waits for the thread and for a capturing program, so it belongs off the window's thread. */
    @Override
    public void close() throws IOException {
        stop();
        if (live != null) {
            live.stopAndSkipBacklog();
        }
        try {
            if (thread == null) {
                closeSource();
            } else {
                thread.join(LONGEST_WAIT_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        capture.close();
    }
}
