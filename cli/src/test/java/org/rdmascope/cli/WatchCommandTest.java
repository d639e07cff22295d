package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.testing.Trace.MILLISECOND;
import static org.rdmascope.testing.Trace.SECOND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.model.Transport;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.Fabric;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;

class WatchCommandTest {
    @TempDir
    Path folder;

    /** Of a key whose value is not escaped. The facts, which have keys of their own, come before the row's. */
    static String value(String line, String key) {
        return Pattern.compile("\"" + key + "\":\"?([^\",}]*)")
                .matcher(line)
                .results()
                .reduce((first, last) -> last)
                .orElseThrow()
                .group(1);
    }

    static List<String> alarms(Run run) {
        return run.lines().stream()
                .filter(line -> !value(line, "severity").equals("info"))
                .toList();
    }

    private Path saved(Trace trace) throws IOException {
        return Files.write(folder.resolve("whole.pcap"), trace.pcap());
    }

    private static List<String> ids(Object capture) {
        return alarms(Run.of("findings", capture, "--format", "json")).stream()
                .map(line -> value(line, "id"))
                .sorted()
                .toList();
    }

    static Stream<Path> captures() throws IOException {
        try (Stream<Path> incidents = Files.list(Samples.incident("any").getParent())) {
            return Stream.of(
                            Samples.all(),
                            Samples.compressed(),
                            incidents
                                    .filter(file -> file.toString().endsWith(".zst"))
                                    .sorted()
                                    .toList())
                    .flatMap(List::stream);
        }
    }

    @ParameterizedTest
    @MethodSource("captures")
    void everyFindingBeginsAndEndsAndItsFileGivesItAgain(Path capture) {
        Run run = Run.of("watch", capture, "--save", folder);
        assertThat(run.status()).isZero();
        List<String> ended = alarms(run).stream()
                .filter(line -> value(line, "event").equals("ended"))
                .toList();
        assertThat(ended.stream().map(line -> value(line, "id")).sorted().toList())
                .isEqualTo(ids(capture));
        for (String end : ended) {
            String begin = run.lines().stream()
                    .filter(line -> value(line, "number").equals(value(end, "number")))
                    .findFirst()
                    .orElseThrow();
            assertThat(value(begin, "event")).isEqualTo("began");
            assertThat(ids(value(begin, "capture"))).contains(value(end, "id"));
        }
    }

    @Test
    void eachLaterLossOnAConnectionIsReportedWithinSeconds() throws IOException {
        Fabric fabric = new Fabric();
        Fabric.Flow flow = fabric.flow(1, 2);
        for (int second = 0; second < 41 * 20; second++) {
            flow.at(second * SECOND).write(64);
            if (second % 20 == 5) {
                flow.writeTwice(64, MILLISECOND, false);
            }
        }
        List<String> lines = alarms(Run.of("watch", saved(fabric.trace())));
        assertThat(lines)
                .map(line -> value(line, "event"))
                .containsSequence("began", "recurred")
                .endsWith("recurred", "ended")
                .hasSize(42);
        assertThat(lines.subList(0, 41))
                .allMatch(
                        line -> Long.parseLong(value(line, "reported_ns")) - Long.parseLong(value(line, "last_time_ns"))
                                <= 10 * SECOND);
        assertThat(value(lines.get(41), "count")).isEqualTo("41");
    }

    @Test
    void aStormIsAFewLines() throws IOException {
        Fabric fabric = new Fabric();
        Fabric.Flow flow = fabric.flow(1, 2);
        for (int i = 0; i < 3000; i++) {
            flow.at(i * 100L * MILLISECOND).write(64).writeTwice(64, MILLISECOND, false);
        }
        List<String> lines = alarms(Run.of("watch", saved(fabric.trace()), "-Y", "id == \"packet-loss\""));
        assertThat(lines).hasSizeBetween(4, 7);
        assertThat(value(lines.get(lines.size() - 1), "count")).isEqualTo("3000");
    }

