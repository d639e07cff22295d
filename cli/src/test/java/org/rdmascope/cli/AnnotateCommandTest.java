package org.rdmascope.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.source.Excerpt;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.source.Origin;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.CaptureWriter;
import org.rdmascope.source.file.Captures;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;

/** Files that go to Wireshark's programs, and come back from them. */
class AnnotateCommandTest {
    private static final Path FAULT = Samples.named("rxe-rnr-exhausted");
    private static final Path LIVE = Samples.ROOT.resolve("testing/captures/live/rxe-perftest.pcapng.gz");

    @TempDir
    Path folder;

    private Path written(String name, Object... arguments) {
        Path file = folder.resolve(name + ".pcapng");
        Object[] all = Arrays.copyOf(arguments, arguments.length + 2);
        all[arguments.length] = "-w";
        all[arguments.length + 1] = file;
        Run run = Run.of(all);
        assertThat(run.status()).as(run.err()).isZero();
        return file;
    }

    private static List<String> captureComments(Path file) throws IOException {
        return Frames.of(file).get(0).origin.captureComments();
    }

    private static List<String> frameComments(Path file) throws IOException {
        return Frames.of(file).stream()
                .flatMap(frame -> frame.comments.stream())
                .toList();
    }

    private static String findings(Path file) {
        return Run.of("findings", file, "--format", "json").out();
    }

    @Test
    void wiresharkShowsTheVerdictAndEachFindingWithItsCause() throws Exception {
        Path copy = written("copy", "annotate", Samples.named("siw-nvme-silent"));
        assertThat(Tshark.run("capinfos", "-k", copy).toString())
                .contains("[rdmascope] Verdict: 3 errors", "dead in one direction");
        assertThat(Tshark.run(
                        "tshark",
                        "-r",
                        copy,
                        "-Y",
                        "frame.comment contains \"[rdmascope] ERROR no-response\"",
                        "-T",
                        "fields",
                        "-e",
                        "frame.number",
                        "-e",
                        "frame.comment"))
                .anyMatch(
                        line -> line.startsWith("143\t") && line.contains("Caused by one-way-path: the path is dead"));
        assertThat(findings(copy)).isEqualTo(findings(Samples.named("siw-nvme-silent")));
    }

    @Test
    void theUsersCommentsStayAndOursAreReplaced() throws Exception {
        Path own = folder.resolve("own.pcapng");
        Tshark.run("editcap", "--capture-comment", "rack 7", "-a", "11:look here", FAULT, own);
        Path once = written("once", "annotate", own);
        assertThat(written("twice", "annotate", once)).hasSameBinaryContentAs(once);
        assertThat(captureComments(once)).hasSize(2).startsWith("rack 7");
        assertThat(Frames.of(once).get(10).comments).hasSize(2).startsWith("look here");
        assertThat(Tshark.run("capinfos", once).toString()).contains("Capture application: Editcap");

        Path start = folder.resolve("start.pcapng");
        Tshark.run("editcap", "-r", once, start, "1-11");
        Path again = written("again", "annotate", start);
        assertThat(captureComments(again)).hasSize(2).noneMatch(comment -> comment.contains("never got through"));
        assertThat(frameComments(again))
                .contains("look here")
                .noneMatch(comment -> comment.contains("never got through"));
    }

    @Test
    void snapshotsAndDropCountsStay() throws IOException {
        Path copy = written("copy", "annotate", LIVE);
        assertThat(Run.of("host", copy).lines())
                .hasSize(4)
                .isEqualTo(Run.of("host", LIVE).lines());
        assertThat(findings(copy)).isEqualTo(findings(LIVE));
        assertThat(captureComments(copy)).anyMatch(comment -> comment.contains("INFO adapter-counters"));
    }

    @Test
    void aPipeGivesTheSameAsItsFile() throws IOException {
        Path piped = folder.resolve("piped.pcapng");
        assertThat(Run.withInput(Files.readAllBytes(LIVE), "annotate", "-", "-w", piped)
                        .status())
                .isZero();
        assertThat(piped).hasSameBinaryContentAs(written("file", "annotate", LIVE));
        assertThat(Run.of("annotate", FAULT, "-w", "-").out()).contains("[rdmascope] Verdict");
    }

    @Test
    void aBigEndianFileOfSimpleBlocksTakesComments() throws Exception {
        ByteBuffer file = ByteBuffer.allocate(1 << 16);
        file.putInt(0x0a0d0d0a)
                .putInt(28)
                .putInt(0x1a2b3c4d)
                .putInt(1 << 16)
                .putLong(-1)
                .putInt(28);
        file.putInt(1).putInt(20).putInt(LinkType.ETHERNET << 16).putInt(0).putInt(20);
        for (Frame frame : Frames.of(Samples.named("rxe-cm-reject"))) {
            int size = 16 + (frame.captured + 3) / 4 * 4;
            int end = file.position() + size - 4;
            file.putInt(3)
                    .putInt(size)
                    .putInt(frame.length)
                    .put(frame.bytes, frame.offset, frame.captured)
                    .position(end)
                    .putInt(size);
        }
        Path simple = Files.write(folder.resolve("simple"), Arrays.copyOf(file.array(), file.position()));
        Path copy = written("copy", "annotate", simple);
        assertThat(Tshark.run("tshark", "-r", copy, "-T", "fields", "-e", "frame.len", "-e", "frame.comment"))
                .anyMatch(line -> line.startsWith("322\t[rdmascope] "));
    }

