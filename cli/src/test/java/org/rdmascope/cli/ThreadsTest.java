package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.testing.Samples;

class ThreadsTest {
    private static void same(Path capture) {
        for (String command : List.of("analyze", "operations", "io")) {
            assertThat(Run.of(command, capture, "--threads", 2))
                    .as("%s %s", command, capture)
                    .isEqualTo(Run.of(command, capture, "--threads", 1));
        }
    }

    @Test
    void everySampleGivesTheSameOutputOnOneThreadAndOnTwo() {
        Samples.all().forEach(ThreadsTest::same);
    }

    @Test
    void soDoesADamagedOne(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        for (Path sample : Samples.all()) {
            byte[] bytes = Files.readAllBytes(sample);
            for (int i = 0; i < 10; i++) {
                bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
            }
            same(Files.write(folder.resolve("damaged.pcap"), Arrays.copyOf(bytes, 1 + random.nextInt(bytes.length))));
        }
    }
}
