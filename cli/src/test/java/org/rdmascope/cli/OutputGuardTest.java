package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;

/** What an output may replace, and who may read it. */
class OutputGuardTest {
    private static final Path SAMPLE = Samples.named("rxe-rnr-exhausted");

    @TempDir
    Path folder;

    private Path mine;

    @BeforeEach
    void copyTheSample() throws IOException {
        mine = Files.write(folder.resolve("mine.pcap"), Files.readAllBytes(SAMPLE));
    }

    private static Run run(String command, Path in, Path out) throws IOException {
        return Run.withInput(
                Files.readAllBytes(in),
                Stream.of(command.split(" ", -1))
                        .map(word -> word.equals("IN") ? in : word.equals("OUT") ? out : word)
                        .toArray());
    }

    private static String mode(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"-r IN -w OUT", "-i IN -w OUT", "record IN -w OUT", "share IN -w OUT", "analyze IN --html OUT"})
    void anInputIsRefusedUnderAnyName(String command) throws IOException {
        for (Path name : List.of(
                folder.resolve("./mine.pcap"),
                Files.createSymbolicLink(folder.resolve("soft"), mine),
                Files.createLink(folder.resolve("hard"), mine))) {
            Run run = run(command, mine, name);
            assertThat(run.status()).isNotZero();
            assertThat(run.err()).containsPattern("being read|would overwrite");
            assertThat(name).hasSameBinaryContentAs(SAMPLE);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "share - -w mine.pcap < mine.pcap",
                "findings - -w mine.pcap < mine.pcap",
                "-r /dev/fd/3 -w mine.pcap 3< mine.pcap",
                "-r mine.pcap -w - >> mine.pcap",
                "compare mine.pcap mine.pcap 1<> mine.pcap"
            })
    void anInputIsRefusedUnderAnyDescriptor(String command) throws IOException {
        Run run = Child.inShell(folder, "rdmascope " + command);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("it is the capture being read");
        assertThat(mine).hasSameBinaryContentAs(SAMPLE);
    }

    @Test
    void neitherAReportNorATableReplacesACaptureOfAnyForm() throws IOException {
        Path packed = folder.resolve("packed");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(SAMPLE, out);
        }
        Path target = folder.resolve("io.parquet");
        for (byte[] capture : List.of(
                Files.readAllBytes(SAMPLE),
                Arrays.copyOf(Files.readAllBytes(SAMPLE), 10),
                Frames.saved(Frames.of(SAMPLE), CaptureFormat.PCAPNG),
                Files.readAllBytes(packed),
                Arrays.copyOf(Files.readAllBytes(packed), 12))) {
            Files.write(target, capture);
            for (Run run : List.of(Run.of("analyze", "--html", target, mine), Run.of("export", mine, "-o", folder))) {
                assertThat(run.status()).isEqualTo(2);
                assertThat(run.err()).contains(target + ": it is a capture");
                assertThat(run.out()).isEmpty();
                assertThat(target).hasBinaryContent(capture);
            }
        }
    }

    @Test
    void thePageDoesNotReplaceWhatTheSameRunSaved() throws IOException {
        Path saved = folder.resolve("saved");
        Run run = run("analyze - -w OUT --html " + folder.resolve("./saved"), mine, saved);
        assertThat(run.status()).isEqualTo(2);
        assertThat(Frames.of(saved)).hasSameSizeAs(Frames.of(SAMPLE));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-r IN -w OUT",
                "-r IN -Y infiniband -w OUT",
                "-i - -w OUT",
                "analyze - -w OUT",
                "record IN -w OUT"
            })
    void payloadsAreReadableOnlyByTheirOwner(String command) throws IOException {
        Files.setPosixFilePermissions(mine, PosixFilePermissions.fromString("rw-rw-rw-"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), folder.resolve("not yet"));
        try (InputStream earlierReader = Files.newInputStream(mine)) {
            for (Path target : List.of(folder.resolve("new"), mine, link, link)) {
                Run run = run(command, SAMPLE, target);
                assertThat(run.status()).as(run.err()).isZero();
                assertThat(Frames.of(target)).isNotEmpty();
                assertThat(mode(target)).as("%s", target).isEqualTo("rw-------");
            }
            assertThat(earlierReader).hasBinaryContent(Files.readAllBytes(SAMPLE));
        }
        assertThat(link).isSymbolicLink();
    }

    @ParameterizedTest
    @ValueSource(strings = {"share IN -w OUT", "analyze IN --html OUT"})
    void whatHoldsNoPayloadsReplacesItsLikeAndKeepsItsPermissions(String command) throws IOException {
        Path target = folder.resolve("out");
        assertThat(run(command, mine, target).status()).isZero();
        assertThat(mode(target)).isEqualTo(mode(mine));
        Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-r-----"));
        assertThat(run(command, mine, target).status()).isZero();
        assertThat(mode(target)).isEqualTo("rw-r-----");
    }
}
