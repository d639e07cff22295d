package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.testing.BenchmarkTraffic;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** The output is the same, byte for byte, on any number of threads. */
class ThreadsTest {
    private static final List<String> COMMANDS = List.of(
            "analyze --details",
            "operations --format json",
            "operations --format csv",
            "-T fields -E header=y -e frame.number -e frame.time_relative -e frame.time_delta -e ip.src -Y frame.len>80 -r",
            "io --format json",
            "chains",
            "-r",
            "-T fields -e frame.time_delta_displayed -Y frame.len>80 -r",
            "-T fields -e frame.number -Y frame.time_delta_displayed<0.001 -r",
            "-T fields -e frame.time_delta -e infiniband.bth.psn -e rdma.icrc -e tcp.len -r",
            "-Y rdma.finding -r");

    private static Run run(String command, Path capture, int threads) {
        return run(command, List.of(capture), threads);
    }

    private static Run run(String command, List<Path> captures, int threads) {
        return Run.of(Stream.of(List.of(command.split(" ", -1)), captures, List.of("--threads", threads))
                .flatMap(List::stream)
                .toArray());
    }

    private static void same(String command, Path capture, int threads) {
        assertThat(run(command, capture, threads))
                .as("%s %s on %d threads", command, capture, threads)
                .isEqualTo(run(command, capture, 1));
    }

    @Test
    void forEverySample() {
        Samples.all().forEach(sample -> COMMANDS.forEach(command -> same(command, sample, 3)));
    }

    /** Long enough for many batches of frames and of rows. Frames are left out and doubled, bits flipped, and the end cut. */
    @Property(tries = 24, seed = "1", shrinking = ShrinkingMode.OFF)
    void forAnyTrafficAndDamage(
            @ForAll @IntRange(max = 4) int kind, @ForAll @IntRange(min = 2, max = 17) int threads, @ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        Trace trace = new Trace();
        BenchmarkTraffic.generate(
                List.of("roce", "iwarp", "iser", "nvme", "large").get(kind),
                kind == 4 ? 1500 : 1000 + random.nextInt(30_000),
                trace);
        byte[] bytes = trace.keeping(number -> random.nextInt(500) > 0)
                .duplicating(number -> random.nextInt(500) == 0)
                .pcap();
        for (int flips = random.nextInt(10); flips > 0; flips--) {
            bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
        }
        Path capture = Files.write(
                Files.createTempFile("rdmascope-", ".pcap"), Arrays.copyOf(bytes, bytes.length - random.nextInt(100)));
        try {
            same(COMMANDS.get(0), capture, threads);
            same(COMMANDS.get(1 + random.nextInt(2)), capture, threads);
            same(COMMANDS.get(3), capture, threads);
            same(COMMANDS.get(4 + random.nextInt(COMMANDS.size() - 4)), capture, threads);
        } finally {
            Files.delete(capture);
        }
    }

    @Test
    void alsoForTheFilesOfARing(@TempDir Path folder) throws IOException {
        Trace trace = new Trace();
        BenchmarkTraffic.generate("nvme", 6000, trace);
        List<Path> ring = new ArrayList<>();
        for (int file = 0; file < 3; file++) {
            int part = file;
            byte[] bytes =
                    trace.keeping(number -> Math.min(2, number / 2000) == part).pcap();
            ring.add(Files.write(folder.resolve("ring.pcap" + (file + 1)), bytes));
        }
        for (String command : COMMANDS) {
            Run alone = run(command, ring, 1);
            assertThat(alone.status()).isZero();
            assertThat(run(command, ring, 4)).as(command).isEqualTo(alone);
        }
    }

    @Test
    void alsoInParquet(@TempDir Path folder) throws IOException {
        Trace trace = new Trace();
        BenchmarkTraffic.generate("iser", 40_000, trace);
        Path capture = Files.write(folder.resolve("iser.pcap"), trace.pcap());
        for (int threads : List.of(1, 4)) {
            assertThat(Run.of("export", capture, "-o", folder.resolve("on" + threads), "--threads", threads)
                            .status())
                    .isZero();
        }
        for (String table : List.of("operations", "chains", "io")) {
            assertThat(folder.resolve("on4/" + table + ".parquet"))
                    .hasSameBinaryContentAs(folder.resolve("on1/" + table + ".parquet"));
        }
    }

    @Test
    void noThreadAtAllIsWrongUsage() {
        assertThat(run("analyze", Samples.named("rxe-nvme"), 0).status()).isEqualTo(1);
    }
}
