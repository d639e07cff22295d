package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.source.Frame;
import org.rdmascope.source.Origin;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;

/** Files with awkward names, times and comments, and disks that fill. */
class OutputFilesTest {
    private static final Path CAPTURE = Samples.named("siw-iser-lio-parallel");

    @TempDir
    Path folder;

    @TempDir
    Path logs;

    /** No file of the process can grow past 20 KiB. */
    private Run onAFullDisk(Object... arguments) throws IOException {
        Samples.needProgram("sh");
        try (Child child = new Child(
                logs, List.of("sh", "-c", "ulimit -f 40; exec \"$@\" >/dev/null", "sh"), List.of(), arguments)) {
            return child.end();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pcap", "pcapng"})
    void aCaptureThatCannotBeFinishedEndsOnAWholePacket(String format) throws IOException {
        Path saved = folder.resolve("saved");
        Run run = onAFullDisk("-r", CAPTURE, "-w", saved, "-F", format);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("cannot write " + saved, "last packet that fitted");
        List<Frame> all = Frames.of(CAPTURE);
        List<Frame> kept = Frames.of(saved);
        assertThat(Frames.described(kept)).isEqualTo(Frames.described(all.subList(0, kept.size())));
        assertThat(Files.size(saved) + all.get(kept.size()).captured + 36).isGreaterThan(20 * 1024);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-r CAPTURE -w", "analyze CAPTURE --html", "share CAPTURE -w"})
    void noOutputReplacesAFileUntilItIsWhole(String command) throws IOException {
        Path old = Files.writeString(folder.resolve("old"), "good");
        Object[] words = Stream.concat(
                        Stream.of(command.split(" ", -1)).map(word -> word.replace("CAPTURE", CAPTURE.toString())),
                        Stream.of(old))
                .toArray();
        Run run = onAFullDisk(words);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("cannot write " + old);
        assertThat(old).hasContent("good");
        assertThat(folder.toFile().list()).containsExactly("old");

        assertThat(Run.of(words).status()).isZero();
        assertThat(Files.size(old)).isGreaterThan(20 * 1024);
        assertThat(folder.toFile().list()).containsExactly("old");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-l", "-2"})
    void savingKeepsCommentsAndInterfacesAsTsharkShowsThem(String passes) throws IOException {
        Samples.needProgram("tshark");
        Path commented = folder.resolve("commented.pcapng");
        Path saved = folder.resolve("saved.pcapng");
        List<Frame> frames = Frames.of(Samples.named("rxe-cm-reject"));
        frames.forEach(frame -> frame.origin = new Origin("", 0, "ens1", "to the spine", 0, List.of(), List.of()));
        frames.get(1).comments = List.of("look here", "and here");
        Files.write(commented, Frames.saved(frames, CaptureFormat.PCAPNG));
        Run.of("-r", commented, passes, "-w", saved);
        List<String> words = List.of(
                "-r",
                saved.toString(),
                "-Y",
                "frame.comment contains \"look\"",
                "-Tfields",
                "-eframe.number",
                "-eframe.comment",
                "-eframe.interface_name",
                "-eframe.interface_description");
        String expected = "2\tlook here,and here\tens1\tto the spine\n";
        assertThat(Run.of(words.toArray()).out()).isEqualTo(expected);
        assertThat(Namespaces.run(
                        Stream.concat(Stream.of("tshark"), words.stream()).toArray(String[]::new)))
                .endsWith(expected);
    }

    @Test
    void timesBeyondTheYear2262KeepTheirDistances() {
        Path capture = Samples.external("public/formats/dhcp-little-endian.pcapng");
        assertThat(Run.of("analyze", capture).out()).contains(" in 70.3 s");
        assertThat(Run.of("-r", capture, "-Tfields", "-eframe.time_relative", "-eframe.comment")
                        .lines())
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("0.000000000").contains("4734231571822 s after 1970"),
                        second -> assertThat(second).isEqualTo("0.295000000\t"),
                        third -> assertThat(third).isEqualTo("70.031000000\t"),
                        fourth -> assertThat(fourth).isEqualTo("70.345000000\t"));
    }
}
