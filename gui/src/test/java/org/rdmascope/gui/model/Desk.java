package org.rdmascope.gui.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.rdmascope.browse.PacketRow;
import org.rdmascope.engine.Options;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.gui.settings.Settings;
import org.rdmascope.store.Scratch;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** The models with no window. The test's thread stands in for the window's. */
final class Desk implements AutoCloseable {
    final List<Problem> problems = new ArrayList<>();
    final Preferences preferences = new Preferences(Settings.DEFAULT);
    final Background background;
    final Workspace workspace;

    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();

    Desk() {
        this(Scratch.standard());
    }

    Desk(Scratch scratch) {
        background = new Background(events::add);
        background.onProblem(problems::add);
        workspace = new Workspace(preferences, background, scratch);
    }

    OpenCapture open(String sample) {
        return open(Samples.named(sample));
    }

    OpenCapture open(Path file) {
        OpenCapture opened = start(Origin.of(List.of(file)));
        until(opened.reading::hasEnded);
        settle();
        return opened;
    }

    /** Returns as soon as the capture is open. */
    OpenCapture start(Origin origin) {
        List<OpenCapture> opened = new ArrayList<>();
        workspace.open(origin, Options.DEFAULT, opened::add);
        until(() -> !opened.isEmpty());
        return opened.get(0);
    }

    void settle() {
        until(background::isIdle);
    }

    void until(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        try {
            for (workspace.tick(); !condition.getAsBoolean(); workspace.tick()) {
                assertTrue(System.nanoTime() < deadline, () -> "it never happened; problems: " + problems);
                Runnable event = events.poll(5, TimeUnit.MILLISECONDS);
                if (event != null) {
                    event.run();
                }
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    Problem problem() {
        until(() -> !problems.isEmpty());
        return problems.remove(0);
    }

    /** Every row of a list, through its window. */
    static <T> List<T> all(RowWindow<T> window) {
        window.setCapacity(100_000);
        return window.shown.get().rows();
    }

    static List<Long> frames(OpenCapture open) {
        return all(open.packets.window).stream().map(PacketRow::frame).toList();
    }

    static Path write(Path file, Trace trace) throws IOException {
        return Files.write(file, trace.pcap());
    }

    @Override
    public void close() {
        workspace.shutDown();
        assertThat(problems).as("problems that the test did not expect").isEmpty();
    }
}
