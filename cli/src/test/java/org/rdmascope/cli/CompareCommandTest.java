package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.model.Transport;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;

class CompareCommandTest {
    private static final Path GOOD = Samples.named("rxe-iser-lio-ipv6");

    @Test
    void aCaptureDoesNotDifferFromItself() {
        assertThat(Run.of("compare", GOOD, GOOD).out()).startsWith("0 of ");
        assertThat(Run.of("compare", GOOD, GOOD, "--format", "json").out()).isEmpty();
        assertThat(Run.of("compare", GOOD, GOOD, "--all").out())
                .contains("MaxBurstLength")
                .doesNotContain("*");
    }

    @Test
    void privateDataAndItsEffectAreShown() {
        Run run = Run.of("compare", GOOD, Samples.named("rxe-iser-lio-no-remote-invalidate"));
        assertThat(run.status()).isZero();
        assertThat(run.out())
                .containsPattern("remote invalidation +agreed +not allowed by the initiator")
                .containsPattern("advertised keys invalidated +remotely +locally")
                .doesNotContain("MaxBurstLength");
    }

    @Test
    void theFindingOfTheBadCaptureComesFirst() {
        Path bad = Samples.named("rxe-iser-chap-failure");
        List<String> rows = Run.of("compare", GOOD, bad, "--format", "json").lines();
        assertThat(rows.get(0))
                .startsWith("{\"topic\":\"findings\",\"name\":\"login-failed\",\"good\":null,\"bad\":\"error");
        assertThat(rows)
                .contains(
                        "{\"topic\":\"login\",\"name\":\"AuthMethod\",\"good\":null,\"bad\":\"CHAP\",\"differs\":true,\"ratio\":null,\"bad_frame\":3}");
        assertThat(Run.of("compare", GOOD, bad).out()).contains("only in good").doesNotContain("CHAP_");
    }

    @Test
    void latencyDiffersOnlyWhenFarApart(@TempDir Path folder) throws IOException {
        Path fast = Files.write(folder.resolve("fast"), reads(10));
        assertThat(Run.withInput(reads(12), "compare", fast, "-").out()).startsWith("0 of ");
        assertThat(Run.withInput(reads(50), "compare", fast, "-").out())
                .containsPattern("Read of 512 B, median +10 ms +50 ms");
    }

    @Test
    void thePageHasAVerdictAndTheRowsHaveRatios(@TempDir Path folder) throws IOException {
        Path fast = Files.write(folder.resolve("fast"), reads(10));
        Path slow = Files.write(folder.resolve("slow"), reads(50));
        Path refused = Samples.named("rxe-iser-chap-failure");
        assertThat(page(fast, slow, folder))
                .contains("times as long in slow, a median of 50 ms against 10 ms.", "extra time is in the target");
        assertThat(page(slow, fast, folder)).contains("No new fault shows in fast");
        assertThat(page(fast, fast, folder)).contains("The two captures are alike");
        assertThat(page(GOOD, refused, folder)).contains("Only rxe-iser-chap-failure.pcap has this fault");
        assertThat(page(refused, GOOD, folder)).contains("given as the one that works");
        assertThat(Run.of("compare", fast, slow, "--format", "csv").lines())
                .anyMatch(line -> line.matches(".*median\",10 ms,50 ms,true,4\\.99\\d*,\\d+"));
    }

    private static String page(Path good, Path bad, Path folder) throws IOException {
        Path page = folder.resolve("page.html");
        assertThat(Run.of("compare", good, bad, "--html", page).status()).isZero();
        return Files.readString(page);
    }

    private static byte[] reads(int milliseconds) {
        Dialogue link = Storage.NVME.open(Transport.ROCEV2);
        for (int tag = 1; tag <= 10; tag++) {
            Storage.NVME.ask(link, tag);
            link.trace.pause(milliseconds * Trace.MILLISECOND);
            Storage.NVME.complete(link, tag, true);
        }
        return link.trace.pcap();
    }

    @Test
    void badInputIsNamedAndACutFileIsStillCompared() throws IOException {
        Run missing = Run.of("compare", GOOD, "absent.pcap");
        assertThat(List.<Object>of(missing.status(), missing.out())).containsExactly(2, "");
        assertThat(missing.err()).contains("absent.pcap");
        Run cut = Run.withInput(Arrays.copyOf(Files.readAllBytes(GOOD), 5000), "compare", GOOD, "-");
        assertThat(cut.status()).isEqualTo(2);
        assertThat(cut.out()).contains("things compared differ");
        assertThat(Run.of("compare", "-", "-").status()).isEqualTo(1);
        assertThat(Run.of("compare", GOOD).status()).isEqualTo(1);
    }
}
