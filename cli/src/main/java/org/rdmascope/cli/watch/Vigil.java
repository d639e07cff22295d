package org.rdmascope.cli.watch;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.rdmascope.cli.input.CaptureFlags;
import org.rdmascope.cli.input.Reading;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.Signals;
import org.rdmascope.output.watch.Misses;
import org.rdmascope.source.live.Device;
import org.rdmascope.source.live.Devices;
import org.rdmascope.source.live.Intake;
import org.rdmascope.source.live.LiveCapture;

/** Captures on the devices that are up, and begins anew whenever one goes or comes back. No silence of a dead link is put down to a host. */
final class Vigil {
    private static final long LOOK_MILLIS = 500;

    /** What is done with each stretch of capturing. */
    interface Stretch {
        void run(Reading reading, LiveCapture.Pulse pulse) throws IOException;
    }

    private final Console console;
    private final CaptureFlags flags;
    private final Misses misses;
    private final Consumer<Boolean> capturing;
    private final List<String> devices;
    private final long start = System.nanoTime();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private long lastLook = start;
    private boolean hasChanged;

    Vigil(Console console, CaptureFlags flags, Misses misses, Consumer<Boolean> capturing) throws IOException {
        this.console = console;
        this.flags = flags;
        this.misses = misses;
        this.capturing = capturing;
        devices = flags.realDevices();
        // A name that is unknown at the start is more likely mistyped than away.
        for (String name : devices) {
            Device unused = Devices.system().find(name);
        }
    }

    private List<String> absent() {
        return devices.stream().filter(name -> !Devices.system().isUp(name)).toList();
    }

    private boolean isOver() {
        return stopped.getCount() == 0 || System.nanoTime() - start >= flags.longestNanos();
    }

    void run(Stretch stretch) throws IOException {
        try (Signals unused = new Signals(count -> stopped.countDown())) {
            for (boolean isFirst = true; !isOver(); isFirst = false) {
                List<String> absent = absent();
                absent.forEach(name -> misses.blind(name, "its link is down, or it is gone", Intake.wallClock()));
                if (absent.size() < flags.deviceCount() && !capture(stretch, absent, isFirst)) {
                    return;
                }
                capturing.accept(false);
                boolean unusedToo = stopped.await(LOOK_MILLIS, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns whether to go on. */
    private boolean capture(Stretch stretch, List<String> absent, boolean isFirst) throws IOException {
        List<String> present =
                devices.stream().filter(name -> !absent.contains(name)).toList();
        boolean wasOpened = false;
        hasChanged = false;
        try (Reading reading = flags.openWithout(absent, console)) {
            wasOpened = true;
            present.forEach(name -> misses.seeing(name, Intake.wallClock()));
            capturing.accept(absent.isEmpty());
            try {
                stretch.run(reading, now -> look(reading, absent));
            } finally {
                if (reading.wasSignalled()) {
                    stopped.countDown();
                }
            }
            return hasChanged;
        } catch (IOException e) {
            // What fails at the start, such as a lack of permission, will not mend itself. Nor can a pipe be read
            // again.
            if ((isFirst && !wasOpened) || devices.size() < flags.deviceCount()) {
                throw e;
            }
            present.forEach(name -> misses.blind(name, String.valueOf(e.getMessage()), Intake.wallClock()));
            return true;
        }
    }

    private void look(Reading reading, List<String> absent) {
        if (System.nanoTime() - lastLook >= TimeUnit.MILLISECONDS.toNanos(LOOK_MILLIS) && !hasChanged) {
            lastLook = System.nanoTime();
            hasChanged = devices.size() == flags.deviceCount() && !absent().equals(absent);
            if (hasChanged || isOver()) {
                reading.end();
            }
        }
    }
}
