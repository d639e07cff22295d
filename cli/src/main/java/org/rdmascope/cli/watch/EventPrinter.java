package org.rdmascope.cli.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.StandardOutput;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.output.watch.Event;
import org.rdmascope.output.watch.Misses;
import org.rdmascope.text.Words;

/** Prints events on a thread of its own, so that a slow reader or a full disk never holds up a live capture. */
final class EventPrinter implements Closeable {
    static final int MOST_WAITING = 4096;

    private static final long LAST_WAIT_MILLIS = 3000;

    /** {@code missedBefore} lines were dropped between {@code missedSince} and this one. */
    private record Waiting(@Nullable Event event, long missedBefore, long missedSince, long time) {}

    private final Console console;
    private final boolean isJson;
    private final LongConsumer onMissed;
    private final BlockingQueue<Waiting> queue = new ArrayBlockingQueue<>(MOST_WAITING);
    private final Thread thread = new Thread(this::print, "rdmascope-printer");
    private final AtomicLong unwritten = new AtomicLong();

    // Only the printing thread uses these two.
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private @Nullable RowWriter<Event> json;

    private volatile boolean isClosing;
    private volatile boolean isReaderGone;
    private boolean mayDrop;
    private long missed;
    private long missedSince;
    private long lastTime;

    /** {@code onMissed} is called on the caller's thread. */
    EventPrinter(Console console, boolean isJson, LongConsumer onMissed) {
        this.console = console;
        this.isJson = isJson;
        this.onMissed = onMissed;
        console.endWithReader(true);
        thread.setDaemon(true);
        thread.start();
    }

    void add(Event event) {
        lastTime = event.time();
        if (!offer(event)) {
            missedSince = missed++ == 0 ? event.time() : missedSince;
            onMissed.accept(1);
        }
    }

    private boolean offer(@Nullable Event event) {
        Waiting next = new Waiting(event, missed, missedSince, lastTime);
        try {
            if (!queue.offer(next, mayDrop ? 0 : Long.MAX_VALUE, TimeUnit.MILLISECONDS)) {
                return false;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
        missed = 0;
        return true;
    }

    /** From the first beat on, packets arrive as they happen and cannot wait. */
    void beat() {
        mayDrop = true;
        if (missed > 0) {
            boolean unused = offer(null);
        }
        long failed = unwritten.getAndSet(0);
        if (failed > 0) {
            onMissed.accept(failed);
        }
    }

    boolean isReaderGone() {
        return isReaderGone;
    }

    private void print() {
        long lost = 0;
        long lostSince = 0;
        boolean isTorn = false;
        while (!isClosing || !queue.isEmpty()) {
            Waiting next;
            try {
                next = queue.poll(100, TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                return;
            }
            if (next == null || isReaderGone) {
                continue;
            }
            lostSince = lost > 0 ? lostSince : next.missedBefore > 0 ? next.missedSince : next.time;
            lost += next.missedBefore;
            try {
                // A write that failed may have left half a line.
                console.print((isTorn ? "\n" : "")
                        + (lost > 0 ? text(Misses.ofLines(lost, lostSince, next.time)) : "")
                        + (next.event == null ? "" : text(next.event)));
                lost = 0;
                isTorn = false;
            } catch (StandardOutput.Closed e) {
                isReaderGone = true;
            } catch (IOException e) {
                if (!isTorn) {
                    console.complain(String.valueOf(e.getMessage()));
                }
                isTorn = true;
                lost++;
                unwritten.incrementAndGet();
            }
        }
    }

    private String text(Event event) throws IOException {
        if (!isJson) {
            return Words.printable(event.inWords()) + "\n";
        }
        if (json == null) {
            json = RowWriter.withoutHeading(Event.TABLE.columns(), RowWriter.Format.JSON, line);
        }
        line.reset();
        json.row(event);
        json.flush();
        return line.toString(UTF_8);
    }

    /** A live watch ends even if its reader never reads again. */
    @Override
    public void close() {
        if (missed > 0) {
            boolean unused = offer(null);
        }
        isClosing = true;
        try {
            thread.join(mayDrop ? LAST_WAIT_MILLIS : 0);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (thread.isAlive()) {
            console.complain("the output is not being read, so the last "
                    + Words.count(queue.size() + missed + 1, "line") + " were not printed");
        }
    }
}
