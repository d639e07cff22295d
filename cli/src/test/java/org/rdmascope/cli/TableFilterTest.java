package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.rdmascope.output.table.RowFilter;
import org.rdmascope.output.table.Tables;
import org.rdmascope.testing.Samples;

class TableFilterTest {
    private static final Path ISER = Samples.named("siw-iser-lio-parallel");

    private static List<String> rows(String table, Path capture, String filter) {
        Run run = Run.of(table, capture, "--format", "json", "-Y", filter);
        assertThat(run.status()).as(run.err()).isZero();
        return run.lines();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        io          | latency_ns == 126379000                    | "latency_ns":126379000,
        io          | latency_ns - 379000 == 126000000           | "latency_ns":126379000,
        io          | string(latency_ns) == "126379000"          | "latency_ns":126379000,
        io          | keys == 0xCDACBC0E                         | "keys":["0xcdacbc0e"]
        io          | steps.address == 0xffff8d46c52a9000        | "address":"0xffff8d46c52a9000"
        io          | succeeded == false                         | "succeeded":false
        chains      | steps.step == read                         | "step":"read"
        chains      | not source_key                             | "source_key":null
        chains      | owner == 192.0.2.2/31                      | "owner":"192.0.2.2"
        chains      | string(owner) == "192.0.2.1"               | "owner":"192.0.2.1"
        operations  | op in {read, write} and not sink_key       | "op":"write"
        flows       | from == 192.0.2.1                          | "from":"192.0.2.1"
        findings    | summary matches "maintenance"              | MAINTENANCE
        """)
    void choosesExactlyTheRowsThatHoldTheValue(String table, String filter, String text) {
        List<String> all = rows(table, ISER, "");
        assertThat(rows(table, ISER, filter))
                .isNotEmpty()
                .hasSizeLessThan(all.size())
                .isEqualTo(all.stream().filter(row -> row.contains(text)).toList());
    }

    @Test
    void aDifferenceOfTimesHasASign() {
        assertThat(rows("io", ISER, "target_ns - latency_ns < -1"))
                .isNotEmpty()
                .isEqualTo(rows("io", ISER, "latency_ns > target_ns + 1"));
    }

    @Test
    void aNetworkHoldsOnlyHostsOfItsFamily() {
        Path capture = Samples.named("rxe-iser-lio-ipv6");
        assertThat(rows("connections", capture, "active.address == 2001:db8::/32 and reads.by_passive.count > 0"))
                .hasSize(1);
        assertThat(rows("connections", capture, "active.address in {0.0.0.0/0, \"LID 1\"}"))
                .isEmpty();
    }

    @Test
    void aWordThatIsAlsoAKeyIsAValueBesideText() {
        assertThat(rows("connections", Samples.named("synthetic-dc"), "service == dc and dc and dc.refusals > 0"))
                .singleElement()
                .asString()
                .startsWith("{\"id\":2,");
    }

    @Test
    void flowsAreFilteredAfterTheSumsAndBeforeTheCut() {
        assertThat(Run.of(
                                "flows",
                                Samples.named("synthetic-dc"),
                                "--by",
                                "sender",
                                "--top",
                                "1",
                                "--reverse",
                                "--format",
                                "json",
                                "-Y",
                                "flows > 1 and from == 192.0.2.1")
                        .lines())
                .singleElement()
                .asString()
                .contains("\"from\":\"192.0.2.1\"");
    }

    @ParameterizedTest
    @EnumSource(Tables.class)
    void everyKeyCanBeRead(Tables table) {
        String filter = RowFilter.keys(table.table()).stream().collect(Collectors.joining(" xor ", "(", ")"));
        Path paths = Samples.ROOT.resolve("testing/captures/paths");
        Run run = Run.of(
                table.table().name(),
                paths.resolve("rxe-path-drop.client.pcap.gz"),
                paths.resolve("rxe-path-drop.server.pcap.gz"),
                "--format",
                "json",
                "-Y",
                filter + " and not " + filter);
        assertThat(run).isEqualTo(new Run(0, "", ""));
    }

    @Test
    void anUnknownKeyIsWrongUsage() {
        Run run = Run.of("io", ISER, "-Y", "latency > 5");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("\"latency\" is not a key of io; did you mean latency_ns?", "^~~~~~~");
        assertThat(Run.of("chains", ISER, "-Y", "steps.stpe == read").err()).contains("did you mean steps.step?");
        assertThat(Run.of("io", ISER, "-Y", "latency_ns > 0.5").err()).contains("not a whole number of nanoseconds");
    }
}
