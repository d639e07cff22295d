package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

class FlowsCommandTest {
    private static final Path INCAST = Samples.ROOT.resolve("sample-captures/synthetic-incast.pcap.zst");

    private static List<Map<String, String>> rows(Path capture, String flags) {
        Run run = Run.of(Stream.concat(
                        Stream.of("flows", capture, "--format", "csv"),
                        Stream.of(flags.split(" ")).filter(flag -> !flag.isEmpty()))
                .toArray());
        assertThat(run.status()).as(run.err()).isZero();
        String[] keys = run.lines().get(0).split(",", -1);
        return run.lines().stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .map(cells ->
                        IntStream.range(0, keys.length).boxed().collect(Collectors.toMap(i -> keys[i], i -> cells[i])))
                .toList();
    }

    private static long sum(List<Map<String, String>> rows, String key) {
        return rows.stream().mapToLong(row -> Long.parseLong(row.get(key))).sum();
    }

    @Test
    void aRealCapturesFlowsAddUpToWhatTsharkCounts() throws Exception {
        Path capture = Samples.named("rxe-perftest-multi-qp");
        Map<String, Long> theirs = Tshark.lines(List.of(
                        "-r",
                        capture.toString(),
                        "-Y",
                        "infiniband.bth.destqp > 1",
                        "-T",
                        "fields",
                        "-e",
                        "ip.src",
                        "-e",
                        "frame.len"))
                .stream()
                .map(line -> line.split("\t", -1))
                .collect(Collectors.toMap(cells -> cells[0], cells -> Long.valueOf(cells[1]), Long::sum));
        assertThat(rows(capture, "--by sender").stream()
                        .collect(Collectors.toMap(row -> row.get("from"), row -> Long.valueOf(row.get("bytes")))))
                .hasSize(2)
                .isEqualTo(theirs);
    }

    @ParameterizedTest
    @CsvSource({"rxe-all-operations", "rxe-loss-before-tap", "siw-iser-lio-parallel", "synthetic-dc"})
    void everyMessageBelongsToOneFlow(String sample) {
        Path capture = Samples.named(sample);
        long sized = Run.of("operations", capture, "--format", "json").lines().stream()
                .filter(row -> !row.contains("\"length\":null") && !row.contains("\"ready_to_receive\":true"))
                .count();
        assertThat(sum(rows(capture, ""), "messages")).isPositive().isEqualTo(sized);
    }

    @Test
    void theSlowestFlowComesFirst() {
        assertThat(rows(INCAST, "--data-only --sort bits_per_second --reverse --top 1"))
                .singleElement()
                .satisfies(row -> assertThat(row)
                        .containsAllEntriesOf(Map.of(
                                "from",
                                "198.51.100.38",
                                "ce_marks",
                                "37",
                                "cnps",
                                "37",
                                "dscp",
                                "26",
                                "message_bytes.median",
                                "65536",
                                "paused_ns",
                                "")));
    }

    @ParameterizedTest
    @CsvSource({"--by pair, 1", "--by host, 2", "--interval 3ms, 1", "--by receiver --interval 250us, 1"})
    void sumsAndIntervalsLoseNothing(String flags, int times) {
        List<Map<String, String>> flows = rows(INCAST, "");
        List<Map<String, String>> parts = rows(INCAST, flags);
        for (String key : List.of("packets", "bytes", "messages", "ce_marks", "cnps")) {
            assertThat(sum(parts, key)).as(key).isEqualTo(times * sum(flows, key));
        }
    }

    @Test
    void theTopIsTakenInEachInterval() {
        assertThat(rows(INCAST, "--interval 0.01 --top 2"))
                .extracting(row -> row.get("interval.offset_ns"))
                .containsExactly("0", "0", "10000000", "10000000", "20000000", "20000000");
    }

    @Test
    void theLinksSpeedSetsThePausedTime() {
        Path storm = Samples.ROOT.resolve("sample-captures/synthetic-pfc-storm.pcap.zst");
        assertThat(sum(rows(storm, "--data-only"), "paused_ns")).isBetween(1_999_000_000L, 2_000_000_000L);
        assertThat(Run.of("findings", storm, "--link-speed", "400G").out()).contains("52.4% of 2 s", "at 400 Gb/s");
    }

    @ParameterizedTest
    @CsvSource({
        "--sort speed, bits_per_second",
        "--top 0, from 1 to",
        "--interval 0, from 1us",
        "--interval -1s, from 1us",
        "--link-speed 100, 25G",
        "--by rack, --by"
    })
    void wrongFlagsAreExplained(String flags, String words) {
        Run run = Run.of(Stream.concat(Stream.of("flows", INCAST), Stream.of(flags.split(" ")))
                .toArray());
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains(words);
    }

    @Test
    void theDetailsOfManyConnectionsSumUpTheTraffic(@TempDir Path folder) throws IOException {
        Path page = folder.resolve("page.html");
        assertThat(Run.of("analyze", INCAST, "--details", "--html", page).out())
                .containsSubsequence(
                        "slow-flow",
                        "Traffic",
                        "64 flows with data",
                        "Top senders",
                        "Similar flows",
                        "Outlier",
                        "198.51.100.38");
        String html = Files.readString(page);
        assertThat(html.split("class=\"cell", -1)).hasSize(65);
        assertThat(html).containsOnlyOnce("cell slow").contains("198.51.100.38 to 192.0.2.2 (connection 38), slow");
    }

    @Test
    void aMirrorThatSamplesSilentlyIsNotTakenForTheWholeTraffic(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        Trace samples = Trace.of(Samples.ROOT.resolve("sample-captures/synthetic-incast.pcap.zst"))
                .keeping(number -> random.nextInt(20) == 0);
        String report = Run.of("analyze", Files.write(folder.resolve("samples.pcap"), samples.pcap()), "--details")
                .out()
                .replaceAll("\\s+", " ");
        assertThat(report)
                .contains("in the samples alone", "not checked, since samples")
                .doesNotContain("no resends");
    }
}
