package org.rdmascope.gui.shell;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Origin;
import org.rdmascope.gui.model.RowWindow;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.model.Warmup;
import org.rdmascope.gui.settings.SettingsFile;
import org.rdmascope.store.Scratch;

/** Times the real window on a large capture: {@code WindowBenchmark CAPTURE SETTINGS}. benchmark/gui runs it. */
public final class WindowBenchmark {
    private static final int STEPS = 200;

    private final Random random = new Random(1);
    private final MainWindow window;
    private final Stage stage = new Stage();

    private WindowBenchmark(Path settings) {
        window = new MainWindow(stage, new SettingsFile(settings), new DesktopFilePicker(stage));
        window.show();
        window.workspace.background.onProblem(problem -> {
            System.out.println(problem);
            System.exit(1);
        });
    }

    public static void main(String[] arguments) throws Exception {
        Warmup.start();
        Platform.startup(() -> {});
        WindowBenchmark benchmark = onWindow(() -> new WindowBenchmark(Path.of(arguments[1])));
        benchmark.painted();
        System.out.println("start of Java to the start page: "
                + ManagementFactory.getRuntimeMXBean().getUptime() + " ms");
        benchmark.measure(Path.of(arguments[0]));
        System.exit(0);
    }

    private static <T> T onWindow(Callable<T> work) throws Exception {
        FutureTask<T> task = new FutureTask<>(work);
        Platform.runLater(task);
        return task.get();
    }

    private OpenCapture open() {
        return window.workspace.current.get();
    }

    /** The first pulse lays the change out, and the second cannot end before the first has been drawn. */
    private void painted() throws InterruptedException {
        CountDownLatch pulses = new CountDownLatch(2);
        Platform.runLater(() -> {
            stage.getScene().addPostLayoutPulseListener(new Runnable() {
                @Override
                public void run() {
                    pulses.countDown();
                    if (pulses.getCount() == 0) {
                        Platform.runLater(() -> stage.getScene().removePostLayoutPulseListener(this));
                    }
                    Platform.requestNextPulse();
                }
            });
            Platform.requestNextPulse();
        });
        pulses.await();
    }

    private long millis(Runnable action, Callable<Boolean> done) throws Exception {
        long start = System.nanoTime();
        Platform.runLater(action);
        while (!onWindow(done)) {
            Thread.sleep(5);
        }
        painted();
        return (System.nanoTime() - start) / 1_000_000;
    }

    private void once(String what, Runnable action, Callable<Boolean> done) throws Exception {
        System.out.println(what + ": " + millis(action, done) + " ms");
    }

    private void repeat(String what, Runnable action, Callable<Boolean> lasts) throws Exception {
        List<Long> times = new ArrayList<>();
        while (times.isEmpty() || (times.size() < STEPS && onWindow(lasts))) {
            times.add(millis(action, () -> true));
            Thread.sleep(50);
        }
        Collections.sort(times);
        System.out.printf(
                Locale.ROOT,
                "%s: median %d ms, 95%% %d ms, longest %d ms, of %d%n",
                what,
                times.get(times.size() / 2),
                times.get(times.size() * 95 / 100),
                times.get(times.size() - 1),
                times.size());
    }

    /** As a click or a key does. */
    private void selectAny(RowWindow<?> rows) {
        open().touch();
        rows.select(random.nextLong(rows.shown.get().size()));
    }

    private void measure(Path capture) throws Exception {
        Callable<Boolean> idle = window.workspace.background::isIdle;
        long opened = System.nanoTime();
        once(
                "opening to the first rows",
                () -> window.workspace.open(Origin.of(List.of(capture))),
                () -> open() != null
                        && !open().packets.window.shown.get().rows().isEmpty());

        repeat(
                "jump while indexing",
                () -> selectAny(open().packets.window),
                () -> !open().reading.hasEnded());
        millis(() -> {}, () -> open().reading.hasEnded());
        System.out.println("indexing " + open().capture.store().count() + " packets: "
                + (System.nanoTime() - opened) / 1_000_000 + " ms");
        repeat(
                "jump to a frame",
                () -> open().navigation
                        .jumpTo(1 + random.nextLong(open().capture.store().count())),
                () -> true);
        repeat("select the next packet", () -> open().packets.window.move(1), () -> true);

        long filtered = System.nanoTime();
        once(
                "filter to its first rows",
                () -> {
                    open().packets.window.select(0);
                    open().filter.apply("infiniband.bth.opcode == 12");
                },
                () -> !open().packets.window.shown.get().rows().isEmpty());
        repeat(
                "jump while filtering",
                () -> selectAny(open().packets.window),
                () -> open().packets.isFiltering());
        millis(() -> {}, () -> !open().packets.isFiltering());
        System.out.println("filtering to " + open().packets.displayedCount() + " packets: "
                + (System.nanoTime() - filtered) / 1_000_000 + " ms");

        for (View view : List.of(View.SEQUENCE, View.PLOTS, View.KEYS, View.OPERATIONS)) {
            once("first showing of " + view.title, () -> open().view.set(view), idle);
        }
        repeat(
                "jump among " + open().operations.size() + " operations",
                () -> selectAny(open().operations.window),
                () -> true);
        once("sorting them by latency", () -> open().operations.cycleSort("latency_ns"), idle);
        ManagementFactory.getMemoryMXBean().gc();
        System.out.println("heap in use at the end: "
                + (ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20) + " MB of "
                + (Runtime.getRuntime().maxMemory() >> 20));
        long free = Scratch.standard().parent().toFile().getUsableSpace();
        onWindow(() -> {
            window.close();
            return true;
        });
        System.out.println("temporary space freed by closing: "
                + ((Scratch.standard().parent().toFile().getUsableSpace() - free) >> 20) + " MB");
    }
}