    @Test
    void severalFilesKeepTheirPointsCommentsAndDrops() throws IOException {
        Path[] ends = new Path[2];
        for (int i = 0; i < 2; i++) {
            String end = i == 0 ? "client" : "server";
            ends[i] = folder.resolve(end + ".pcapng");
            try (CaptureWriter out = CaptureWriter.create(ends[i], CaptureFormat.PCAPNG, List.of())) {
                out.setDrops(i + 1);
                for (Frame frame :
                        Frames.of(Samples.ROOT.resolve("testing/captures/paths/siw-path-drop." + end + ".pcap.gz"))) {
                    frame.origin = new Origin("", 0, "eth0", null, 0, List.of("port of " + end), List.of(end));
                    out.write(frame);
                }
            }
        }
        Path copy = written("copy", "annotate", ends[0], ends[1]);
        assertThat(captureComments(copy))
                .contains("client", "server")
                .filteredOn(comment -> comment.contains("Verdict"))
                .hasSize(1);
        assertThat(Frames.of(copy).stream().flatMap(frame -> frame.origin.interfaceComments().stream()))
                .containsOnly("port of client", "port of server");
        assertThat(findings(copy)).contains("were lost between");
        try (var source = Captures.open(copy)) {
            for (Frame frame = new Frame(); source.next(frame); ) {
                assertThat(frame.interfaceId).isLessThan(2);
            }
            assertThat(source.drops()).hasValue(3);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCutFileGivesAWholeCopyOfItsStart(boolean asPcapng) throws IOException {
        byte[] whole = Files.readAllBytes(asPcapng ? written("whole", "-r", FAULT) : FAULT);
        Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length - 10));
        Path copy = folder.resolve("copy.pcapng");
        assertThat(Run.of("annotate", cut, "-w", copy).status()).isEqualTo(2);
        assertThat(Frames.of(copy)).hasSize(25);
        assertThat(frameComments(copy)).isNotEmpty();
    }

    @Test
    void itWritesNeitherOverItsInputNorFromWhatIsNoCapture() throws IOException {
        Path own = Files.copy(FAULT, folder.resolve("own.pcap"));
        assertThat(Run.of("annotate", own, "-w", own).status()).isEqualTo(2);
        assertThat(Run.of("annotate", Files.writeString(folder.resolve("text"), "hello"), "-w", own)
                        .status())
                .isEqualTo(2);
        assertThat(own).hasSameBinaryContentAs(FAULT);
    }

    @Test
    void theCommentsOfASharedCopyNameNobody() throws IOException {
        Path annotated = written("annotated", "annotate", Samples.named("rxe-nvme-unknown-subsystem"));
        assertThat(annotated).content(ISO_8859_1).contains("192.0.2.");
        Path shared = written("shared", "share", annotated, "--annotate");
        assertThat(frameComments(shared)).anyMatch(comment -> comment.startsWith("[rdmascope] ERROR"));
        assertThat(shared)
                .content(ISO_8859_1)
                .contains("Verdict")
                .doesNotContain("192.0.2.", "annotated", folder.toString());
        assertThat(written("again", "annotate", shared)).hasSameBinaryContentAs(shared);
        assertThat(Run.of("share", FAULT, "--annotate", "-w", folder.resolve("x.pcap"))
                        .status())
                .isEqualTo(1);
    }

    @Test
    void anExcerptStaysOne() throws IOException {
        Path excerpt = written("excerpt", "-r", FAULT, "-Y", "frame.number <= 11");
        for (Path copy : List.of(
                written("a", "annotate", excerpt),
                written("b", "share", excerpt),
                written("c", "share", excerpt, "--annotate"))) {
            assertThat(captureComments(copy)).contains(Excerpt.FILTERED);
            assertThat(frameComments(copy)).contains(Excerpt.GOES_ON);
        }
    }

    @Test
    void aSnapshotBeforeTheFirstFrameCostsNoComment() throws IOException {
        Path annotated = written("annotated", "annotate", LIVE);
        assertThat(captureComments(written("saved", "-r", annotated, "--capture-comment", "mine")))
                .startsWith("mine")
                .hasSize(captureComments(annotated).size() + 1)
                .containsAll(captureComments(annotated));
    }

    @Test
    void snapshotsThatEditcapAndMergecapDropCanBeJoinedAgain() throws Exception {
        Path saved = written("saved", "-r", LIVE);
        Path snapshots = Files.writeString(
                folder.resolve("host.json"), Run.of("host", saved).out());
        Path edited = folder.resolve("edited.pcapng");
        Path merged = folder.resolve("merged.pcapng");
        Tshark.run("editcap", saved, edited);
        Tshark.run("mergecap", "-w", merged, saved);
        for (Path file : List.of(edited, merged)) {
            assertThat(Run.of("host", file))
                    .matches(run -> run.out().isEmpty() && run.err().contains("editcap"));
            assertThat(findings(file)).doesNotContain("adapter-counters");
            assertThat(Run.of("findings", file, "--host", snapshots, "--format", "json")
                            .out())
                    .contains("adapter-counters")
                    .isEqualTo(findings(LIVE));
        }
    }

    @Test
    void theCountersOfASubsetAreNotComparedAfterTheRoundTripEither() throws IOException {
        Path subset = written("subset", "-r", LIVE, "-Y", "frame.number < 500", "--no-setup");
        Path snapshots = Files.writeString(
                folder.resolve("host.json"), Run.of("host", subset).out());
        assertThat(snapshots).content().contains("\"carried_over\":true");
        Path bare = written("bare", "-r", subset, "-F", "pcap");
        assertThat(Run.of("findings", bare, "--host", snapshots).out()).doesNotContain("adapter-count");
    }
}
