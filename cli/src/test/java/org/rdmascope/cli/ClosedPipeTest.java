package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.source.Frame;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;

/** A reader that goes away, as {@code head} does, costs only the text that it did not read. */
class ClosedPipeTest {
    private static final Path FAULT = Samples.named("rxe-rnr-exhausted");

    @TempDir
    Path folder;

    /** Writes {@code long.pcap}, whose list of packets no pipe holds, and returns how many it has. */
    private int writeLongCapture() throws IOException {
        List<Frame> once = Frames.of(FAULT);
        List<Frame> frames = Collections.nCopies(1 + 10_000 / once.size(), once).stream()
                .flatMap(List::stream)
                .toList();
        Files.write(folder.resolve("long.pcap"), Frames.saved(frames, CaptureFormat.PCAP));
        return frames.size();
    }

    @Test
    void theGateStillFailsAndThePageIsWritten() throws IOException {
        Files.copy(FAULT, folder.resolve("fault.pcap"));
        Run run = Child.inShell(folder, "rdmascope analyze fault.pcap --fail-on error --html page | true");
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).isEmpty();
        assertThat(Files.readString(folder.resolve("page"))).contains("</html>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-r long.pcap -P -w out | head -1",
                "-r long.pcap -2 -P -w out | head -1",
                "-i - -P -w out < long.pcap | head -1",
                "findings - --early -w out < long.pcap | true"
            })
    void everyPacketIsStillSaved(String command) throws IOException {
        int packets = writeLongCapture();
        assertThat(Child.inShell(folder, "rdmascope " + command).status()).isZero();
        assertThat(Frames.of(folder.resolve("out"))).hasSize(packets);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"analyze cut", "findings cut", "findings - < cut", "-r cut", "-r - < cut", "share cut -w out"})
    void damageThatWasFoundIsStillReported(String command) throws IOException {
        byte[] whole = Files.readAllBytes(FAULT);
        Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length - 10));
        Run run = Child.inShell(folder, "rdmascope " + command + " | true");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("cut short");
    }

    /** The input never ends, so only the reader's leaving can end the command. */
    @Test
    void aCommandThatOnlyPrintsEndsQuietlyWithItsReader() throws IOException {
        writeLongCapture();
        Run run = Child.inShell(folder, """
                (cat long.pcap; while tail -c +25 long.pcap; do :; done) 2>/dev/null |
                    (rdmascope -r -; echo "status $?" >&2) | head -1
                """);
        assertThat(run.lines()).hasSize(1);
        assertThat(run.err()).isEqualTo("status 0\n");
    }
}
