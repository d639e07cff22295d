package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.model.Side;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.SysfsLayout;
import org.rdmascope.testing.Trace;

/** Live capture from sources that need no privilege: pipes, and a stand-in for ibdump. */
@Timeout(120)
class LiveCommandsTest {
    private static final Path SAMPLE = Samples.named("rxe-all-operations");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -i - -a time:3               | not NAME:VALUE
            -i - -a packets:0            | above 0
            -i - -a duration:soon        | needs seconds
            -i - -b filesize:10          | -w with the name of a file
            -i - -b files:3 -w x         | when to begin the next file
            -i - -w x -Y iser            | not a display filter
            -i - -2                      | no second pass
            -i - -f udp                  | need a device
            -i a -i a                    | same device twice
            -i a -f udp -i b -f tcp      | applies to every -i
            -i a -B 4096                 | from 1 to 2047
            -i a -r x                    | not both
            -r x -a duration:1           | need a live capture
            analyze x -w y               | -w needs -i
            io -i - -w -                 | standard output for itself
            io x --early                 | only for findings
            record -i -                  | name the file
            record -i - -w x --on nohow  | no finding 'nohow'
            connections                  | a device with -i
            """)
    void refusesFlagsThatMakeNoSenseTogether(String flags, String message) {
        Run run = Run.of((Object[]) flags.split(" ", -1));
        assertThat(run.err()).contains(message);
        assertThat(run.status()).isEqualTo(ExitStatus.USAGE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"connections", "operations", "chains", "io", "findings"})
    void aFinishedCaptureThroughAPipeReadsLikeItsFile(String table) throws IOException {
        Path sample = Samples.named("siw-iser-lio-parallel");
        assertThat(Run.withInput(Files.readAllBytes(sample), table, "-")).isEqualTo(Run.of(table, sample));
    }

    @Test
    void aPipeThatFallsSilentYieldsItsRowsAndEndsOnASignal() throws IOException {
        Path sample = Samples.named("rxe-depth-exceeded");
        try (Child child = new Child(folder, List.of(), List.of(), "findings", "-", "--early", "--format", "json")) {
            child.feed(Files.readAllBytes(sample)).await(run -> run.out().contains("read-depth-exceeded"));
            Run run = child.signal("TERM");
            assertThat(run.lines())
                    .filteredOn(line -> line.contains("read-depth-exceeded"))
                    .hasSize(1);
            assertThat(run.err()).contains("57 packets captured, drops unknown");
            assertThat(run.status()).isZero();
        }
    }

    @Test
    void readsANamedPipe() throws IOException {
        Path pipe = folder.resolve("pipe");
        Namespaces.run("mkfifo", pipe.toString());
        new ProcessBuilder("cp", SAMPLE.toString(), pipe.toString()).start();
        assertThat(Run.of("-i", pipe).out()).isEqualTo(Run.of("-r", SAMPLE).out());
    }

    @Test
    void neverSavesOverTheFileThatItFollows() throws IOException {
        Path file = Files.copy(SAMPLE, folder.resolve("growing.pcap"));
        assertThat(Run.of("-i", file, "-w", file).err()).contains("it is the capture being read");
        assertThat(Run.of("record", file, "-w", file).err()).contains("it is the capture being read");
        assertThat(Run.of("analyze", SAMPLE, file, "--html", file).err()).contains("would overwrite");
        assertThat(file).hasSameBinaryContentAs(SAMPLE);
    }

    @Test
    void theFilesOfARingGiveTheTablesOfTheWhole() throws IOException {
        Run.of("-i", SAMPLE, "-b", "filesize:20", "-c", 56, "-w", folder.resolve("ring.pcapng"));
        List<Object> words = new ArrayList<>(List.of("operations"));
        words.addAll(List.of(folder.toFile().listFiles()));
        assertThat(words).hasSize(5);
        assertThat(Run.of(words.toArray())).isEqualTo(Run.of("operations", SAMPLE));
    }

    @Test
    void switchesFilesByTimeAndStopsAfterTheLast() {
        Run run = Run.of("-i", SAMPLE, "-b", "duration:0.2", "-a", "files:3", "-w", folder.resolve("ring"));
        assertThat(run.status()).isZero();
        assertThat(folder.toFile().listFiles())
                .hasSize(3)
                .allMatch(file -> Run.of("-r", file).status() == 0);
    }

    @Test
    void theRecorderKeepsTheSetUpOfAConnectionThatItsRingHasLost() throws IOException {
        Trace trace = new Trace();
        for (int connection = 0; connection < 2; connection++) {
            Dialogue dialogue = new RoceDialogue(trace, 1, 2, 0x100 + connection, 0x200 + connection).connect(4);
            IntStream.range(0, 3000).forEach(i -> dialogue.write(Side.ACTIVE, 0x1501, 0x1000, new byte[64]));
            dialogue.requestRead(Side.ACTIVE, 0xbad, 0x1000, 64);
            dialogue.refuseAccess(Side.PASSIVE);
            trace.pause(5 * Trace.SECOND);
        }
        Run run = Run.withInput(
                trace.pcap(),
                "record",
                "-",
                "--on",
                "remote-access-error",
                "--keep",
                0.05,
                "--saves",
                0,
                "-w",
                folder.resolve("fault.pcapng"));
        assertThat(run.lines()).hasSize(2);
        for (File file : folder.toFile().listFiles()) {
            // The ring, and as much again from after the finding.
            assertThat(file.length()).isBetween(40_000L, 110_000L);
            assertThat(Run.of("connections", file, "--format", "json").lines())
                    .allMatch(connection -> connection.contains("\"setup\":\"cm\""));
            assertThat(Run.of("findings", file).out())
                    .contains("remote-access-error")
                    .doesNotContain("the capture holds");
        }
    }

    @Test
    void onAFullDiskTheRecordersRingKeepsItsNewest32MibInMemory() throws IOException {
        Samples.needProgram("unshare");
        Samples.need(System.getProperty("user.name").equals("root"), "mounting needs root");
        Trace trace = new Trace();
        Dialogue dialogue = new RoceDialogue(trace, 1, 2, 0x100, 0x200).connect(4);
        IntStream.range(0, 45_000).forEach(i -> dialogue.write(Side.ACTIVE, 0x1501, 0x1000, new byte[1000]));
        dialogue.requestRead(Side.ACTIVE, 0xbad, 0x1000, 64);
        dialogue.refuseAccess(Side.PASSIVE);
        Path capture = Files.write(folder.resolve("long.pcap"), trace.pcap());
        Path saved = folder.resolve("fault.pcapng");
        String script = "mount -t tmpfs -o size=100k none \"$0\" && TMPDIR=$0 exec \"$@\"";
        String disk = Files.createDirectory(folder.resolve("disk")).toString();
        List<String> prefix = List.of("unshare", "-m", "sh", "-c", script, disk);
        try (Child child = new Child(folder, prefix, List.of(), "record", capture, "--keep", 1000, "-w", saved)) {
            assertThat(child.end().out()).startsWith("Saved");
        }
        assertThat(Files.size(saved)).isBetween(28L << 20, 34L << 20);
        assertThat(Run.of("findings", saved).out()).contains("remote-access-error");
    }

    @Test
    void theRecorderSavesNothingOfAHealthyCapture() {
        assertThat(Run.of("record", SAMPLE, "--on", "warning", "-w", folder.resolve("fault"))
                        .err())
                .contains("nothing was saved");
        assertThat(folder).isEmptyDirectory();
    }

    /** The stand-in shows how ibdump is called and stopped, and nothing of how a real one behaves. */
    @Test
    void anAdapterIsCapturedWithIbdumpWhichIsStoppedInTheEnd() throws IOException {
        new SysfsLayout(folder).adapter("standin0", "mlx4_core", 2, "InfiniBand", "standin-ib");
        Path ibdump = Files.writeString(folder.resolve("ibdump"), """
                #!/bin/sh
                echo "$@" > "$0.arguments"
                trap 'touch "$0.stopped"; exit' TERM
                cat "$CAPTURE"
                while :; do sleep 0.1; done
                """);
        assertThat(ibdump.toFile().setExecutable(true)).isTrue();
        List<String> environment = List.of("env", "PATH=" + folder + ":" + System.getenv("PATH"), "CAPTURE=" + SAMPLE);
        List<String> properties = List.of("-Drdmascope.sysfs=" + folder, "-Dorg.pcap4j.core.pcapLibName=absent");
        try (Child child = new Child(
                folder, environment, properties, "-i", "standin0:2", "-s", 60, "-T", "fields", "-e", "frame.cap_len")) {
            Run run = child.await(sofar -> sofar.lines().size() == 56).signal("TERM");
            assertThat(run.lines()).contains("60").allMatch(length -> Integer.parseInt(length) <= 60);
            assertThat(run.err()).contains("56 packets captured, drops unknown");
        }
        assertThat(folder.resolve("ibdump.arguments")).hasContent("-d standin0 -i 2 -w -");
        assertThat(folder.resolve("ibdump.stopped")).exists();
    }
}
