package org.rdmascope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.model.Transport;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

class AnalyzeCommandTest {
    @TempDir
    Path folder;

    private Path file(byte[] content) throws IOException {
        return Files.write(folder.resolve("capture.pcap"), content);
    }

    @Test
    void theDetailsFitTwoScreens() {
        Run run = Run.of("analyze", Samples.named("siw-iser-lio-parallel"), "--details");
        assertThat(run.status()).isZero();
        assertThat(run.err()).isEmpty();
        assertThat(run.lines()).hasSizeLessThan(110);
        assertThat(run.out())
                .containsSubsequence("no fault found", "192.0.2.2:3260", "iSER")
                .contains("128", "remote invalidation", "[register]", "invalidate");
    }

    @Test
    void theVerdictComesFirstWithItsEvidence() {
        assertThat(Run.of("analyze", Samples.named("rxe-window-remote-invalidate"))
                        .out()
                        .replaceAll("\\s+", " "))
                .contains("key-used-after-invalidate", "NAK 0x62", "IBV_WC_REM_ACCESS_ERR")
                .containsSubsequence("remote-access-error", "Connection");
    }

    @ParameterizedTest
    @CsvSource({
        "rxe-all-operations, warning, 0",
        "rxe-snaplen-128, warning, 0",
        "rxe-depth-exceeded, warning, 3",
        "rxe-depth-exceeded, error, 0",
        "rxe-peer-gone, error, 3",
        "rxe-peer-gone, info, 1"
    })
    void failOnMakesAGate(String sample, String severity, int status) {
        assertThat(Run.of("analyze", Samples.named(sample), "--fail-on", severity)
                        .status())
                .isEqualTo(status);
    }

