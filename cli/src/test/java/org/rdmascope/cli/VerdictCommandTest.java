package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.source.LinkType;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** The verdict as a table, and as the exit status of a gate. */
class VerdictCommandTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    static Stream<Arguments> captures() {
        Trace noRdma = new Trace();
        noRdma.add(
                LinkType.ETHERNET,
                new Bytes()
                        .number(-1, 6)
                        .number(0x0200_0000_0001L, 6)
                        .number(0x88b5, 2)
                        .padTo(60)
                        .toArray());
        Trace oneWay = Trace.sample("rxe-psn-wrap");
        return Stream.of(
                Arguments.of("healthy", Trace.sample("rxe-nvme"), "clean", 0),
                Arguments.of("faulty", Trace.sample("rxe-peer-gone"), "fault", 3),
                Arguments.of("empty", new Trace(), "inconclusive", 4),
                Arguments.of("no RDMA", noRdma, "inconclusive", 4),
                Arguments.of("cut before the transport headers", oneWay.snapped(46), "inconclusive", 4),
                Arguments.of(
                        "one direction",
                        oneWay.keeping(number -> oneWay.frames().get((int) number - 1).bytes[Trace.IP + 15] == 1),
                        "inconclusive",
                        4));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("captures")
    void theGateFollowsTheVerdict(String name, Trace trace, String verdict, int status) throws IOException {
        Run run = Run.withInput(trace.pcap(), "verdict", "-", "--format", "json");
        assertThat(run.status()).as(name).isZero();
        assertThat(run.lines()).hasSize(1);
        JsonNode row = JSON.readTree(run.out());
        assertThat(row.get("verdict").asText()).isEqualTo(verdict);
        assertThat(row.get("finding").isNull()).isEqualTo(status != 3);
        assertThat(row.get("reasons").isEmpty()).isEqualTo(status != 4);
        assertThat(Stream.of("warning", "error")
                        .map(least -> Run.withInput(trace.pcap(), "analyze", "-", "--fail-on", least)
                                .status()))
                .containsExactly(status, status);
        assertThat(Run.withInput(trace.pcap(), "analyze", "-").status()).isZero();
    }

    @Test
    void theVerdictNamesARowOfTheFindings() throws IOException {
        Path capture = Samples.incident("rxe-iser-target-killed");
        JsonNode verdict =
                JSON.readTree(Run.of("verdict", capture, "--format", "json").out());
        Map<JsonNode, JsonNode> byNumber = new HashMap<>();
        for (String line : Run.of("findings", capture, "--format", "json").lines()) {
            byNumber.put(JSON.readTree(line).get("number"), JSON.readTree(line));
        }
        JsonNode cause = byNumber.get(verdict.get("finding"));
        assertThat(cause.get("id").asText()).isEqualTo("target-disconnected");
        assertThat(cause.get("hosts")).extracting(JsonNode::asText).containsExactlyInAnyOrder("192.0.2.1", "192.0.2.2");
        assertThat(cause.get("last_time_ns").asLong())
                .isGreaterThan(cause.get("time_ns").asLong());
        assertThat(byNumber.values())
                .filteredOn(row -> row.get("cause_number").equals(verdict.get("finding")))
                .extracting(row -> row.get("id").asText())
                .containsExactlyInAnyOrder("connect-rejected", "command-incomplete");
        assertThat(Run.of("verdict", capture, "--format", "csv").lines().get(0))
                .startsWith("verdict,headline,finding,reasons");
    }

    @Test
    void helpAndCompletionKnowIt() {
        assertThat(Run.of("--help").out()).containsPattern("\n +verdict +\\w").contains("4 for a gate");
        assertThat(Run.of("verdict", "--help").out()).contains("rdmascope verdict", "--format");
        assertThat(Run.of("--completion").out()).contains("_picocli_rdmascope_verdict");
    }
}
