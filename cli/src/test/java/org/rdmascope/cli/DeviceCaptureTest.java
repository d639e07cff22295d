package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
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
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.SysfsLayout;

/** libpcap for real: samples are replayed in one network namespace and captured in another. */
class DeviceCaptureTest {
    private static final Path SAMPLE = Samples.named("rxe-all-operations");
    private static final String TAP = Namespaces.DEVICE;

    @TempDir
    Path folder;

    private Namespaces hosts;
    private Path saved;
    private final List<Child> children = new ArrayList<>();

    @BeforeEach
    void connect() throws IOException {
        hosts = new Namespaces();
        saved = folder.resolve("saved.pcapng");
    }

    @AfterEach
    void disconnect() throws IOException {
        children.forEach(Child::close);
        if (hosts != null) {
            hosts.close();
        }
    }

    private Child start(List<String> prefix, List<String> properties, Object... arguments) throws IOException {
        Child child = new Child(folder, prefix, properties, arguments);
        children.add(child);
        return child;
    }

    private Child start(Object... arguments) throws IOException {
        return start(hosts.inReceiver(), List.of(), arguments);
    }

    private static List<String> packets(Path capture) throws IOException {
        return Frames.of(capture).stream()
                .map(frame -> frame.length + " " + Frames.hex(frame))
                .toList();
    }

    private static List<String> withoutTimes(Run json) {
        return json.lines().stream()
                .map(row -> row.replaceAll("_ns\":\\d+", "_ns\":"))
                .sorted()
                .toList();
    }

    private int packetsSaved() {
        return Run.of("-r", saved).lines().size();
    }

    @ParameterizedTest
    @CsvSource({
        "rxe-iser-lio-ipv6,io",
        "siw-mpa-crc,operations",
        "rxe-window-remote-invalidate,chains",
        "rxe-all-operations,connections"
    })
    void savesWhatWasSentAndPrintsTheOfflineTable(String name, String table) throws IOException {
        Path sample = Samples.named(name);
        List<String> sent = packets(sample);
        Child child = start(table, "-i", TAP, "-c", sent.size(), "-w", saved, "--format", "json")
                .awaitCapturing();
        hosts.replay(sample);
        Run live = child.end();
        assertThat(live.status()).isZero();
        assertThat(live.err()).contains(sent.size() + " packets captured, 0 dropped, analysis lag at most");
        assertThat(packets(saved)).isEqualTo(sent);
        assertThat(Frames.of(saved)).anyMatch(frame -> frame.time % 1000 != 0);
        assertThat(withoutTimes(live)).isNotEmpty().isEqualTo(withoutTimes(Run.of(table, sample, "--format", "json")));
        assertThat(live.lines())
                .containsExactlyInAnyOrderElementsOf(
                        Run.of(table, saved, "--format", "json").lines());
    }

    @Test
    void anIdleLinkStillYieldsItsRowsAndSigtermItsReport() throws IOException {
        Path sample = Samples.named("rxe-rnr-exhausted");
        Child findings = start("findings", "-i", TAP, "--format", "csv");
        Child report = start("analyze", "-i", TAP, "-w", saved, "--fail-on", "error");
        Child list = start("-i", TAP, "-Y", "infiniband", "-T", "fields", "-e", "frame.number");
        children.forEach(Child::awaitCapturing);
        hosts.replay(sample);
        list.await(run -> run.lines().size() == 26);
        findings.await(run -> run.out().contains("receiver-not-ready"));
        report.await(run -> run.err().contains("error receiver-not-ready, connection 1"));
        Run ended = report.signal("TERM");
        assertThat(ended.status()).isEqualTo(ExitStatus.FINDINGS);
        assertThat(ended.out()).contains("26 frames", "0 drops counted while capturing", "receiver-not-ready x3");
        assertThat(packets(saved)).isEqualTo(packets(sample));
    }