    @ParameterizedTest
    @ValueSource(strings = {"analyze", "connections", "operations", "chains", "io", "findings"})
    void badInputGetsOneLine(String command) throws IOException {
        Map<String, Path> inputs = Map.of(
                "missing.pcap",
                folder.resolve("missing.pcap"),
                "empty",
                Files.createFile(folder.resolve("nothing.pcap")),
                "not a capture",
                file("Dear reader, these are words.".getBytes(UTF_8)));
        inputs.forEach((cause, input) -> {
            Run run = Run.of(command, input);
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.out()).isEmpty();
            assertThat(run.err()).contains(cause).hasLineCount(1);
        });
    }

    @Test
    void aCutFileGivesWhatCameBeforeTheCut() throws IOException {
        byte[] whole = Files.readAllBytes(Samples.named("rxe-window-remote-invalidate"));
        Run run = Run.withInput(Arrays.copyOf(whole, whole.length - 20), "analyze", "-");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).contains("key-used-after-invalidate");
        assertThat(run.err()).contains("cut").hasLineCount(1);
    }

    @Test
    void aCaptureWithNoRdmaExplainsOffload() throws IOException {
        Run run = Run.of(
                "analyze", file(new IwarpDialogue(new Trace()).openTcp(22).trace.pcap()));
        assertThat(run.status()).isZero();
        assertThat(run.out().replaceAll("\\s+", " ")).contains("in hardware, past the network interface");
    }

    /** A failed login whose text tries a terminal, a page and a spreadsheet, and holds secrets. */
    private Path hostileLogin() throws IOException {
        Dialogue iser = Dialogue.over(Transport.ROCEV2)
                .connect(IserMessages.PORT, 4, IserMessages.privateData(true), IserMessages.privateData(true));
        iser.send(
                ACTIVE,
                IserMessages.login(
                        false, 0, "TargetName==cmd()<script>\033[2J\u009b\0CHAP_N=someone\0CHAP_R=0xfeedface\0"));
        iser.send(PASSIVE, IserMessages.login(true, 0x0201, ""));
        iser.write(ACTIVE, 1, 0, "private payload".getBytes(UTF_8));
        return file(iser.trace.pcap());
    }

    @Test
    void textFromPacketsStaysText() throws IOException {
        Path capture = hostileLogin();
        for (Run run : List.of(
                Run.of("analyze", capture, "--details"),
                Run.of("connections", capture, "--format", "csv"),
                Run.of("connections", capture, "--format", "json"),
                Run.of("-r", capture, "-V"),
                Run.of("-r", capture, "-T", "fields", "-e", "iscsi.keyvalue"))) {
            assertThat(run.out()).contains("cmd()").doesNotContain("\033", "\u009b");
        }
    }

    @Test
    void thePageIsSelfContainedEscapedAndFreeOfSecrets() throws IOException {
        Path page = folder.resolve("report.html");
        assertThat(Run.of("analyze", hostileLogin(), "--html", page).status()).isZero();
        assertThat(Files.readString(page))
                .contains("login-failed", "&lt;script&gt;", "<svg")
                .doesNotContain("<script", "someone", "feedface", "private payload", "src=", "href=\"http");
    }

    @Test
    void thePageNeverReplacesTheCapture() throws IOException {
        Path capture = hostileLogin();
        byte[] before = Files.readAllBytes(capture);
        assertThat(Run.of("analyze", capture, "--html", capture).status()).isEqualTo(1);
        assertThat(capture).hasBinaryContent(before);
    }

    @Test
    void findingsAlsoShowOnTheirFrames() {
        Path capture = Samples.named("rxe-window-remote-invalidate");
        assertThat(Run.of(
                                "-r",
                                capture,
                                "-Y",
                                "rdma.finding == \"remote-access-error\"",
                                "-T",
                                "fields",
                                "-e",
                                "frame.number")
                        .lines())
                .contains("28", "29");
        assertThat(Run.of("-r", capture, "-V", "-Y", "frame.number == 29").out())
                .contains("remote-access-error");
        assertThat(Run.of("-r", capture, "-q", "-z", "expert").out()).contains("NAK 0x62");
    }

    @Test
    void dcIsSummarisedByInitiatorAndTarget() {
        assertThat(Run.of("analyze", Samples.named("synthetic-dc"), "--details").out())
                .contains("dc-connect-retried", "targets per initiator: 3", "initiators per target: 1", "6 connects");
    }

    @Test
    void explainGivesARulesOwnText() {
        assertThat(Run.of("explain", "receiver-not-ready").out()).contains("655");
        assertThat(Run.of("explain", "no-such-finding").status()).isEqualTo(1);
    }

    @Test
    void theFindingsPageIsCurrent() {
        assertThat(Samples.ROOT.resolve("docs/findings.md"))
                .as("write it with: ./rdmascope explain --markdown")
                .content(UTF_8)
                .isEqualTo(Run.of("explain", "--markdown").out());
    }

    @Test
    void explainDrawsTheCommandOfAFrame() {
        Path capture = Samples.named("siw-iser-lio-parallel");
        String story = Run.of("explain", capture, "--frame", "275").out();
        assertThat(story)
                .containsSubsequence(
                        "WRITE(10) of 16 KiB",
                        "255, 270-272, 274-277, 279-285, 334 (filter: rdma.io.id == 28)",
                        "advertise 16 KiB 0x6e891a07",
                        "[invalidate 0x950dee02]",
                        "[register 0x950dee03]",
                        "read 16 KiB 0x6e891a07 into 0x950dee03",
                        "completion",
                        "invalidate 0x6e891a07");
        assertThat(Run.of("-r", capture, "-2", "-Y", "rdma.io.id == 28", "-T", "fields", "-e", "frame.number")
                        .lines())
                .hasSize(16)
                .startsWith("255")
                .endsWith("334");
        assertThat(Run.of("explain", capture, "--frame", "99999").err()).contains("has only");
    }

    @Test
    void aFailedReadFailsTheGateAndIsComparedByItself() {
        assertThat(Run.of("analyze", Samples.incident("siw-iser-bad-sectors"), "--fail-on", "warning")
                        .status())
                .isEqualTo(3);
        assertThat(Run.of("compare", Samples.incident("siw-iser-slow-net"), Samples.incident("siw-iser-bad-sectors"))
                        .out())
                .contains("command-failed (READ(10)", "command-failed (WRITE(10)");
        assertThat(Run.of("compare", Samples.incident("siw-iser-slow-net"), Samples.incident("siw-iser-slow-disk"))
                        .out())
                .containsSubsequence("mostly on the network", "mostly in the target");
    }
}
