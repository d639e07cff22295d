package org.rdmascope.cli.input;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.OptionalLong;
import java.util.function.Function;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.cli.terminal.Signals;
import org.rdmascope.engine.Engine;
import org.rdmascope.source.live.CaptureStatus;
import org.rdmascope.source.live.LiveCapture;
import org.rdmascope.source.live.Plan;
import org.rdmascope.source.live.Source;
import org.rdmascope.text.Words;

/** A live capture at a terminal: its running counts, its signals and its closing summary. */
final class LiveReading implements Reading {
    private static final long REDRAW_NANOS = 200_000_000L;

    private final Console console;
    private final LiveCapture capture;
    private final Signals signals;
    private volatile boolean signalled;
    private long redrawn = System.nanoTime();

    private LiveReading(Console console, LiveCapture capture) {
        this.console = console;
        this.capture = capture;
        signals = new Signals(this::signal);
    }

    static LiveReading start(Console console, Source source, Plan plan) throws IOException {
        LiveCapture capture = LiveCapture.start(source, plan);
        boolean isSurelyLive = capture.isLive();
        LiveReading reading = new LiveReading(console, capture);
        reading.tellNotices();
        if (isSurelyLive) {
            console.complain("capturing on " + source.name() + "; Ctrl-C stops");
        }
        return reading;
    }

    private void signal(int count) {
        signalled = true;
        if (count == 1) {
            capture.stop();
            CaptureStatus status = capture.status();
            if (status.lag() > 10_000) {
                console.complain(
                        "stopped, with " + status.lag() + " packets still to analyse; Ctrl-C again skips them");
            }
        } else if (count == 2) {
            capture.stopAndSkipBacklog();
        } else {
            Runtime.getRuntime().halt(ExitStatus.INTERRUPTED);
        }
    }

    @Override
    public void run(Engine engine, LiveCapture.Pulse pulse) throws IOException {
        engine.onOpened(connection -> capture.readHostSoon());
        try {
            capture.analyse(engine, now -> {
                if (capture.isLive()) {
                    pulse.beat(now);
                }
                redraw(CaptureStatus::describe);
            });
        } catch (IOException | UncheckedIOException e) {
            // What ended the capture must still be reported, also when printing the last rows found no reader.
            console.endWithReader(false);
            capture.throwFailure();
            throw e;
        } finally {
            summarise(CaptureStatus::summary);
        }
    }

    /** Instead of {@link #run}, for a plan without analysis. */
    void awaitSaved() throws IOException {
        try {
            capture.await(now -> redraw(CaptureStatus::counts));
        } finally {
            summarise(CaptureStatus::counts);
        }
    }

    private void tellNotices() {
        capture.takeNotices().forEach(notice -> console.complain(Words.printable(notice)));
    }

    private void redraw(Function<CaptureStatus, String> words) {
        tellNotices();
        if (System.nanoTime() - redrawn > REDRAW_NANOS) {
            redrawn = System.nanoTime();
            console.status().show(words.apply(capture.status()));
        }
    }

    /** A finished capture that came whole through a pipe gets no more words than a file. */
    private void summarise(Function<CaptureStatus, String> words) {
        console.status().clear();
        tellNotices();
        if (capture.isLive() || signalled) {
            console.complain(words.apply(capture.status()));
        }
    }

    @Override
    public OptionalLong drops() {
        return capture.status().drops();
    }

    @Override
    public void stop() {
        capture.stopAndSkipBacklog();
    }

    @Override
    public void close() {
        capture.close();
        signals.close();
    }

    @Override
    public void end() {
        capture.stop();
    }

    @Override
    public CaptureStatus status() {
        return capture.status();
    }

    @Override
    public boolean wasSignalled() {
        return signalled;
    }
}
