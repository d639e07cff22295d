package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.source.Frame;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.RecordedHost;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.SysfsLayout;
import org.rdmascope.testing.Trace;

/** What {@code rdmascope host} makes of a recorded Linux host, joined to captures. */
class HostJoinTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Path CAPTURE = RecordedHost.FOLDER.resolve("rxe-host-view.pcap.zst");
    private static final Path LOSSY = Samples.named("rxe-loss-before-tap");

    @TempDir
    static Path folder;

    private static ObjectNode recorded;

    @BeforeAll
    static void takeSnapshot() throws IOException {
        new SysfsLayout(folder).recorded("rxe0");
        RecordedHost.rdma(folder.resolve("bin"), "rxe.client");
        try (Child child = new Child(
                folder,
                List.of("env", "PATH=" + folder.resolve("bin") + ":" + System.getenv("PATH")),
                List.of("-Drdmascope.sysfs=" + folder),
                "host")) {
            recorded = (ObjectNode) JSON.readTree(child.end().out());
        }
    }

    private static ObjectNode at(Path capture, boolean end) {
        List<Frame> frames = Trace.of(capture).frames();
        return recorded.deepCopy().put("time_ns", frames.get(end ? frames.size() - 1 : 0).time);
    }

    private static List<JsonNode> rows(String table, Path capture, Object... snapshots) throws IOException {
        Path file = Files.write(
                Files.createTempFile(folder, "host", ".json"),
                Stream.of(snapshots).map(String::valueOf).toList());
        return JSON.readerFor(JsonNode.class)
                .<JsonNode>readValues(Run.of(table, capture, "--host", file, "--format", "json")
                        .out())
                .readAll();
    }

    private static String summary(String id, List<JsonNode> findings) {
        return findings.stream()
                .filter(row -> row.get("id").asText().equals(id))
                .map(row ->
                        row.get("severity").asText() + ": " + row.get("summary").asText())
                .findFirst()
                .orElse("none");
    }

    /** The findings for a port that has only these counters, each of which rises by 5. */
    private static List<JsonNode> risen(String... counters) throws IOException {
        ObjectNode before = at(CAPTURE, false);
        ObjectNode after = at(CAPTURE, true);
        ObjectNode first =
                ((ObjectNode) before.at("/ports/0")).putObject("counters").put("symbol_error", 0);
        ObjectNode last =
                ((ObjectNode) after.at("/ports/0")).putObject("counters").put("symbol_error", 0);
        for (String counter : counters) {
            first.put(counter, 100);
            last.put(counter, 105);
        }
        return rows("findings", CAPTURE, before, after);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        out_of_buffer         | adapter-counted-faults | 5 packets dropped for lack of a posted receive
        vport_out_of_buffer   | adapter-counted-faults | 5 packets dropped for lack of a posted receive
        roce_adp_retrans      | adapter-counted-faults | 5 adaptive resends
        resp_cqe_flush_error  | adapter-counters       | 5 work requests flushed, as at a disconnect
        oos_drop_count        | adapter-counted-faults | 5 packets received out of sequence
        res_rx_invalid_rkey   | adapter-counted-faults | 5 remote access errors sent
        RetransSegs           | adapter-counted-faults | 5 resends
        CRC errors            | adapter-link-errors    | 5 packets received with a bad ICRC
        rx_drops              | adapter-counted-faults | 5 packets dropped on receipt
        tx_pps_limit_drop_cnt | adapter-counted-faults | 5 packets dropped by a rate limit
        """)
    void eachDriversCountersAreKnown(String counter, String id, String words) throws IOException {
        List<JsonNode> findings = risen("tx_pkts", counter);
        assertThat(summary(id, findings))
                .startsWith(id.equals("adapter-counters") ? "info" : "warning")
                .contains(words + " (" + counter + ")");
        assertThat(findings.toString()).doesNotContain("none of its error counters rose", "does not know");
    }

    @Test
    void trafficIsCountedOnceAndIsNoError() throws IOException {
        assertThat(summary(
                        "adapter-counters",
                        risen("tx_pkts", "port_xmit_packets", "tx_bytes", "active_qps", "ip4InOctets")))
                .containsOnlyOnce("5 packets sent")
                .endsWith("none of its error counters rose");
    }

    @Test
    void aFaultThatLeavesNoPacketIsNotBlamedOnTheCapture() throws IOException {
        assertThat(summary("adapter-counted-faults", risen("res_tx_pci_err", "out_of_buffer")))
                .contains("res_tx_pci_err", "out_of_buffer")
                .doesNotContain("missed");
    }

    @Test
    void anUnknownCounterThatRoseIsNamed() throws IOException {
        assertThat(risen("tx_pkts", "new_err", "other_err").toString())
                .contains("new_err by 5, other_err by 5")
                .doesNotContain("none of its error counters rose");
    }

    private static String counted(String id, Path capture, String counter, long count) throws IOException {
        ObjectNode later = at(capture, true);
        ((ObjectNode) later.at("/ports/0/counters")).put(counter, count);
        return summary(id, rows("findings", capture, at(capture, false), later));
    }

    @Test
    void connectionsAndFlowsNameTheirOwners() throws IOException {
        assertThat(rows("connections", CAPTURE, at(CAPTURE, true)))
                .extracting(row -> row.at("/active_owner/process").asText())
                .containsExactly("nvme_rdma", "nvme_rdma", "rdmalab");
        assertThat(rows("flows", CAPTURE, at(CAPTURE, true)))
                .extracting(row -> row.at("/from_owner/pid").asInt())
                .contains(1453);
    }

    @Test
    void aConnectionThatWasOpenBeforeGetsItsPortAndProtocol() throws IOException {
        Path late = Files.write(
                folder.resolve("late.pcap"),
                Trace.of(CAPTURE).keeping(number -> number > 150).pcap());
        assertThat(rows("connections", late, at(late, true)))
                .filteredOn(row -> row.at("/active/qp").asInt() == 76)
                .singleElement()
                .satisfies(row -> assertThat(row.at("/passive/qp") + " " + row.at("/passive/port") + " "
                                + row.get("protocol").asText())
                        .isEqualTo("277 4420 nvme"));
    }

    @Test
    void aKeysRegistrationIsReportedOnlyIfItWasListedInItsLifetime() throws IOException {
        ObjectNode during =
                recorded.deepCopy().put("time_ns", Trace.of(CAPTURE).frames().get(205).time);
        assertThat(rows("chains", CAPTURE, during))
                .filteredOn(row -> row.at("/steps/0/evidence").asText().equals("reported"))
                .extracting(row -> row.get("key").asText() + " " + row.at("/steps/0/length"))
                .containsExactly("0x0006cc75 16384");
        assertThat(rows("chains", CAPTURE, at(CAPTURE, true)).toString()).doesNotContain("reported");
    }

    @Test
    void theCountersAreHeldAgainstTheWire() throws IOException {
        int naks = Run.of("-r", LOSSY, "-Y", "infiniband.aeth.syndrome == 0x60 && ip.dst == 192.0.2.1")
                .lines()
                .size();
        assertThat(naks).isPositive();
        assertThat(counted("adapter-counters", LOSSY, "rcvd_seq_err", naks))
                .contains("counted " + naks + " sequence error", "the capture shows " + naks)
                .doesNotContain("missed");
        assertThat(counted("adapter-counters", LOSSY, "rcvd_seq_err", naks + 5))
                .contains("the capture missed the others");
        assertThat(counted("adapter-counted-faults", CAPTURE, "rcvd_seq_err", 12))
                .startsWith("warning")
                .contains("12 sequence errors", "shows none");
        assertThat(counted("adapter-link-errors", CAPTURE, "link_downed", 1))
                .startsWith("warning")
                .contains("1 link failure");
    }

    @Test
    void aDamagedForeignOrOldSnapshotIsNamed() throws IOException {
        Path cut = Files.writeString(
                folder.resolve("cut.json"), recorded.toString().substring(0, 100));
        assertThat(Run.of("connections", CAPTURE, "--host", cut))
                .satisfies(run -> assertThat(run.err()).contains("cut.json is ignored"))
                .extracting(Run::status)
                .isEqualTo(0);
        String foreign = at(CAPTURE, true).toString().replace("192.0.2.", "198.51.100.");
        assertThat(summary("host-snapshot-ignored", rows("findings", CAPTURE, foreign)))
                .startsWith("info");
        assertThat(rows("connections", CAPTURE, foreign))
                .allMatch(row -> row.get("active_owner").isNull());
        assertThat(summary(
                        "host-snapshot-incomplete",
                        rows("findings", CAPTURE, at(CAPTURE, true).put("time_ns", 1))))
                .contains("before the capture");
    }

    @Test
    void aProcessNameStaysText() throws IOException {
        Path file = Files.writeString(
                folder.resolve("escape.json"), at(CAPTURE, true).toString().replace("rdmalab", "a\\u001b[2J<b>"));
        Path page = folder.resolve("page.html");
        assertThat(Run.of("analyze", CAPTURE, "--host", file, "--details", "--html", page)
                        .out())
                .contains("[2J<b>")
                .doesNotContain("\033");
        assertThat(Files.readString(page)).contains("[2J&lt;b&gt;");
    }

    @Test
    void aSavedLiveCaptureKnowsItsHostElsewhere() {
        assertThat(Run.of("analyze", RecordedHost.FOLDER.resolve("rxe-perftest.pcapng.gz"), "--details")
                        .out()
                        .replaceAll("\\s+", " "))
                .contains(
                        "ib_write_lat (pid 250) on client, rxe0",
                        "3307 packets sent (sent_pkts), and the capture shows 3307",
                        "register 8 KiB (reported)");
        assertThat(Run.of("analyze", RecordedHost.FOLDER.resolve("siw-perftest.pcapng.gz"), "--details")
                        .out())
                .contains("ib_write_lat (pid 367) on client, siw0");
    }

    /** The snapshots list one region of 4 KiB, before the refused WRITE and perhaps after it. */
    @ParameterizedTest
    @CsvSource({"8, false, no longer lists it", "8, true, access rights", "8192, true, does not fit"})
    void aRefusedKeyIsLookedUpInItsOwnersSnapshots(int length, boolean staysListed, String words) throws IOException {
        Dialogue link = Dialogue.over(Transport.ROCEV2).connect(4);
        link.trace.pause(Trace.SECOND);
        link.acknowledging = false;
        link.write(Side.PASSIVE, 0x1501, 0, new byte[length]);
        link.refuseAccess(Side.ACTIVE);
        Path capture = Files.write(folder.resolve("refused.pcap"), link.trace.pcap());
        ObjectNode before = at(capture, false);
        ObjectNode region = (ObjectNode) before.withArray("regions").get(0);
        before.putArray("regions").add(region.put("key", "0x00001501").put("length", 4096));
        ((ObjectNode) region.get("process")).put("pid", 77);
        ObjectNode after =
                before.deepCopy().put("time_ns", link.trace.lastTime() + (staysListed ? 1 : -1) * Trace.SECOND / 2);
        if (!staysListed) {
            after.putArray("regions");
        }
        assertThat(summary("host-key-state", rows("findings", capture, before, after)))
                .startsWith("info")
                .contains("0x00001501", words);
        assertThat(summary("host-key-state", rows("findings", capture, at(capture, false))))
                .isEqualTo("none");
    }
}
