package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.source.Excerpt;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;

class ExcerptTest {
    @TempDir
    Path folder;

    private Path cut(Path capture, String filter, String... flags) {
        Path file = folder.resolve("excerpt.pcapng");
        assertThat(Run.of(Stream.concat(Stream.of("-r", capture, "-Y", filter, "-w", file), Stream.of(flags))
                                .toArray())
                        .status())
                .isZero();
        return file;
    }

    private static String findings(Path capture) {
        return Run.of("findings", capture, "--format", "json").out();
    }

    @Test
    void itSaysSoInACommentAndIsNotBlamedForItsGaps() throws IOException {
        Path excerpt = cut(Samples.named("rxe-nvme"), "rdma.io.id == 20");
        assertThat(Frames.of(excerpt).get(0).origin.captureComments()).containsExactly(Excerpt.FILTERED);
        assertThat(findings(excerpt)).doesNotContain("capture-loss", "sequence-gap");
        assertThat(Run.of("verdict", excerpt).out()).contains("clean", "the file is an excerpt");
        assertThat(findings(Files.write(
                        folder.resolve("plain.pcap"), Trace.of(excerpt).pcap())))
                .containsPattern("capture-loss|sequence-gap");
    }

    @Test
    void wiresharkReadsTheComment() throws IOException {
        Samples.needProgram("capinfos");
        assertThat(Namespaces.run(
                        "capinfos",
                        "-k",
                        cut(Samples.named("rxe-nvme"), "nvme", "--no-setup").toString()))
                .contains(Excerpt.FILTERED);
    }

    @Test
    void aFilterThatKeepsEverythingMakesNoExcerpt() throws IOException {
        assertThat(Frames.of(cut(Samples.named("rxe-nvme"), "frame.number > 0"))
                        .get(0)
                        .origin
                        .captureComments())
                .isEmpty();
    }

    @Test
    void aSharedCopyOfItIsStillOne() throws IOException {
        Path copy = folder.resolve("copy.pcapng");
        assertThat(Run.of("share", cut(Samples.named("rxe-nvme"), "rdma.io.id == 20"), "-w", copy)
                        .status())
                .isZero();
        assertThat(findings(copy)).doesNotContain("capture-loss", "sequence-gap");
    }

    @Test
    void aCommandWhoseCompletionIsLeftOutIsNoHang() throws IOException {
        Dialogue link = Storage.NVME.open(Transport.ROCEV2);
        Storage.NVME.read(link, 1);
        Storage.NVME.ask(link, 2);
        long asked = link.trace.last();
        Storage.deliver(link, 2);
        Storage.NVME.complete(link, 2, true);
        link.trace.pause(30 * Trace.SECOND);
        new RoceDialogue(link.trace, 3, 4, 0x33, 0x44).connect(4).send(Side.ACTIVE, new byte[8]);
        Path excerpt = cut(
                Files.write(folder.resolve("whole.pcap"), link.trace.pcap()),
                "frame.number <= " + asked + " || rdma.connection == 2");
        assertThat(findings(excerpt)).doesNotContain("\"warning\"", "\"error\"");
        assertThat(findings(Files.write(
                        folder.resolve("plain.pcap"), Trace.of(excerpt).pcap())))
                .contains("\"id\":\"command-incomplete\",\"severity\":\"warning\"");
    }

    @Test
    void aFaultThatItHoldsWholeIsToldAgain() {
        assertThat(findings(cut(Samples.named("rxe-peer-gone"), "rdma.connection == 1")))
                .contains("\"id\":\"no-response\",\"severity\":\"error\"");
    }
}
