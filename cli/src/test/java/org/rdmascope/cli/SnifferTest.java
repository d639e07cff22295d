package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.cli.terminal.ExitStatus;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.RecordedHost;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.SysfsLayout;

/** libpcap's real RDMA sniffer, over the stand-in adapter. It waits for a buffer here; benchmark/sniffer counts losses. */
class SnifferTest {
    private static final Path BUILT =
            Samples.ROOT.resolve("testing/adapter/built").toAbsolutePath();
    private static final Path BURST = RecordedHost.FOLDER.resolve("burst.pcap");

    @TempDir
    Path folder;

    private Path saved;

    @BeforeEach
    void layOut() throws IOException {
        Samples.need(Files.exists(BUILT.resolve("mockverbs.so")), "testing/adapter/build has not been run");
        Samples.needProgram("unshare");
        Samples.need(System.getProperty("user.name").equals("root"), "a network namespace needs root");
        saved = folder.resolve("saved.pcapng");
        new SysfsLayout(folder)
                .adapter("mlx5_0", "mlx5_core", 1, "Ethernet", "ens1")
                .adapter("mlx5_1", "mlx5_core", 1, "InfiniBand", "ib0")
                .adapter("irdma0", "ice", 1, "Ethernet", "ens2");
        RecordedHost.program(folder.resolve("bin"), "rdma", "echo '[]'");
    }

    private Run run(List<String> settings, Object... arguments) throws IOException {
        try (Child child = start(Main.class, settings, arguments)) {
            return child.end();
        }
    }

    private Child start(Class<?> main, List<String> settings, Object... arguments) throws IOException {
        List<String> prefix = new ArrayList<>(List.of(
                "unshare",
                "-n",
                "env",
                "PATH=" + folder.resolve("bin") + ":" + System.getenv("PATH"),
                "LD_PRELOAD=" + BUILT.resolve("mockverbs.so"),
                "MOCK_DEVS=mlx5_0,mlx5_1,irdma0",
                "MOCK_DELAY_MS=0",
                "MOCK_LOSSLESS=1"));
        prefix.addAll(settings);
        List<String> properties =
                List.of("-Drdmascope.sysfs=" + folder, "-Dorg.pcap4j.core.pcapLibName=" + BUILT.resolve("libpcap.so"));
        return new Child(main, folder, prefix, properties, arguments);
    }

    @Test
    void everyPacketArrivesInOrderWhileTheBufferIsFreedBehindIt() throws IOException {
        List<Frame> sent = Frames.of(BURST);
        int count = 700 * sent.size();
        Run run = run(
                List.of("MOCK_FILE=" + BURST, "MOCK_LOOPS=700", "MOCK_PPS=10000000"),
                "-i",
                "mlx5_0",
                "-B",
                8,
                "-c",
                count,
                "-w",
                saved);
        assertThat(run.err()).contains("-B does nothing", "128 buffers", count + " packets captured, drops unknown");
        List<Frame> frames = Frames.of(saved);
        assertThat(frames)
                .hasSize(count)
                .allMatch(frame ->
                        Arrays.equals(frame.bytes, sent.get((int) ((frame.number - 1) % sent.size())).bytes));
        assertThat(frames.get(0).origin.interfaceName()).isEqualTo("mlx5_0");
    }

    @Test
    void anIdleSnifferIsTurnedOffAndLeavesNothingBehind() throws IOException {
        try (Child child = start(Restarts.class, List.of(), "mlx5_0", 2, 2)) {
            Run run = child.end();
            assertThat(run.lines()).hasSize(2).containsOnly(run.lines().get(0));
            assertThat(run.out()).startsWith("0 threads");
            assertThat(run.err().lines())
                    .filteredOn("[mock] sniffer off"::equals)
                    .hasSize(4);
        }
    }

    @Test
    void whatHasNoRoomWhileTheOutputIsStalledIsCounted() throws IOException {
        Path large = folder.resolve("large.pcap");
        Frame frame = Frames.fromHex(LinkType.ETHERNET, "00".repeat(9000));
        Files.write(large, Frames.saved(List.of(frame), CaptureFormat.PCAP));
        String script = "\"$@\" | { until grep -qs offered \"$0\"/*.err; do sleep 0.1; done; cat >/dev/null; }";
        List<String> replay = List.of(
                "MOCK_FILE=" + large,
                "MOCK_LOOPS=40000",
                "MOCK_PPS=40000",
                "MOCK_FAIL=gone",
                "sh",
                "-c",
                script,
                folder.toString());
        String said = run(replay, "-i", "mlx5_0", "-w", "-").err();
        Matcher counts =
                Pattern.compile("(\\d+) packets captured, (\\d+) dropped").matcher(said);
        assertThat(counts.find()).as(said).isTrue();
        assertThat(Integer.parseInt(counts.group(1))).isBetween(14_000, 25_000);
        assertThat(Integer.parseInt(counts.group(1)) + Integer.parseInt(counts.group(2)))
                .isEqualTo(40_000);
    }

