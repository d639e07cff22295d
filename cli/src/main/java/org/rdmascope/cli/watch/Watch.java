package org.rdmascope.cli.watch;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.metrics.Metrics;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Clock;
import org.rdmascope.model.Finding;
import org.rdmascope.output.watch.Event;
import org.rdmascope.output.watch.EventFeed;
import org.rdmascope.output.watch.Misses;
import org.rdmascope.source.live.CaptureStatus;
import org.rdmascope.source.live.Intake;
import org.rdmascope.source.live.LiveCapture;
import org.rdmascope.store.recorder.FlightRecorder;
import org.rdmascope.store.recorder.IncidentFolder;

/** Joins each stretch of capturing to the lines, the metrics and the saved captures, which outlive it. */
final class Watch implements EventFeed.Audience, Closeable {
    private static final long TROUBLE_EVERY = TimeUnit.MINUTES.toNanos(1);

    /** A link may have been down for this long before that is noticed, so the last of a silence proves nothing. */
    private static final long UNSURE_NANOS = TimeUnit.SECONDS.toNanos(2);

    final Misses misses;

    private final Predicate<Event> chosen;
    private final Options options;
    private final @Nullable Metrics metrics;
    private final EventPrinter printer;
    private final EventFeed feed = new EventFeed(this);
    private @Nullable IncidentFolder folder;
    private @Nullable FlightRecorder recorder;
    private long now;
    private long troubleTold = Long.MIN_VALUE / 2;

    Watch(Console console, boolean isJson, Predicate<Event> chosen, Options options, @Nullable Metrics metrics) {
        this.chosen = chosen;
        this.options = options;
        this.metrics = metrics;
        printer = new EventPrinter(
                console, isJson, lines -> measure(served -> served.missed(Metrics.Missed.LINES, lines)));
        misses = new Misses(printer::add);
    }

    private void measure(Consumer<Metrics> news) {
        if (metrics != null) {
            news.accept(metrics);
        }
    }

    void saveTo(Path place, long budget) throws IOException {
        folder = new IncidentFolder(place, budget, this::unsaved);
    }

    private void unsaved(String reason) {
        measure(served -> served.missed(Metrics.Missed.SAVES, 1));
        if (now - troubleTold >= TROUBLE_EVERY) {
            troubleTold = now;
            misses.unsaved(reason, now);
        }
    }

    void capturing(boolean isCapturing) {
        measure(served -> served.capturing(isCapturing));
        if (!isCapturing) {
            printer.beat();
        }
    }

    void run(Reading reading, LiveCapture.Pulse pulse) throws IOException {
        Bus results = new Bus().on(Clock.class, clock -> now = clock.now());
        feed.follow(results);
        try (FlightRecorder saving = folder == null ? null : new FlightRecorder(folder.settings(), folder)) {
            recorder = saving;
            Engine engine = new Engine(metrics == null ? options : metrics.follow(options, results), results, saving);
            reading.run(engine, time -> {
                if (time != Intake.NEVER) {
                    engine.watchedUntil(time - UNSURE_NANOS);
                }
                beat(reading, time);
                pulse.beat(time);
            });
        } finally {
            recorder = null;
            misses.captureEnded();
        }
    }

    private void beat(Reading reading, long time) {
        printer.beat();
        if (recorder != null) {
            recorder.beat(time);
        }
        CaptureStatus status = reading.status();
        if (status != null) {
            measure(served -> served.status(status));
            misses.dropped(status.drops().orElse(0), Intake.wallClock());
        }
        if (printer.isReaderGone() && metrics == null && folder == null) {
            reading.stop();
        }
    }

    @Override
    public void event(Event event) {
        if (chosen.test(event)) {
            printer.add(event);
        }
    }

    @Override
    public void occurred(Finding finding, long times) {
        measure(served -> served.count(finding, times));
    }

    @Override
    public @Nullable Path save(Finding.Progress progress) {
        now = progress.now();
        // What the filter hides takes no room on the disk either.
        boolean isWanted = Stream.of(Event.Kind.BEGAN, Event.Kind.RECURRED, Event.Kind.ENDED)
                .anyMatch(kind -> chosen.test(new Event(kind, progress.soFar(), now, null, null)));
        return recorder != null && isWanted ? recorder.save(progress) : null;
    }

    @Override
    public void close() {
        printer.close();
    }
}
