package org.rdmascope.spark.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.source.Frame;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.spark.LocalSpark;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;

class FleetJobTest {
    private static final int IP_SOURCE = 14 + 12;

    @TempDir
    Path folder;

    /** A sample as if its client, 192.0.2.1, had been another host, from one of its frames on. */
    private void capture(String name, String sample, int client, int firstFrame) throws IOException {
        List<Frame> frames = Frames.of(Samples.named(sample));
        for (Frame frame : frames) {
            for (int last = IP_SOURCE + 3; last <= IP_SOURCE + 7; last += 4) {
                frame.bytes[last] = frame.bytes[last] == 1 ? (byte) client : frame.bytes[last];
            }
        }
        Files.write(
                Files.createDirectories(folder.resolve("in")).resolve(name),
                Frames.saved(frames.subList(firstFrame - 1, frames.size()), CaptureFormat.PCAP));
    }

    private List<String> saved(String table, String condition, String... columns) {
        Dataset<Row> rows = LocalSpark.SESSION.read().parquet(folder + "/out/" + table);
        return rows.where(condition).selectExpr(columns).collectAsList().stream()
                .map(row -> row.mkString(" "))
                .toList();
    }

    @Test
    void aConnectionThatTwoHostsCapturedCountsOnce() throws IOException {
        capture("client1", "rxe-rnr-exhausted", 1, 1);
        capture("server-of-1", "rxe-rnr-exhausted", 1, 1);
        capture("client3", "rxe-rnr-exhausted", 3, 1);
        capture("late-server-of-3", "rxe-rnr-exhausted", 3, 4);
        capture("client4", "siw-loss-before-tap", 4, 1);
        capture("server-of-4", "siw-loss-before-tap", 4, 1);
        capture("healthy", "rxe-psn-wrap", 5, 1);
        Files.writeString(folder.resolve("in/broken"), "");

        StringWriter report = new StringWriter();
        FleetJob.run(LocalSpark.SESSION, folder + "/in", Map.of("output", folder + "/out"), report);

        assertThat(report.toString())
                .startsWith("4 connections in 7 captures with RDMA traffic, not counting 3 repeats")
                .containsPattern("Causes by host\nHost .*\n192.0.2.2 +2 +receiver-not-ready +error +2 ")
                .contains("Verdicts: 6 with a fault, 1 inconclusive, 1 clean")
                .containsPattern("in/broken +inconclusive")
                .containsPattern("in/broken +capture-damaged")
                .containsPattern("by latency\nFrom .*\n192.0.2.");
        String rnr = saved("findings", "capture LIKE '%client1' AND id = 'receiver-not-ready'", "count")
                .get(0);
        String loss = saved("findings", "capture LIKE '%client4' AND id = 'packet-loss'", "sum(count)")
                .get(0);
        assertThat(saved("causes_by_link", "true", "host", "peer", "finding", "connections", "times", "size(captures)"))
                .containsExactlyInAnyOrder(
                        "192.0.2.1 192.0.2.2 receiver-not-ready 1 " + rnr + " 2",
                        "192.0.2.2 192.0.2.3 receiver-not-ready 1 " + rnr + " 2",
                        "192.0.2.2 192.0.2.4 packet-loss 1 " + loss + " 2");
        assertThat(saved("unique_flows", "true", "from", "to", "bytes"))
                .containsExactlyInAnyOrderElementsOf(
                        saved("flows", "capture NOT LIKE '%server-of-%'", "from", "to", "bytes"));
    }

    @Test
    void aCauseWithNoConnectionCountsForItsHostsAndAConsequenceForNone() throws IOException {
        Path in = Files.createDirectories(folder.resolve("in"));
        Files.copy(Samples.named("synthetic-pfc-storm"), in.resolve("storm"));
        Files.copy(Samples.incident("rxe-iser-target-killed"), in.resolve("killed"));

        FleetJob.run(LocalSpark.SESSION, in.toString(), Map.of("output", folder + "/out"), new StringWriter());

        assertThat(saved("causes_by_host", "true", "host", "finding", "coalesce(peers, 0)"))
                .containsExactlyInAnyOrder(
                        "192.0.2.1 pfc-storm 0",
                        "192.0.2.2 pfc-storm 0",
                        "192.0.2.1 target-disconnected 1",
                        "192.0.2.2 target-disconnected 1");
        assertThat(saved("causes_by_link", "true", "finding")).containsExactly("target-disconnected");
        assertThat(saved("capture_findings", "true", "finding", "size(hosts)")).containsExactly("pfc-storm 2");
        assertThat(saved("verdict", "true", "capture", "finding"))
                .hasSize(2)
                .containsExactlyInAnyOrderElementsOf(saved("root_causes", "true", "capture", "number"));
    }
}
