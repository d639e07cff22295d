package org.rdmascope.gui.model;

import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Runs one piece of work at a time off the window's thread. A newer one interrupts the older, whose result is dropped. */
public final class Lane {
    private static final long MOMENT = TimeUnit.MILLISECONDS.toNanos(300);

    /** Refreshing the same thing rests this many times as long as it last took. */
    private static final int REST = 4;

    interface Work<T> {
        T run() throws IOException;
    }

    private final Background background;
    private final String activity;
    private DoubleSupplier progress = () -> -1;
    private Runnable cancelled = () -> {};
    private @Nullable Thread running;
    private long ticket;
    private long started;
    private long restedAt = System.nanoTime();
    private boolean refreshing;
    private @Nullable Object subject;
    private long version;

    /** {@code activity} is a word for the status bar, such as Filtering. */
    Lane(Background background, String activity) {
        this.background = background;
        this.activity = activity;
    }

    Lane measuredBy(DoubleSupplier fraction) {
        progress = fraction;
        return this;
    }

    /** What to undo when the user cancels the work, or it fails. */
    Lane whenCancelled(Runnable undo) {
        cancelled = undo;
        return this;
    }

    <T> void run(Work<T> work, Consumer<T> done) {
        run(activity + " failed", work, done);
    }

    <T> void run(String failureTitle, Work<T> work, Consumer<T> done) {
        abandon();
        long mine = ticket;
        refreshing = false;
        started = System.nanoTime();
        background.busy.add(this);
        running = Background.start(activity, () -> {
            try {
                T result = work.run();
                background.window.execute(() -> {
                    if (end(mine)) {
                        done.accept(result);
                    } else if (result instanceof Closeable unwanted) {
                        discard(unwanted);
                    }
                });
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                background.window.execute(() -> {
                    if (end(mine)) {
                        cancelled.run();
                        background.report(failureTitle, e);
                    }
                });
            }
        });
    }

    /** Runs at once for a new subject; for a new version of the same one, only when idle and rested. */
    <T> void keepFresh(Object wanted, long itsVersion, Work<T> work, Consumer<T> done) {
        boolean same = wanted.equals(subject);
        if (!same || (itsVersion != version && !isBusy() && System.nanoTime() - restedAt >= 0)) {
            subject = wanted;
            version = itsVersion;
            run(work, done);
            refreshing = same;
        }
    }

    private boolean end(long mine) {
        if (mine != ticket) {
            return false;
        }
        running = null;
        background.busy.remove(this);
        long now = System.nanoTime();
        restedAt = now + (refreshing ? REST * (now - started) : 0);
        return true;
    }

    /** For scratch files, which are unlinked already: a failure to close one loses nothing. */
    static void discard(Closeable scratch) {
        try {
            scratch.close();
        } catch (IOException e) {
            // Nothing is left to do about it.
        }
    }

    /** What {@link #keepFresh} was working on counts as not done. */
    void stop() {
        subject = null;
        abandon();
    }

    private void abandon() {
        ticket++;
        if (running != null) {
            running.interrupt();
            running = null;
            background.busy.remove(this);
        }
    }

    /** At the user's wish. */
    public void cancel() {
        abandon();
        cancelled.run();
        background.notice.set(activity + " was cancelled.");
    }

    public boolean isBusy() {
        return running != null;
    }

    boolean keepsUserWaiting() {
        return System.nanoTime() - started > MOMENT;
    }

    public String activity() {
        return activity;
    }

    /** From 0 to 1, or negative if that cannot be said. */
    public double progress() {
        return progress.getAsDouble();
    }
}
