package org.rdmascope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.api.CaptureAnalysis;
import org.rdmascope.model.Side;
import org.rdmascope.source.Frame;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.CaptureWriter;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** The Parquet files, as DuckDB reads them. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ExportTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Connection duckDb;
    private Path fleet;

    @BeforeAll
    void exportEverySample(@TempDir Path folder) throws SQLException {
        fleet = folder;
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        query("SET autoinstall_known_extensions = false; SELECT 1");
        for (Path sample : Samples.all()) {
            Run run = Run.of("export", sample, "-o", folderOf(sample), "--name", sample.getFileName());
            assertThat(run.status()).as(run.err()).isZero();
        }
    }

    @AfterAll
    void closeDuckDb() throws SQLException {
        duckDb.close();
    }

    private Path folderOf(Path sample) {
        return fleet.resolve("tables").resolve(sample.getFileName());
    }

    /** Each row's cells, joined by bars. */
    private List<String> query(String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }

    static List<String> tables() {
        return CaptureAnalysis.tables();
    }

    @ParameterizedTest
    @MethodSource("tables")
    void everyRowIsThatOfTheJson(String table) throws SQLException, IOException {
        for (Path sample : Samples.all()) {
            assertSameAsJson(
                    table, sample, folderOf(sample), sample.getFileName().toString());
        }
    }

    private void assertSameAsJson(String table, Path capture, Path folder, String name)
            throws SQLException, IOException {
        List<JsonNode> expected = new ArrayList<>();
        for (String line : Run.of(table, capture, "--format", "json").lines()) {
            expected.add(withoutNulls(((ObjectNode) JSON.readTree(line)).put("capture", name)));
        }
        List<JsonNode> exported = new ArrayList<>();
        for (String line : query("SELECT to_json(t) FROM '" + folder.resolve(table + ".parquet") + "' t")) {
            exported.add(withoutNulls(JSON.readTree(line)));
        }
        assertThat(exported).as("%s of %s", table, name).isEqualTo(expected);
    }

    /** JSON leaves out some members of a struct that are null, and Parquet cannot. */
    private static JsonNode withoutNulls(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.properties().removeIf(member -> member.getValue().isNull());
        }
        node.forEach(ExportTest::withoutNulls);
        return node;
    }

    @Test
    void columnsAreTypedEvenInAnEmptyTable() throws SQLException {
        Path empty = folderOf(Samples.named("rxe-cm-reject")).resolve("io.parquet");
        assertThat(query("SELECT count(*) FROM '" + empty + "'")).containsExactly("0");
        assertThat(query("SELECT column_name, column_type FROM (DESCRIBE FROM '" + empty + "')"))
                .contains("capture|VARCHAR", "connection|BIGINT", "latency_ns|BIGINT", "keys|VARCHAR[]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"operations", "chains", "io", "findings"})
    void everyRowJoinsOneConnection(String table) throws SQLException {
        String rows = "FROM '" + fleet + "/tables/*/" + table + ".parquet' t";
        assertThat(query("SELECT count(*) " + rows + " JOIN '" + fleet + "/tables/*/connections.parquet' c"
                        + " ON t.capture = c.capture AND t.connection = c.id"))
                .isEqualTo(query("SELECT count(connection) " + rows))
                .doesNotContain("0");
    }

    private List<String> manualsQueries() throws IOException {
        return Pattern.compile("(?s)```sql\n(.*?)```")
                .matcher(Files.readString(Samples.ROOT.resolve("docs/export.md")))
                .results()
                .map(block -> block.group(1).replace("'tables/", "'" + fleet + "/tables/"))
                .toList();
    }

    @Test
    void theManualsFirstQueryCountsEveryCauseAlsoWithoutAConnection() throws SQLException, IOException {
        Path storm = Samples.ROOT.resolve("sample-captures/synthetic-pfc-storm.pcap.zst");
        assertThat(Run.of("export", storm, "-o", folderOf(storm)).status()).isZero();
        String causes =
                " FROM '" + fleet + "/tables/*/findings.parquet' WHERE severity <> 'info' AND caused_by IS NULL";
        assertThat(query("SELECT id" + causes + " AND connection IS NULL")).isNotEmpty();
        String answer = manualsQueries().get(0).replace(";", "");
        assertThat(query("SELECT id, sum(times) FROM (" + answer + ") GROUP BY id ORDER BY id"))
                .isEqualTo(query("SELECT id, sum(count)" + causes + " GROUP BY id ORDER BY id"));
    }

    @Test
    void everyCauseAndEveryVerdictOfAFaultJoinsOneFinding() throws SQLException, IOException {
        String tables = " FROM '" + fleet + "/tables/*/";
        assertThat(query("SELECT count(*) FROM (" + manualsQueries().get(1).replace(";", "") + ")"))
                .isEqualTo(query("SELECT count(caused_by)" + tables + "findings.parquet'"))
                .doesNotContain("0");
        assertThat(query("SELECT verdict, cause, list_sort(hosts) FROM ("
                        + manualsQueries().get(2).replace(";", "")
                        + ") WHERE capture IN ('rxe-peer-gone.pcap', 'rxe-nvme.pcap')"))
                .containsExactly("fault|no-response|[192.0.2.1, 192.0.2.2]");
    }

    @Test
    void theManualsQueriesHaveAnswers() throws SQLException, IOException {
        List<String> queries = manualsQueries();
        assertThat(queries).hasSize(5);
        for (String sql : queries) {
            assertThat(query(sql)).as(sql).isNotEmpty();
        }
    }

    @Test
    void aDamagedCaptureGivesItsRowsUpToTheDamageAndSaysSo(@TempDir Path folder) throws SQLException, IOException {
        byte[] whole = Files.readAllBytes(Samples.named("rxe-nvme"));
        Path cut = Files.write(folder.resolve("cut.pcap"), Arrays.copyOf(whole, whole.length / 2));
        Run run = Run.of("export", cut, "-o", folder);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("cut short");
        assertSameAsJson("operations", cut, folder, cut.toString());
        assertThat(query("SELECT id FROM '" + folder + "/findings.parquet'")).contains("capture-damaged");
    }

    @Test
    void whatIsNoCaptureLeavesTheOlderTables(@TempDir Path folder) throws IOException {
        Path older = Files.writeString(folder.resolve("io.parquet"), "good");
        assertThat(Run.withInput(new byte[100], "export", "-", "-o", folder).status())
                .isEqualTo(2);
        assertThat(older).hasContent("good");
        assertThat(folder.toFile().list()).containsExactly("io.parquet");
    }

    @Test
    void aFolderThatIsAFileIsRefused(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "good");
        Run run = Run.of("export", Samples.named("rxe-nvme"), "-o", file);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("it is not a folder");
    }

    private static void write(CaptureWriter out, Frame frame) {
        try {
            out.write(frame);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void moreRowsThanTheHeapHoldsAreStreamed(@TempDir Path folder) throws SQLException, IOException {
        int writes = 400_000;
        Path capture = folder.resolve("long.pcap");
        try (CaptureWriter out = CaptureWriter.create(capture, CaptureFormat.PCAP, List.of())) {
            Dialogue dialogue = new RoceDialogue(new Trace(frame -> write(out, frame), 100)).connect(16);
            for (int i = 0; i < writes; i++) {
                dialogue.write(Side.ACTIVE, 0x1501, 8L * i, new byte[8]);
            }
        }
        try (Child child = new Child(folder, List.of(), List.of("-Xmx48m"), "export", capture, "-o", folder)) {
            Run run = child.end();
            assertThat(run.status()).as(run.err()).isZero();
        }
        assertThat(query("SELECT count(DISTINCT address) FROM '" + folder + "/operations.parquet'"))
                .containsExactly(String.valueOf(writes));
    }
}
