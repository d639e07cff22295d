package org.rdmascope.cli.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.metrics.Metrics;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.output.watch.Event;
import org.rdmascope.source.live.LiveCapture;
import org.rdmascope.testing.Trace;

/** Runs a watch, with its metrics and its saved captures, over {@link SoakTraffic}. See {@code benchmark/soak}. */
public final class Soak {
    static final long BUDGET = 32_000_000;

    private static final int SAMPLES = 20;
    private static final double FLAT = 0.05;

    record Sample(long packets, long heapBytes, long series, long savedBytes) {}

    record Result(
            long planted,
            List<SoakTraffic.Planted> unreported,
            long longestNanos,
            List<String> otherAlarms,
            List<Sample> samples) {
        /** In the first quarter, the bounded tables are still filling. */
        double growth(ToLongFunction<Sample> figure) {
            return mean(3, figure) / mean(1, figure) - 1;
        }

        private double mean(int quarter, ToLongFunction<Sample> figure) {
            return samples.subList(quarter * SAMPLES / 4, (quarter + 1) * SAMPLES / 4).stream()
                    .mapToLong(figure)
                    .average()
                    .orElseThrow();
        }
    }

    private final List<SoakTraffic.Planted> awaited = new ArrayList<>();
    private final List<Sample> samples = new ArrayList<>();
    private long planted;
    private long longestNanos;
    private final List<String> otherAlarms = new ArrayList<>();

    private Soak() {}

    /** Takes the packets, the hours that they span, and a folder. */
    public static void main(String[] arguments) throws IOException {
        Result result = run(
                Long.parseLong(arguments[0]),
                TimeUnit.HOURS.toNanos(Long.parseLong(arguments[1])),
                Path.of(arguments[2]));
        System.out.println("| Packets | Heap after a collection, MB | Series | Saved, MB |\n|--:|--:|--:|--:|");
        result.samples.forEach(sample -> System.out.printf(
                Locale.ROOT,
                "| %,d | %.1f | %d | %.1f |%n",
                sample.packets,
                (double) sample.heapBytes / 1e6,
                sample.series,
                (double) sample.savedBytes / 1e6));
        System.out.printf(
                Locale.ROOT,
                "%d faults planted, %d not reported within 10 s, the slowest after %.1f s; %d alarms that no fault caused%n",
                result.planted,
                result.unreported.size(),
                (double) result.longestNanos / 1e9,
                result.otherAlarms.size());
        result.otherAlarms.stream().limit(10).forEach(System.out::println);
        double heap = result.growth(Sample::heapBytes);
        double series = result.growth(Sample::series);
        System.out.printf(
                Locale.ROOT,
                "From the second quarter to the last, the heap changed by %+.1f%% and the series by %+.1f%%%n",
                100 * heap,
                100 * series);
        System.exit(
                result.unreported.isEmpty() && result.otherAlarms.isEmpty() && Math.max(heap, series) < FLAT ? 0 : 1);
    }

    static Result run(long packets, long nanos, Path folder) throws IOException {
        Soak soak = new Soak();
        Console console = new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true),
                false);
        try (Metrics metrics = Metrics.serve("0");
                Watch watch = new Watch(console, true, soak::note, Options.DEFAULT, metrics)) {
            watch.saveTo(folder, BUDGET);
            watch.run(
                    new Reading() {
                        @Override
                        public void run(Engine engine, LiveCapture.Pulse pulse) {
                            new SoakTraffic(
                                            frame -> {
                                                engine.accept(frame);
                                                if (frame.number % (packets / SAMPLES) == 0) {
                                                    soak.sample(frame.number, metrics, folder);
                                                }
                                            },
                                            fault -> {
                                                soak.planted++;
                                                soak.awaited.add(fault);
                                            })
                                    .run(packets, nanos);
                            engine.finish(OptionalLong.empty());
                        }

                        @Override
                        public OptionalLong drops() {
                            return OptionalLong.empty();
                        }

                        @Override
                        public void close() {}
                    },
                    now -> {});
        }
        return new Result(soak.planted, soak.awaited, soak.longestNanos, soak.otherAlarms, soak.samples);
    }

    /** The filter is also asked about events that are not printed, which have no file. */
    private boolean note(Event event) {
        if (event.file() != null && (event.kind() == Event.Kind.BEGAN || event.kind() == Event.Kind.RECURRED)) {
            SoakTraffic.Planted fault = awaited.stream()
                    .filter(any -> any.id().equals(event.finding().rule().id())
                            && event.time() - any.time() <= 10 * Trace.SECOND)
                    .findFirst()
                    .orElse(null);
            if (fault == null && event.finding().cause() == null) {
                otherAlarms.add(event.inWords());
            } else if (fault != null) {
                awaited.remove(fault);
                longestNanos = Math.max(longestNanos, event.time() - fault.time());
            }
        }
        return true;
    }

    private void sample(long packets, Metrics metrics, Path folder) {
        try (InputStream page = URI.create("http://" + metrics.where() + "/metrics")
                        .toURL()
                        .openConnection(Proxy.NO_PROXY)
                        .getInputStream();
                Stream<Path> files = Files.list(folder)) {
            long series = new String(page.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .count();
            ManagementFactory.getMemoryMXBean().gc();
            samples.add(new Sample(
                    packets,
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
                    series,
                    files.mapToLong(file -> file.toFile().length()).sum()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
