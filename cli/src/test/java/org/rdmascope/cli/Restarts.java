package org.rdmascope.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.rdmascope.source.live.DeviceSettings;
import org.rdmascope.source.live.Devices;
import org.rdmascope.source.live.LiveCapture;
import org.rdmascope.source.live.Plan;
import org.rdmascope.source.live.Source;

/** A program that starts and closes captures of a device, and prints what it holds: DEVICE CAPTURES-A-ROUND ROUNDS. */
final class Restarts {
    /** A capture mostly waits as it ends. */
    private static final int AT_ONCE = 25;

    private Restarts() {}

    public static void main(String[] words) throws Exception {
        Source source = Source.device(Devices.system().find(words[0]), new DeviceSettings("udp", 256, 1 << 20, false));
        Callable<Boolean> capture = () -> {
            try (LiveCapture running = LiveCapture.start(source, Plan.UNLIMITED)) {
                running.stop();
                running.await(now -> {});
                return true;
            }
        };
        for (int round = 0; round < Integer.parseInt(words[2]); round++) {
            ExecutorService pool = Executors.newFixedThreadPool(words[0].startsWith("mlx") ? 1 : AT_ONCE);
            for (Future<Boolean> done : pool.invokeAll(Collections.nCopies(Integer.parseInt(words[1]), capture))) {
                done.get();
            }
            pool.shutdown();
            print();
        }
    }

    private static void print() throws IOException, InterruptedException {
        for (int tries = 0; tries < 100 && threads() > 0; tries++) {
            Thread.sleep(50);
        }
        List<String> maps = Files.readAllLines(Path.of("/proc/self/maps"));
        System.out.printf(
                "%d threads, %d descriptors, %d kernel buffers%n",
                threads(),
                new File("/proc/self/fd").list().length,
                maps.stream().filter(line -> line.contains("socket:")).count());
        Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmRSS"))
                .forEach(System.err::println);
    }

    private static long threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("rdmascope"))
                .count();
    }
}