    @Test
    void withoutRealTimePriorityItCapturesAndSaysHowToAllowThat() throws IOException {
        List<String> plain =
                List.of("MOCK_FILE=" + BURST, "prlimit", "--rtprio=0", "setpriv", "--bounding-set=-sys_nice");
        assertThat(run(plain, "-i", "mlx5_0", "-c", 205, "-w", saved).err())
                .contains("LimitRTPRIO=1", "205 packets captured");
    }

    @Test
    void aFilterMeansTheSameBehindVlanTags() throws IOException {
        List<Frame> frames = new ArrayList<>();
        for (String tags : List.of("", "81000007", "88a8000981000007")) {
            String roce = Frames.hex(Frames.of(BURST).get(0));
            String tagged = roce.substring(0, 24) + tags + roce.substring(24);
            frames.add(Frames.fromHex(LinkType.ETHERNET, tagged));
            frames.add(Frames.fromHex(LinkType.ETHERNET, tagged.replace("12b7", "0035")));
        }
        Path mixed = folder.resolve("mixed.pcap");
        Files.write(mixed, Frames.saved(frames, CaptureFormat.PCAP));
        List<String> replay = List.of("MOCK_FILE=" + mixed, "MOCK_FAIL=gone");
        for (Map.Entry<String, String> filter :
                Map.of("udp port 4791", "4791", "not udp port 4791", "53").entrySet()) {
            Run run = run(replay, "-i", "mlx5_0", "-f", filter.getKey(), "-T", "fields", "-e", "udp.dstport");
            assertThat(run.lines()).hasSize(3).containsOnly(filter.getValue());
        }
    }

    @Test
    void infinibandIsCapturedAndIsNotAdvisedAFilterThatItRefuses() throws IOException {
        Run refused = run(List.of("MOCK_IB=1"), "-i", "mlx5_1", "-f", "udp");
        assertThat(refused.err())
                .contains("cannot be used on InfiniBand", "-Y")
                .doesNotContain("4791")
                .hasLineCount(1);
        run(List.of("MOCK_IB=1", "MOCK_FILE=" + BURST), "-i", "mlx5_1", "-c", 1, "-w", saved);
        assertThat(Frames.of(saved)).singleElement().matches(frame -> frame.linkType == LinkType.INFINIBAND);
    }

    @Test
    void anAdapterThatGoesAwayIsExplainedAndItsPacketsAreKept() throws IOException {
        Run run = run(List.of("MOCK_FILE=" + BURST, "MOCK_FAIL=gone"), "analyze", "-i", "mlx5_0");
        assertThat(run.err()).contains("the capture on mlx5_0 ended: the adapter no longer answers");
        assertThat(run.out()).contains("205 frames");
        assertThat(run.status()).isEqualTo(ExitStatus.BAD_INPUT);
    }

    @ParameterizedTest
    @CsvSource({
        "mlx5_0,flow,CAP_NET_RAW",
        "mlx5_1,qp,on InfiniBand; install ibdump",
        "irdma0,qp,ibdump; capture a mirror"
    })
    void aRefusalGetsAdviceThatFitsTheAdapter(String device, String step, String advice) throws IOException {
        Run run = run(List.of("MOCK_FAIL=" + step), "-i", device, "-w", saved);
        assertThat(run.err())
                .contains("Failed to create", advice)
                .doesNotContain("tcpdump")
                .hasLineCount(1);
        assertThat(saved).doesNotExist();
    }

    @Test
    void ibdumpTakesOverFromASnifferThatCannotOpenThePort() throws IOException {
        RecordedHost.program(folder.resolve("bin"), "ibdump", "cat '" + BURST + "'");
        Run run = run(List.of("MOCK_FAIL=flow"), "-i", "mlx5_0");
        assertThat(run.err()).contains("so ibdump captures it");
        assertThat(run.lines()).hasSize(205);
    }
}