    @Test
    void aKillLeavesAValidFileAndNoSpool() throws IOException {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Child child = start(
                        hosts.inReceiver("env", "TMPDIR=" + temporary), List.of(), "analyze", "-i", TAP, "-w", saved)
                .awaitCapturing();
        hosts.replay(SAMPLE);
        child.await(run -> packetsSaved() == 56).signal("KILL");
        assertThat(packets(saved)).isEqualTo(packets(SAMPLE));
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void aRingKeepsItsNewestFilesWhichReadAsOne() throws IOException {
        Path ring = Files.createDirectory(folder.resolve("ring"));
        Child child = start(
                        "-i",
                        TAP,
                        "-b",
                        "packets:10",
                        "-b",
                        "files:3",
                        "-a",
                        "packets:56",
                        "-w",
                        ring.resolve("r.pcapng"))
                .awaitCapturing();
        hosts.replay(SAMPLE);
        assertThat(child.end().err()).endsWith("56 packets captured, 0 dropped\n");
        File[] files = ring.toFile().listFiles();
        assertThat(files).hasSize(3).allMatch(file -> file.getName().matches("r_0000[456]_\\d{14}\\.pcapng"));
        assertThat(Run.of("-r", files[2], files[0], files[1], "-w", saved).status())
                .isZero();
        assertThat(packets(saved)).isEqualTo(packets(SAMPLE).subList(30, 56));
    }

    @Test
    void theFlightRecorderSavesAndStopsOnALinkThatHasFallenIdle() throws IOException {
        Child child = start("record", "-i", TAP, "--after", "0.2", "-w", saved).awaitCapturing();
        hosts.replay(Samples.named("siw-fault-bounds-write"));
        assertThat(child.end().out()).startsWith("Saved 21 packets to " + saved + " for remote-access-error");
        assertThat(packets(saved)).isEqualTo(packets(Samples.named("siw-fault-bounds-write")));
    }

    @Test
    void aWatchOutlivesItsLinkAndItsDeviceAndSaysWhatItMissed() throws IOException {
        Child child = start("watch", "-i", TAP).awaitCapturing();
        hosts.setLink(false);
        child.await(run -> run.out().contains("nothing is captured on " + TAP));
        hosts.setLink(true);
        child.await(run -> run.out().contains("nothing was captured on " + TAP + " for "));
        hosts.replay(Samples.named("siw-fault-bounds-write"));
        child.await(run -> run.out().contains("remote-access-error"));
        hosts.removeDevice();
        child.await(run -> run.out().split("nothing is captured", -1).length == 3);
        hosts.addLink(TAP);
        child.await(run -> run.out().split("nothing was captured", -1).length == 3);
        hosts.replay(Samples.named("rxe-rnr-exhausted"));
        child.await(run -> run.out().contains("receiver-not-ready"));
        Run run = child.signal("TERM");
        assertThat(run.status()).isZero();
        assertThat(WatchCommandTest.alarms(run))
                .filteredOn(line -> line.contains("\"began\""))
                .map(line -> WatchCommandTest.value(line, "number"))
                .hasSizeGreaterThan(1)
                .doesNotHaveDuplicates();
    }

    @Test
    void aWatchThatWaitsForItsLinkEndsOnASignal() throws IOException {
        hosts.setLink(false);
        assertThat(start("watch", "-i", TAP)
                        .await(run -> run.out().contains("its link is down"))
                        .signal("TERM")
                        .status())
                .isZero();
    }

    @Test
    void takesTsharksFilterSnapLengthAndPromiscuousFlags() throws IOException {
        Child child = start(
                        "-i", TAP, "-p", "-s", 70, "-c", 5, "-F", "pcap", "-w", saved, "udp", "and", "greater", "1000")
                .awaitCapturing();
        assertThat(hosts.describeDevice()).contains("promiscuity 0");
        hosts.replay(SAMPLE);
        assertThat(child.end().status()).isZero();
        assertThat(Frames.of(saved)).hasSize(5).allMatch(frame -> frame.captured == 70 && frame.length >= 1000);
    }

    @Test
    void aSoftwareDeviceIsCapturedOnItsNetdevForTheDurationAsked() throws IOException {
        List<String> sysfs = List.of(
                "-Drdmascope.sysfs=" + new SysfsLayout(folder).rxe("rxe0", TAP).root());
        assertThat(start(hosts.inReceiver(), sysfs, "-D").end().out())
                .contains(
                        ". tap (network interface)",
                        ". rxe0 (RDMA, driver rxe, port 1, Ethernet, active, netdev tap; captured on tap)");
        Child child = start(hosts.inReceiver(), sysfs, "-i", "rxe0", "-a", "duration:2.5")
                .awaitCapturing();
        assertThat(hosts.describeDevice()).contains("promiscuity 1");
        hosts.replay(SAMPLE);
        assertThat(child.end().lines()).hasSize(56);
    }

    @Test
    void kernelDropsAreCountedSavedAndReported() throws IOException {
        Child child = start("findings", "-i", TAP, "-B", 1, "-w", saved).awaitCapturing();
        child.send("STOP");
        hosts.replay(SAMPLE, "--topspeed", "--loop=100");
        child.send("CONT");
        Run live = child.signal("TERM");
        int lost = 5600 - Frames.of(saved).size();
        assertThat(lost).isBetween(1, 5599);
        assertThat(live.err()).contains(" " + lost + " dropped");
        assertThat(List.of(live.out(), Run.of("findings", saved).out()))
                .allMatch(table -> table.matches("(?s).*capture-loss[^\n]*counted " + lost + " dropped.*"));
    }

    @Test
    void aLinkThatGoesAwayEndsTheCaptureAndKeepsItsPackets() throws IOException {
        Child child = start("analyze", "-i", TAP, "-w", saved).awaitCapturing();
        hosts.replay(SAMPLE);
        hosts.removeDevice();
        Run run = child.end();
        assertThat(run.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(run.err()).contains("the capture on tap ended: The interface");
        assertThat(run.out()).contains("56 frames");
        assertThat(packets(saved)).isEqualTo(packets(SAMPLE));
    }

    @Test
    void severalDevicesAreTheInterfacesOfOneCaptureWhichOutlivesOneOfThem() throws IOException {
        hosts.addLink("other");
        Child child = start("findings", "-i", TAP, "-i", "other", "-w", saved).awaitCapturing();
        hosts.replayOn("other", SAMPLE);
        hosts.replay(SAMPLE);
        hosts.removeDevice();
        child.await(run -> run.err().contains("the capture goes on without tap"));
        hosts.replayOn("other", SAMPLE);
        Run run = child.signal("TERM");
        assertThat(run.err()).contains("capturing on tap and other", "168 packets captured, 0 dropped");
        List<Frame> frames = Frames.of(saved);
        assertThat(frames).extracting(frame -> frame.time).isSorted();
        assertThat(frames.stream()
                        .collect(Collectors.groupingBy(frame -> frame.origin.interfaceName(), Collectors.counting())))
                .isEqualTo(Map.of(TAP, 56L, "other", 112L));
    }

    @Test
    void aFullDiskLeavesAFileThatEndsOnAWholePacket() throws IOException {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        // The mount ends with the process, since ip gives that a mount namespace of its own.
        String script =
                "mount -t tmpfs -o size=150k none \"$0\" && { \"$@\"; status=$?; cp \"$0\"/full \"$0\"/..; exit $status; }";
        Child child = start(
                        hosts.inReceiver("sh", "-c", script, disk.toString()),
                        List.of(),
                        "-i",
                        TAP,
                        "-w",
                        disk.resolve("full"))
                .awaitCapturing();
        hosts.replay(SAMPLE, "--pps=2000", "--loop=5");
        Run run = child.end();
        assertThat(run.status()).isEqualTo(ExitStatus.BAD_INPUT);
        int kept = Frames.of(folder.resolve("full")).size();
        assertThat(kept).isGreaterThan(50);
        assertThat(run.err())
                .contains("cannot write " + disk.resolve("full"), "it keeps its first " + kept + " packets");
    }

    @Test
    void aSpoolWhoseDiskFillsGoesOnInMemoryWithOneNotice() throws IOException {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        String script = "mount -t tmpfs -o size=100k none \"$0\" && TMPDIR=$0 exec \"$@\"";
        Child child = start(hosts.inReceiver("sh", "-c", script, disk.toString()), List.of(), "-i", TAP, "-c", 56 * 200)
                .awaitCapturing();
        hosts.replay(SAMPLE, "--pps=20000", "--loop=200");
        Run run = child.end();
        assertThat(run.status()).isZero();
        assertThat(run.lines()).hasSize(56 * 200);
        assertThat(run.err()).containsOnlyOnce("cannot write a spool file").contains(" 0 dropped");
    }

    /** Its output is not read while 500 MB arrive, and its heap has 128. */
    @Test
    void withAFullDiskAndAStalledAnalysisEveryPacketIsAnalysedOrCounted() throws IOException {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        int sent = 56 * (int) (500_000_000 / Files.size(SAMPLE));
        String script = """
                mount -t tmpfs -o size=4k,nr_inodes=1 none "$0" && mkfifo "$0.rows" || exit
                { until [ -e "$0.go" ]; do sleep 0.1; done; cat; } <"$0.rows" &
                TMPDIR=$0 exec "$@" >"$0.rows"
                """;
        Child child = start(
                        hosts.inReceiver("sh", "-c", script, disk.toString()),
                        List.of(),
                        "-i",
                        TAP,
                        "-T",
                        "fields",
                        "-e",
                        "frame.len",
                        "-e",
                        "ip.src",
                        "-e",
                        "udp.dstport")
                .awaitCapturing();
        hosts.replay(SAMPLE, "--topspeed", "-K", "--loop=" + sent / 56);
        Files.createFile(folder.resolve("disk.go"));
        Path marker = folder.resolve("marker.pcap");
        Frame last = Frames.fromHex(LinkType.ETHERNET, "00".repeat(777));
        Files.write(marker, Frames.saved(List.of(last), CaptureFormat.PCAP));
        child.await(run -> run.lines().size() > sent / 3);
        hosts.replay(marker);
        Run run = child.await(sofar -> sofar.out().contains("\n777\t")).signal("TERM");
        int analysed = child.end().lines().size();
        assertThat(analysed).isLessThan(sent * 2 / 3);
        assertThat(run.err())
                .containsOnlyOnce("cannot write a spool file")
                .contains(analysed + " packets captured, " + (sent + 1 - analysed) + " dropped", "the spool was full");
    }

    @Test
    void restartsLeaveNoThreadDescriptorOrKernelBufferBehind() throws IOException {
        try (Child child = new Child(Restarts.class, folder, hosts.inReceiver(), List.of(), TAP, 50, 2)) {
            List<String> held = child.end().lines();
            assertThat(held).hasSize(2).containsOnly(held.get(0));
            assertThat(held.get(0)).startsWith("0 threads").endsWith(" 0 kernel buffers");
        }
    }

    @Test
    void onlyTheThreadsThatMustNotWaitHaveRealTimePriority() throws IOException {
        Samples.need(
                new ProcessBuilder("chrt", "1", "true").start().onExit().join().exitValue() == 0,
                "real-time priority is not allowed here");
        Child child = start("analyze", "-i", TAP).awaitCapturing();
        child.await(run -> child.realTimeThreads().equals(Set.of("rdmascope-libpc", "rdmascope-buffe")));
    }

    @Test
    void aCaptureGoesOnAfterItsLinkWasDown() throws IOException {
        Child any = start("-i", "any", "-c", 56, "-Y", "infiniband");
        Child tap = start("-i", TAP, "-c", 56, "-Y", "infiniband");
        children.forEach(Child::awaitCapturing);
        for (String state : List.of("down", "up")) {
            Namespaces.run(hosts.inReceiver("ip", "link", "set", TAP, state).toArray(String[]::new));
        }
        tap.await(run -> hosts.isUp());
        hosts.replay(SAMPLE);
        assertThat(any.end().lines()).hasSize(56);
        assertThat(tap.end().lines()).hasSize(56);
    }

    @Test
    void aLimitOnTheSizeOfFilesEndsTheCaptureInWords() throws IOException {
        Child child = start(hosts.inReceiver("prlimit", "--fsize=1000000"), List.of(), "analyze", "-i", TAP)
                .awaitCapturing();
        hosts.replay(SAMPLE, "--topspeed", "--loop=50");
        assertThat(child.end().err()).contains("the capture on tap ended", "ulimit -f");
    }

    @Test
    void eachFailureToStartGetsOneLineAndTouchesNoFile() throws IOException {
        Files.writeString(saved, "precious");
        Map<String, Child> failures = new LinkedHashMap<>();
        failures.put("no device 'eth9'; there are tap", start("-i", "eth9", "-w", saved));
        failures.put(
                "capture filter 'udp.port == 1' is not valid", start("-i", TAP, "-f", "udp.port == 1", "-w", saved));
        failures.put("lo is down", start("-i", "lo", "-w", saved));
        failures.put(
                "no permission to capture on tap",
                start(
                        hosts.inReceiver("setpriv", "--bounding-set=-net_raw", "--inh-caps=-net_raw"),
                        List.of(),
                        "-i",
                        TAP,
                        "-w",
                        saved));
        failures.put(
                "install libpcap0.8",
                start(hosts.inReceiver(), List.of("-Dorg.pcap4j.core.pcapLibName=absent"), "-i", TAP, "-w", saved));
        failures.put(
                "set TMPDIR",
                start(
                        hosts.inReceiver("env", "TMPDIR=" + folder.resolve("absent")),
                        List.of(),
                        "analyze",
                        "-i",
                        TAP,
                        "-w",
                        saved));
        failures.forEach((words, child) -> {
            Run run = child.end();
            assertThat(run.err()).contains(words).hasLineCount(1);
            assertThat(run.status()).isEqualTo(ExitStatus.BAD_INPUT);
        });
        assertThat(saved).hasContent("precious");
    }
}
