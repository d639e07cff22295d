package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.rdmascope.api.CaptureAnalysis;
import org.rdmascope.api.Column;
import org.rdmascope.api.Row;
import org.rdmascope.output.table.Tables;
import org.rdmascope.testing.Samples;
import org.rdmascope.text.Words;

/** The library has every table of the command line, with every key and the same values. */
class LibraryTablesTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @ParameterizedTest
    @EnumSource(Tables.class)
    void everyRowIsThatOfTheJson(Tables which) throws IOException {
        String table = Words.of(which);
        assertThat(CaptureAnalysis.columns(table).stream().map(Column::key).collect(Collectors.joining(",")))
                .isEqualTo(Run.of(table, Samples.named("rxe-nvme"), "--format", "csv")
                        .lines()
                        .get(0));
        for (Path sample : Samples.all()) {
            List<JsonNode> rows = new ArrayList<>();
            new CaptureAnalysis().onTable(table, row -> rows.add(jsonOf(row))).run(sample);
            List<JsonNode> printed = new ArrayList<>();
            for (String line : Run.of(table, sample, "--format", "json").lines()) {
                printed.add(JSON.readTree(line));
            }
            assertThat(comparable(rows)).as("%s", sample).isEqualTo(comparable(printed));
        }
    }

    /** Each row as its values that are known, by their paths; the rows in a fixed order. */
    private static List<String> comparable(List<JsonNode> rows) {
        return rows.stream()
                .map(row -> String.join("\n", leaves("", row)))
                .sorted()
                .toList();
    }

    private static List<String> leaves(String path, JsonNode node) {
        List<String> leaves = new ArrayList<>();
        node.properties().forEach(member -> leaves.addAll(leaves(path + "." + member.getKey(), member.getValue())));
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            leaves.addAll(leaves(path + "[" + i + "]", node.get(i)));
        }
        if (node.isValueNode() && !node.isNull()) {
            leaves.add(path + "=" + node);
        }
        return leaves;
    }

    /** Through nothing but the public methods. */
    private static JsonNode jsonOf(Row row) {
        ObjectNode json = JSON.createObjectNode();
        for (Column column : row.columns()) {
            String key = column.key();
            json.set(
                    key,
                    JSON.valueToTree(
                            switch (column.type()) {
                                case NUMBER ->
                                    column.isList()
                                            ? row.numbers(key)
                                            : row.number(key).stream()
                                                    .boxed()
                                                    .findFirst()
                                                    .orElse(null);
                                case DECIMAL ->
                                    row.decimal(key).stream()
                                            .boxed()
                                            .findFirst()
                                            .orElse(null);
                                case FLAG -> row.flag(key).orElse(null);
                                case TEXT ->
                                    column.isList()
                                            ? row.texts(key)
                                            : row.text(key).orElse(null);
                                case STRUCT ->
                                    column.isList()
                                            ? row.structs(key).stream()
                                                    .map(LibraryTablesTest::jsonOf)
                                                    .toList()
                                            : row.struct(key)
                                                    .map(LibraryTablesTest::jsonOf)
                                                    .orElse(null);
                            }));
        }
        return json;
    }
}
