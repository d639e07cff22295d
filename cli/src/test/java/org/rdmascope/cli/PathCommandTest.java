package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Verdict;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.taps.CaptureSet;
import org.rdmascope.testing.Samples;

class PathCommandTest {
    private static final Path CLIENT = Samples.ROOT.resolve("testing/captures/paths/rxe-path-drop.client.pcap.gz");
    private static final Path SERVER = Samples.ROOT.resolve("testing/captures/paths/rxe-path-drop.server.pcap.gz");

    @Test
    void itSaysWhereThePacketsDied() {
        assertThat(Run.of("path", SERVER, CLIENT).out().replaceAll("\\s+", " "))
                .contains(
                        "5 packets from 192.0.2.1 to 192.0.2.2 were lost between rxe-path-drop.client.pcap.gz and rxe-path-drop.server.pcap.gz",
                        "3.22 s ahead");
        assertThat(Run.of("path", CLIENT, SERVER, "--format", "json").out())
                .contains("\"lost_frames\":[13,28,48,70,171]");
    }

    @Test
    void standardInputIsATapLikeAnyOther() throws IOException {
        assertThat(Run.withInput(Files.readAllBytes(SERVER), "path", CLIENT, "-", "--format", "json")
                        .out())
                .contains("\"downstream\":\"standard input\"", "\"lost\":5");
    }

    @Test
    void capturesThatShareNothingGetAMessage() {
        Run run = Run.of("path", CLIENT, Samples.named("siw-nfs4"));
        assertThat(run.status()).isNotZero();
        assertThat(run.err()).contains("share no RDMA packet");
    }

    @Test
    void thePacketListKeepsEveryFrameAndNamesItsTap() {
        Run run = Run.of(
                "-r",
                CLIENT,
                "-r",
                SERVER,
                "-T",
                "fields",
                "-e",
                "frame.number",
                "-e",
                "rdma.tap.frame",
                "-e",
                "rdma.tap.copy_of");
        assertThat(run.lines())
                .hasSize(Run.of("-r", CLIENT).lines().size()
                        + Run.of("-r", SERVER).lines().size())
                .startsWith("1\t1\t", "2\t1\t1");
    }

    @Test
    void thePageDrawsALadder(@TempDir Path folder) throws IOException {
        Path page = folder.resolve("path.html");
        Run.of("analyze", CLIENT, SERVER, "--html", page);
        assertThat(Files.readString(page))
                .contains("Between the taps", ">#25<", ">#337<", "lost between the taps", ">not seen<");
    }

    static Stream<Path> clients() throws IOException {
        try (Stream<Path> files = Files.list(CLIENT.getParent())) {
            return files.filter(file -> file.toString().endsWith(".client.pcap.gz")).sorted().toList().stream();
        }
    }

    private static String cause(Path... captures) throws IOException {
        List<String> causes = new ArrayList<>();
        Bus results = new Bus()
                .on(
                        Verdict.class,
                        verdict -> causes.add(
                                verdict.finding() == null
                                        ? "none"
                                        : verdict.finding().rule().id()));
        List<CaptureFile> files = Stream.of(captures).map(CaptureFile::of).toList();
        try (FrameSource source =
                files.size() == 1 ? CaptureSet.alone(files.get(0), Set.of()) : CaptureSet.together(files, Set.of())) {
            new Engine(Options.DEFAULT, results, null).run(source);
        }
        return causes.get(0);
    }

    @ParameterizedTest
    @MethodSource("clients")
    void twoTapsThatAreSavedOrSharedAsOneFileKeepTheirCause(Path client, @TempDir Path folder) throws IOException {
        Path server = Path.of(client.toString().replace(".client.", ".server."));
        Path saved = folder.resolve("saved.pcapng");
        Path shared = folder.resolve("shared.pcapng");
        assertThat(Run.of("-r", client, "-r", server, "-w", saved).status()).isZero();
        assertThat(Run.of("share", client, server, "-w", shared).out()).doesNotContain("Differs");
        assertThat(List.of(cause(saved), cause(shared))).containsOnly(cause(client, server));
    }
}
