package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.testing.Samples;

/** The pages of {@code analyze} and {@code compare}, which people attach to bug reports. */
class PageTest {
    private static final Path GOOD = Samples.named("rxe-iser-lio-ipv6");
    private static final Path BAD = Samples.named("rxe-iser-chap-failure");

    @TempDir
    Path folder;

    private String page(Object... arguments) throws IOException {
        Path page = folder.resolve("page.html");
        Run.of(Stream.concat(Stream.of(arguments), Stream.of("--html", page)).toArray());
        return Files.readString(page);
    }

    private Path copy(Path capture, String name) throws IOException {
        Path copy = folder.resolve("a customer").resolve(name);
        Files.createDirectories(copy.getParent());
        return Files.copy(capture, copy);
    }

    @Test
    void itOpensAsTheReportDoesAndIsDatedAndSigned() throws IOException {
        assertThat(page("analyze", Samples.incident("rxe-srq-exhausted")))
                .containsSubsequence("class=\"verdict", "<dt>When", "<dt>At fault", "<dt>Evidence", "<dt>Next", "<h2>")
                .containsPattern("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d UTC")
                .contains("Written by " + Run.of("--version").out().strip())
                .containsOnlyOnce("<h3>The receiver had no receive posted");
    }

    @Test
    void itNamesNoFolderThatItCanDoWithout() throws IOException {
        Path taps = Samples.ROOT.resolve("testing/captures/paths");
        Path client = copy(taps.resolve("rxe-path-drop.client.pcap.gz"), "client/tap.pcap.gz");
        Path server = copy(taps.resolve("rxe-path-drop.server.pcap.gz"), "server/tap.pcap.gz");
        Path cut = copy(GOOD, "cut.pcap");
        Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 3000));
        List<String> pages = List.of(
                page("analyze", client, server),
                page(
                        "analyze",
                        client,
                        Path.of("")
                                .toAbsolutePath()
                                .relativize(taps.toAbsolutePath())
                                .resolve("rxe-path-drop.server.pcap.gz")),
                page("analyze", cut),
                page("compare", cut, client));
        assertThat(pages.get(0)).contains("between client/tap.pcap.gz and server/tap.pcap.gz");
        assertThat(pages.get(2)).contains("cut.pcap: the capture is cut short");
        assertThat(pages)
                .allSatisfy(page -> assertThat(page)
                        .doesNotContain(
                                "customer", "testing/", folder.getFileName().toString()));
    }

    @Test
    void aComparisonHasTheDifferencesFirstAndNoSecrets() throws IOException {
        assertThat(page("compare", GOOD, BAD))
                .containsSubsequence("things compared differ", "UTC", "login-failed", "No difference", "Written by")
                .doesNotContain("<script", "<details open", "CHAP_R=0x");
        assertThat(page("compare", GOOD, BAD, "--all", "--format", "json")).contains("<details open");
    }

    @Test
    void aComparisonNeverReplacesACapture() throws IOException {
        Path bad = copy(BAD, "bad.pcap");
        assertThat(Run.of("compare", GOOD, bad, "--html", bad).status()).isEqualTo(1);
        assertThat(Run.of("compare", GOOD, BAD, "--html", bad).status()).isEqualTo(2);
        assertThat(bad).hasSameBinaryContentAs(BAD);
    }
}