    @Test
    void anEffectNamesItsCauseWhenItBegins() {
        assertThat(Run.of("watch", Samples.incident("rxe-duplicate-ip"), "--format", "text")
                        .out())
                .containsPattern("began.*, caused by wrong-mac-address #\\d");
    }

    @Test
    void aHangOnASilentLinkIsSavedWithTheSilenceAndSigtermEndsTheWatch() throws IOException {
        Dialogue link = Storage.NVME.open(Transport.ROCEV2);
        Storage.NVME.read(link, 1);
        Storage.NVME.ask(link, 2);
        try (Child child =
                new Child(folder, List.of(), List.of(), "watch", "-i", "-", "--save", folder.resolve("saved"))) {
            child.feed(link.trace.pcap()).await(run -> run.out().contains("command-incomplete"));
            Run run = child.signal("TERM");
            assertThat(run.status()).isZero();
            assertThat(ids(value(alarms(run).get(0), "capture"))).containsExactly("command-incomplete");
            assertThat(alarms(run))
                    .map(line -> value(line, "event"))
                    .startsWith("began")
                    .endsWith("ended");
        }
    }

    @Test
    void onlyItsOwnFilesAreDeletedAlsoThoseOfAnEarlierWatch() throws IOException {
        Path kept = folder.resolve("saved");
        Fabric fabric = new Fabric();
        Fabric.Flow flow = fabric.flow(1, 2);
        for (int i = 0; i < 3000; i++) {
            flow.at(i * 200L * MILLISECOND).write(1024);
            if (i % 100 == 99) {
                flow.writeTwice(64, MILLISECOND, false);
            }
        }
        Path capture = saved(fabric.trace());
        Path earlier = Path.of(value(
                alarms(Run.of("watch", Samples.named("rxe-peer-gone"), "--save", kept))
                        .get(0),
                "capture"));
        Path renamed = Files.copy(earlier, kept.resolve("mine.pcapng"));
        Path alike = Files.copy(
                Samples.named("rxe-peer-gone"), kept.resolve("rdmascope-20000101T000000Z-no-response-1.pcapng"));
        List<String> lines = alarms(Run.of("watch", capture, "--save", kept, "--save-limit", 1));
        assertThat(earlier).doesNotExist();
        assertThat(renamed).exists();
        assertThat(alike).exists();
        try (Stream<Path> files = Files.list(kept)) {
            assertThat(files.filter(file -> !file.equals(renamed) && !file.equals(alike))
                            .mapToLong(file -> file.toFile().length())
                            .sum())
                    .isBetween(500_000L, 1_000_000L);
        }
        String last = value(lines.get(lines.size() - 1), "capture");
        assertThat(ids(last)).containsExactly("packet-loss");
        assertThat(Files.getPosixFilePermissions(Path.of(last))).hasSize(2);
    }

    @Test
    void aFullDiskCostsOnlyTheCaptures() throws IOException {
        Samples.need(System.getProperty("user.name").equals("root"), "mounting a small disk needs root");
        Samples.needProgram("unshare");
        String script = "mount -t tmpfs -o size=4k none small && head -c 4096 /dev/zero > small/filler && \"$@\"";
        Files.createDirectory(folder.resolve("small"));
        try (Child child = new Child(
                folder,
                List.of("unshare", "-m", "sh", "-c", "cd \"$0\" && " + script, folder.toString()),
                List.of(),
                "watch",
                Samples.named("rxe-peer-gone").toAbsolutePath(),
                "--save",
                "small")) {
            Run run = child.end();
            assertThat(run.status()).as(run.err()).isZero();
            assertThat(run.out()).contains("a capture was not saved whole");
            assertThat(alarms(run))
                    .map(line -> value(line, "event") + " " + value(line, "id"))
                    .containsExactly("began no-response", "ended no-response");
        }
    }
}
