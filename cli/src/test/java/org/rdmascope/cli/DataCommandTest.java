package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.cli.terminal.Console;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.source.LinkType;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

class DataCommandTest {
    private static final String TEXT = "0123456789abcdef".repeat(200);

    @TempDir
    Path folder;

    private static Trace oneWrite() {
        Dialogue link = Dialogue.over(Transport.ROCEV2).connect(4);
        link.write(Side.ACTIVE, 0x1100, 0, TEXT.getBytes(StandardCharsets.US_ASCII));
        return link.trace;
    }

    private Path saved(Trace trace) throws IOException {
        return Files.write(folder.resolve("trace.pcap"), trace.pcap());
    }

    @Test
    void anyFrameOfAMessageGivesAllOfItFromAFileOrAPipe() throws IOException {
        assertThat(Run.of("data", saved(oneWrite()), "--frame", 6)).isEqualTo(new Run(0, TEXT, ""));
        assertThat(Run.withInput(oneWrite().pcap(), "data", "-", "--frame", 4)).isEqualTo(new Run(0, TEXT, ""));
    }

    @Test
    void missingBytesAreNamedAndNeverWritten() throws IOException {
        Path capture = saved(oneWrite().without(5));
        Run raw = Run.of("data", capture, "--frame", 4);
        assertThat(raw.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(raw.out()).isEqualTo(TEXT.substring(0, 1024));
        assertThat(raw.err()).contains("lacks bytes 1024 to 2047");
        assertThat(Run.of("data", capture, "--frame", 4, "--hex").out())
                .contains("# missing: bytes 1024 to 2047\n00000800  30 31");
        assertThat(Run.of("data", capture, "--connection", 1, "-o", folder.resolve("parts"))
                        .status())
                .isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(folder.resolve("parts/000001-frame-4-192.0.2.1-write.part-at-2048.bin"))
                .hasContent(TEXT.substring(2048));
    }

    @Test
    void aSnappedMessageIsNoWholeOne() throws IOException {
        Run run = Run.of("data", saved(oneWrite().snapped(400)), "--frame", 4);
        assertThat(run.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(run.out()).isEqualTo(TEXT.substring(0, 330));
    }

    @Test
    void aTerminalGetsNoRawBytes() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThat(Main.run(
                        new Console(InputStream.nullInputStream(), out, new PrintWriter(new StringWriter()), true),
                        "data",
                        saved(oneWrite()).toString(),
                        "--frame",
                        "4"))
                .isZero();
        assertThat(out.toString(StandardCharsets.UTF_8))
                .startsWith("# write of 3200 bytes from 192.0.2.1, frame 4\n00000000  30 31");
    }

    @Test
    void aFileIsPrivateAndNeverReplacesACapture() throws IOException {
        Path capture = saved(oneWrite());
        Path file = folder.resolve("data.bin");
        assertThat(Run.of("data", capture, "--frame", 4, "-w", file).status()).isZero();
        assertThat(file).hasContent(TEXT);
        assertThat(Files.getPosixFilePermissions(file)).hasSize(2);
        assertThat(Run.of("data", capture, "--frame", 4, "-w", capture).status())
                .isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(capture).hasBinaryContent(oneWrite().pcap());
    }

    @ParameterizedTest
    @CsvSource({
        "--frame 1, no part of a Send",
        "--frame 4 --command, no part of a storage command",
        "--connection 2, no connection 2",
        "--frame 4 --message 2, only 1 message",
        "--command, give --frame N"
    })
    void whatIsNotThereIsSaidNotToBe(String flags, String words) throws IOException {
        Run run = Run.of(Stream.concat(Stream.of("data", saved(oneWrite())), Stream.of(flags.split(" ", -1)))
                .toArray());
        assertThat(run.status()).isEqualTo(ExitStatus.USAGE);
        assertThat(run.err()).contains(words);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void aMessageLargerThanTheHeapIsWritten() throws IOException {
        int packets = 48 * 1024;
        Path capture = folder.resolve("large.pcap");
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(capture))) {
            out.write(Trace.pcapHeader(LinkType.ETHERNET));
            RoceDialogue roce = new RoceDialogue(new Trace(
                    frame -> {
                        try {
                            out.write(Trace.pcapRecord(frame));
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    },
                    1000));
            roce.mtu = 4096;
            roce.connect(4);
            for (int i = 0; i < packets; i++) {
                roce.packet(
                        Side.ACTIVE,
                        i == 0 ? 6 : i < packets - 1 ? 7 : 8,
                        roce.take(Side.ACTIVE, 1),
                        new Bytes()
                                .add(i == 0 ? RoceDialogue.reth(0x1100, 0, 4096 * packets) : Dialogue.NOTHING)
                                .zeros(4096)
                                .toArray());
            }
            roce.acknowledge(Side.PASSIVE, 0x1f, roce.psn.get(Side.ACTIVE) - 1);
        }
        assertThat(Child.inShell(folder, "rdmascope data large.pcap --frame 9 | wc -c"))
                .isEqualTo(new Run(0, 4096 * packets + "\n", ""));
    }

    @Test
    void iwarpHasTheFieldDataAsInTshark() {
        assertThat(Run.of(
                                "-r",
                                Samples.named("siw-fault-bounds-write"),
                                "-Y",
                                "frame.number == 11",
                                "-T",
                                "fields",
                                "-e",
                                "data.len",
                                "-e",
                                "data.data")
                        .out())
                .startsWith("1428\t41424344");
        assertThat(Run.of("-r", Samples.named("siw-iser-lio-parallel"), "-Y", "iscsi && data")
                        .out())
                .isEmpty();
    }
}
