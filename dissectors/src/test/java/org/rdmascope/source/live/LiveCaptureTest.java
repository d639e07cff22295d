package org.rdmascope.source.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.engine.Options;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.Captures;
import org.rdmascope.testing.BenchmarkTraffic;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** The library, on sources that need no privilege. */
@Timeout(60)
class LiveCaptureTest {
    private static final Path SAMPLE = Samples.named("rxe-all-operations");

    @TempDir
    Path folder;

    private final Outcome outcome = new Outcome();

    private CaptureStatus analyse(Source source, Plan plan) throws IOException {
        try (LiveCapture capture = LiveCapture.start(source, plan)) {
            capture.analyse(outcome.engine(Options.DEFAULT, null), now -> {});
            return capture.status();
        }
    }

    private static Source stream(byte[] capture) {
        return Source.stream("the test", new ByteArrayInputStream(capture));
    }

    @Test
    void aCommandGetsItsArgumentsAsTheyAreAndItsDropsAreUnknown() throws IOException {
        Path odd = Files.copy(SAMPLE, folder.resolve("a b; $(c) *"));
        CaptureStatus status = analyse(Source.command(CommandWords.split("cat '" + odd + "'")), Plan.UNLIMITED);
        assertThat(status.counts()).isEqualTo("56 packets captured, drops unknown");
        assertThat(outcome.operations).hasSameSizeAs(Trace.of(SAMPLE).analyse().operations);
    }

    @Test
    void wordsForARemoteShellSurviveIt() throws IOException {
        List<String> words = CommandWords.ssh("-oX", "mlx5_0", "port 1 or it's $(x)");
        int host = words.indexOf("-oX");
        assertThat(words.get(host - 1)).isEqualTo("--");
        String remote = String.join(" ", words.subList(host + 2, words.size()));
        Process shell = new ProcessBuilder("sh", "-c", "printf '%s\\n' " + remote).start();
        assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8).lines())
                .endsWith("mlx5_0", "--", "port 1 or it's $(x)");
    }

    @Test
    void aCommandThatFailsIsQuotedAndItsPacketsAreKept() {
        Source source =
                Source.command(List.of("sh", "-c", "cat \"$0\"; echo 'link lost' >&2; exit 9", SAMPLE.toString()));
        assertThatThrownBy(() -> analyse(source, Plan.UNLIMITED)).hasMessage("sh ended with status 9: link lost");
        assertThat(outcome.capture.frames).isEqualTo(56);
        assertThatThrownBy(() -> analyse(Source.command(List.of("no-such-program")), Plan.UNLIMITED))
                .hasMessageStartingWith("cannot run no-such-program");
    }

    @Test
    void dropsThatARemoteTcpdumpCountsAreSavedAndBecomeAFinding() throws IOException {
        Path saved = folder.resolve("saved.pcapng");
        analyse(
                Source.command(
                        List.of("sh", "-c", "cat \"$0\"; echo '17 packets dropped by kernel' >&2", SAMPLE.toString())),
                Plan.UNLIMITED.savingTo(new Destination.OneFile(saved, CaptureFormat.PCAPNG)));
        assertThat(outcome.only(CaptureRule.CAPTURE_LOSS).count()).isEqualTo(17);
        Outcome later = new Outcome();
        try (FrameSource source = Captures.open(saved)) {
            later.engine(Options.DEFAULT, null).run(source);
        }
        assertThat(later.findings).isEqualTo(outcome.findings);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(saved)))
                .isEqualTo("rw-------");
    }

    @Test
    void followsAFileThatGrowsInTheMiddleOfAPacket() throws IOException {
        byte[] whole = Files.readAllBytes(SAMPLE);
        Path file = Files.write(folder.resolve("growing"), Arrays.copyOf(whole, 30_001));
        try (LiveCapture capture = LiveCapture.start(Source.growingFile(file), Plan.UNLIMITED)) {
            capture.analyse(outcome.engine(Options.DEFAULT, null), now -> {
                if (capture.status().packets() == 56) {
                    capture.stop();
                } else if (capture.status().packets() > 0 && Files.size(file) < whole.length) {
                    Files.write(file, Arrays.copyOfRange(whole, 30_001, whole.length), StandardOpenOption.APPEND);
                }
            });
        }
        assertThat(outcome.capture.frames).isEqualTo(56);
    }

    @Test
    void aSmallSpoolHoldsTheSourceBackAndLosesNothing() throws IOException {
        Trace trace = new Trace();
        BenchmarkTraffic.generate("roce", 100_000, trace);
        Plan small = new Plan(Plan.NO_LIMIT, Plan.NO_LIMIT, Plan.NO_LIMIT, 50_000, null);
        CaptureStatus status = analyse(stream(trace.pcap()).asLive(), small);
        assertThat(outcome.capture.frames).isEqualTo(trace.last());
        assertThat(outcome.findings).isEmpty();
        assertThat(status.peakLag()).isBetween(1L, 5000L);
        assertThat(status.summary()).contains("the spool was full");
    }

    @Test
    void severalSourcesAreMergedByTimeEachAsAnInterface() throws IOException {
        List<Frame> frames = Frames.of(SAMPLE);
        List<Source> halves = new ArrayList<>();
        for (String name : List.of("even", "odd")) {
            List<Frame> half = frames.stream()
                    .filter(frame -> frame.number % 2 == halves.size())
                    .toList();
            halves.add(Source.stream(name, new ByteArrayInputStream(Frames.saved(half, CaptureFormat.PCAP))));
        }
        Path saved = folder.resolve("saved.pcapng");
        analyse(Source.together(halves), Plan.UNLIMITED.savingTo(new Destination.OneFile(saved, CaptureFormat.PCAPNG)));
        List<Frame> merged = Frames.of(saved);
        assertThat(merged.stream().map(frame -> frame.time))
                .isEqualTo(frames.stream().map(frame -> frame.time).toList());
        assertThat(merged.stream().map(frame -> frame.origin.interfaceName() + Frames.hex(frame)))
                .containsExactlyInAnyOrderElementsOf(frames.stream()
                        .map(frame -> (frame.number % 2 == 0 ? "even" : "odd") + Frames.hex(frame))
                        .toList());
    }

    @Test
    void framesKeepTheirInterfacesThroughTheSpool() throws IOException {
        List<Frame> frames = Frames.of(SAMPLE).subList(0, 3);
        frames.get(1).interfaceId = 1;
        byte[] file = Frames.saved(frames, CaptureFormat.PCAPNG);
        byte[] twoSections = new Bytes()
                .add(Frames.saved(List.of(), CaptureFormat.PCAPNG))
                .add(file)
                .toArray();
        List<Integer> interfaces = new ArrayList<>();
        try (LiveCapture capture = LiveCapture.start(stream(twoSections), Plan.UNLIMITED)) {
            capture.analyse(
                    outcome.engine(Options.DEFAULT, (frame, dissection) -> interfaces.add(frame.interfaceId)),
                    now -> {});
        }
        assertThat(interfaces).containsExactly(1, 2, 1);
    }
}
