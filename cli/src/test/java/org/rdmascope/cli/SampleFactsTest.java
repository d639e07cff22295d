package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.testing.Samples;

/** The tables of each recorded sample against what its endpoints logged: sample-captures/facts.json. */
class SampleFactsTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    static Stream<Arguments> facts() throws IOException {
        JsonNode samples =
                JSON.readTree(Samples.ROOT.resolve("sample-captures/facts.json").toFile());
        assertThat(Samples.all())
                .filteredOn(file -> !file.getFileName().toString().startsWith("synthetic"))
                .hasSize(samples.size());
        return samples.propertyStream()
                .flatMap(sample -> sample.getValue()
                        .propertyStream()
                        .map(fact -> Arguments.of(sample.getKey(), fact.getKey(), fact.getValue())));
    }

    private static Stream<JsonNode> rows(String table, String sample) throws IOException {
        Run run = Run.of(table, Samples.named(sample), "--format", "json");
        assertThat(run.status()).as(run.err()).isZero();
        return JSON.readerFor(JsonNode.class).<JsonNode>readValues(run.out()).readAll().stream();
    }

    private static Stream<JsonNode> where(Stream<JsonNode> rows, String key, String value) {
        return rows.filter(row -> row.get(key).asText().equals(value));
    }

    private static List<String> values(Stream<JsonNode> rows, String... pointers) {
        return rows.map(row -> Stream.of(pointers)
                        .map(pointer -> row.at(pointer).asText())
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    private static List<String> texts(JsonNode list) {
        return values(list.valueStream(), "");
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("facts")
    void holds(String sample, String kind, JsonNode fact) throws IOException {
        switch (kind) {
            case "connections" -> {
                String setup = fact.fieldNames().next();
                assertThat(values(rows("connections", sample), "/setup"))
                        .isEqualTo(Collections.nCopies(fact.get(setup).asInt(), setup));
            }
            case "protocol" ->
                assertThat(values(rows("connections", sample), "/protocol")).containsOnly(fact.asText());
            case "depths" ->
                assertThat(values(
                                rows("connections", sample),
                                "/reads/by_active/ord",
                                "/reads/by_active/ird",
                                "/reads/by_passive/ord",
                                "/reads/by_passive/ird"))
                        .containsExactlyInAnyOrderElementsOf(values(fact.valueStream(), "/0", "/1", "/2", "/3"));
            case "peak" ->
                assertThat(values(rows("connections", sample), "/reads/by_active/peak"))
                        .containsExactly(fact.asText());
            case "accesses" -> assertAccesses(sample, fact);
            case "advertised_keys" ->
                assertThat(values(where(rows("chains", sample), "role", "advertised"), "/key"))
                        .containsAll(texts(fact));
            case "remotely_invalidated" ->
                assertThat(values(where(rows("chains", sample), "invalidation", "remote"), "/key"))
                        .containsExactlyInAnyOrderElementsOf(texts(fact));
            case "sink_keys" ->
                assertThat(values(where(rows("chains", sample), "role", "read-sink"), "/key"))
                        .containsExactlyInAnyOrderElementsOf(texts(fact));
            case "completed_commands" ->
                assertThat(rows("io", sample)
                                .filter(row -> !row.get("status").isNull()
                                        && !row.get("latency_ns").isNull()))
                        .hasSize(fact.asInt());
            case "findings" ->
                assertThat(values(rows("findings", sample), "/id")).containsAll(texts(fact));
            case "not_findings" ->
                assertThat(values(rows("findings", sample), "/id")).doesNotContainAnyElementsOf(texts(fact));
            case "healthy" ->
                assertThat(values(rows("findings", sample), "/severity")).doesNotContain("warning", "error");
            default -> throw new AssertionError("no check for " + kind);
        }
    }

    private static void assertAccesses(String sample, JsonNode posted) throws IOException {
        List<JsonNode> accesses = rows("operations", sample)
                .filter(row -> Set.of("read", "write").contains(row.get("op").asText())
                        && !row.get("length").asText().equals("0"))
                .toList();
        assertThat(values(accesses.stream(), "/op", "/key", "/address"))
                .containsExactlyInAnyOrderElementsOf(values(posted.valueStream(), "/0", "/1", "/2"));
        assertThat(values(accesses.stream(), "/op", "/key", "/address", "/length"))
                .containsAll(values(
                        posted.valueStream().filter(access -> !access.get(3).isNull()), "/0", "/1", "/2", "/3"));
    }
}
