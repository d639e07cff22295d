package org.rdmascope.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.output.table.Table;
import org.rdmascope.output.table.Tables;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.Captures;
import org.rdmascope.testing.BenchmarkTraffic;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;
import org.rdmascope.text.Words;

class CaptureSourceTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String SAMPLES = Samples.ROOT.toAbsolutePath().normalize() + "/sample-captures/*.pcap";

    @TempDir
    Path folder;

    private static DataFrameReader read(String table) {
        return LocalSpark.SESSION.read().format("rdmascope").option("table", table);
    }

    private static String sample(String name) {
        return Samples.named(name).toString();
    }

    private static List<String> lines(Dataset<Row> rows) {
        return rows.collectAsList().stream().map(row -> row.mkString(" ")).toList();
    }

    /** Without what is null, as Spark writes JSON. */
    private static JsonNode known(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.properties().removeIf(member -> member.getValue().isNull());
        }
        node.forEach(CaptureSourceTest::known);
        return node;
    }

    /** How often each row occurs. */
    private static Map<JsonNode, Long> counted(Stream<JsonNode> rows) {
        return rows.map(CaptureSourceTest::known).collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }

    private static Stream<JsonNode> parsed(List<String> lines) {
        return lines.stream().map(line -> {
            try {
                return JSON.readTree(line);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** What {@code --format json} prints. */
    private static <R> List<String> printed(Table<R> table, Path capture) throws IOException {
        List<R> results = new ArrayList<>();
        try (FrameSource source = Captures.open(capture)) {
            new Engine(Options.DEFAULT, new Bus().on(table.rowType(), results::add), null).run(source);
        }
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        var json = RowWriter.open(table.columns(), RowWriter.Format.JSON, text);
        for (R result : results) {
            json.row(result);
        }
        json.flush();
        return text.toString(UTF_8).lines().toList();
    }

    @ParameterizedTest
    @EnumSource(Tables.class)
    void everyRowOfEverySampleIsThatOfTheJson(Tables table) throws IOException {
        List<JsonNode> expected = new ArrayList<>();
        for (Path sample : Samples.all()) {
            parsed(printed(table.table(), sample))
                    .forEach(row -> expected.add(((ObjectNode) row)
                            .put("capture", "file:" + sample.toAbsolutePath().normalize())));
        }
        assertThat(counted(parsed(read(Words.of(table)).load(SAMPLES).toJSON().collectAsList())))
                .isEqualTo(counted(expected.stream()));
    }

    @Test
    void severalTablesShareOnePass() throws IOException {
        RemoteFiles.BYTES_READ.set(0);
        String capture = "remote:" + large();
        assertThat(lines(read("connections,operations")
                        .load(capture)
                        .selectExpr("count(connections.id)", "count(operations.op)")))
                .containsExactly(read("connections").load(large().toString()).count() + " "
                        + read("operations").load(large().toString()).count());
        assertThat(RemoteFiles.BYTES_READ.get()).isBetween(Files.size(large()), Files.size(large()) * 3 / 2);
    }

    @Test
    void onlyTheColumnsAndMembersOfTheQueryAreRead() {
        Dataset<Row> some = read("connections")
                .load(sample("rxe-depth-exceeded"))
                .select("passive.address", "reads.by_active.peak");
        assertThat(some.queryExecution().executedPlan().toString())
                .contains(
                        "ReadSchema: struct<passive:struct<address:string>,reads:struct<by_active:struct<peak:bigint>>>");
        assertThat(lines(some)).containsExactly("192.0.2.2 8");
        assertThat(lines(read("chains")
                        .load(sample("siw-fault-invalidated"))
                        .selectExpr("explode(steps.step)")
                        .distinct()))
                .contains("register", "invalidate");
    }

    @Test
    void aFieldThatTheQueryDoesNotUseStartsNoTracker() {
        PacketRows rows = new PacketRows(List.of("ip.src", "rdma.finding"), "", PacketRows.Occurrence.FIRST);
        assertThat(rows.levelFor(rows.schema())).isEqualTo(AnalysisLevel.HINDSIGHT);
        assertThat(rows.levelFor(StructType.fromDDL("capture STRING, `ip.src` STRING")))
                .isEqualTo(AnalysisLevel.DECODING);
    }

    @Test
    void packetFieldsAreTypedAndFiltered() throws IOException {
        List<String> names = List.of(
                "frame.number", "ip.src", "infiniband.bth.psn", "infiniband.reth.va", "infiniband.bth.a", "tcp");
        Dataset<Row> packets = read("packets")
                .option("fields", String.join(",", names))
                .option("filter", "infiniband.bth.opcode == 12")
                .load(sample("rxe-depth-exceeded"))
                .drop("capture");
        assertThat(packets.schema().fields())
                .extracting(field -> field.dataType().simpleString())
                .containsExactly("bigint", "string", "bigint", "string", "boolean", "boolean");
        List<String> expected = Frames.of(Samples.named("rxe-depth-exceeded")).stream()
                .filter(frame -> Frames.field(frame, "infiniband.bth.opcode").equals("12"))
                .map(frame -> names.subList(0, 4).stream()
                                .map(name -> Frames.field(frame, name))
                                .collect(Collectors.joining(" "))
                        + " " + Frames.field(frame, "infiniband.bth.a").equals("1") + " false")
                .toList();
        assertThat(lines(packets)).isNotEmpty().isEqualTo(expected);
    }

    @Test
    void aFieldWithSeveralValuesGivesTheChosenOnes() {
        assertThat(Stream.of("first", "last", "all")
                        .map(occurrence -> lines(read("packets")
                                        .option("fields", "ip.addr")
                                        .option("occurrence", occurrence)
                                        .load(sample("rxe-cm-reject"))
                                        .selectExpr("CAST(`ip.addr` AS STRING)")
                                        .limit(1))
                                .get(0)))
                .containsExactly("192.0.2.1", "192.0.2.2", "[192.0.2.1, 192.0.2.2]");
    }

    @Test
    void aFieldThatOnlyLaterPacketsRevealIsThere() {
        assertThat(lines(read("packets")
                        .option("fields", "frame.number")
                        .option("filter", "rdma.finding == \"connect-rejected\"")
                        .load(sample("rxe-cm-reject"))
                        .drop("capture")))
                .isEqualTo(lines(read("findings")
                        .load(sample("rxe-cm-reject"))
                        .where("id = 'connect-rejected'")
                        .selectExpr("explode(frames)")))
                .isNotEmpty();
    }

    @Test
    void damagedFilesGiveTheirRowsAndAFindingAndFailNoJob() throws IOException {
        byte[] whole = Files.readAllBytes(Samples.named("rxe-nvme"));
        Files.write(folder.resolve("whole at 10:30.pcap"), whole);
        Files.write(folder.resolve("cut.pcap"), Arrays.copyOf(whole, whole.length / 2));
        Files.write(folder.resolve("empty.pcap"), new byte[0]);
        Files.writeString(folder.resolve("notes.txt"), "this is no capture, but somebody's notes about one");
        Files.writeString(folder.resolve("_SUCCESS"), "");
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzip)) {
            out.write(whole);
        }
        Files.write(folder.resolve("cut.pcap.gz"), Arrays.copyOf(gzip.toByteArray(), gzip.size() * 2 / 3));

        String name = "substring_index(capture, '/', -1)";
        assertThat(lines(read("findings")
                        .load(folder + "/*")
                        .where("id != 'time-spent'")
                        .selectExpr(name, "id")))
                .containsExactlyInAnyOrder(
                        "cut.pcap capture-damaged",
                        "cut.pcap.gz capture-damaged",
                        "empty.pcap capture-damaged",
                        "notes.txt capture-damaged");
        Dataset<Row> commands = read("io").load(folder.toString()).selectExpr(name + " AS file", "first_frame");
        assertThat(lines(commands.select("file").distinct()))
                .containsExactlyInAnyOrder("whole at 10:30.pcap", "cut.pcap", "cut.pcap.gz");
        assertThat(lines(commands.where("file LIKE 'whole%'").drop("file")))
                .containsAll(lines(commands.where("file = 'cut.pcap'").drop("file")));
    }

    private void writeRing(String host, String day) throws IOException {
        List<Frame> frames = Frames.of(Samples.named("rxe-nvme"));
        Path ring = Files.createDirectories(folder.resolve(host));
        for (int part = 0; part < 3; part++) {
            Files.write(
                    ring.resolve("ring_0000" + (part + 1) + "_" + day + "00000" + part + ".pcapng"),
                    Frames.saved(
                            frames.subList(part * frames.size() / 3, (part + 1) * frames.size() / 3),
                            CaptureFormat.PCAPNG));
        }
    }

    @Test
    void eachRunOfARingIsOneTask() throws IOException {
        writeRing("a", "20260101");
        writeRing("a", "20260102");
        writeRing("b", "20260101");
        Dataset<Row> commands = read("io").load(folder.toString());
        assertThat(commands.rdd().getNumPartitions()).isEqualTo(3);
        assertThat(lines(commands.where(col("capture").endsWith("a/ring_00001_20260102000000.pcapng"))
                        .drop("capture")))
                .isEqualTo(lines(read("io").load(sample("rxe-nvme")).drop("capture")));
        assertThat(read("io")
                        .option("group", "folder")
                        .load(folder.toString())
                        .rdd()
                        .getNumPartitions())
                .isEqualTo(2);
        assertThat(read("io")
                        .option("group", "none")
                        .load(folder + "/a", folder + "/b")
                        .rdd()
                        .getNumPartitions())
                .isEqualTo(9);
    }

    /** Synthetic. */
    private Path large() throws IOException {
        Path file = folder.resolve("large.pcap");
        if (Files.notExists(file)) {
            BenchmarkTraffic.main(new String[] {"roce", "100000", file.toString()});
        }
        return file;
    }

    @Test
    @Timeout(60)
    void rowsAreStreamedSoThatALimitStopsTheReading() throws IOException, InterruptedException {
        RemoteFiles.BYTES_READ.set(0);
        assertThat(read("operations").load("remote:" + large()).takeAsList(5)).hasSize(5);
        while (RemoteFiles.OPEN.get() > 0) {
            Thread.sleep(10);
        }
        assertThat(RemoteFiles.BYTES_READ.get()).isLessThan(Files.size(large()) / 2);
    }

    @Test
    void anOutageOfTheFileSystemIsTriedAgainAndIsNoDamage() throws IOException {
        long all = read("operations").load(large().toString()).count();
        RemoteFiles.OUTAGES.set(1);
        assertThat(read("operations").load("remote:" + large()).count()).isEqualTo(all);
        assertThat(RemoteFiles.OUTAGES).hasValue(0);
        RemoteFiles.OUTAGES.set(2);
        assertThatThrownBy(() -> read("findings").load("remote:" + large()).count())
                .hasMessageContaining("connection reset");
    }

    @Test
    void decodeAsReachesTheEngine() {
        assertThat(read("io")
                        .option("protocols", "4420=none")
                        .load(sample("rxe-nvme"))
                        .count())
                .isZero();
        assertThat(read("io")
                        .option("protocols", "3260=none")
                        .load(sample("rxe-nvme"))
                        .count())
                .isPositive();
    }

    @Test
    void wrongOptionsAreRefusedBeforeAnyTask() {
        String capture = sample("rxe-nvme");
        assertThatThrownBy(() -> read("finding").load(capture)).hasMessageContaining("one or more of connections");
        assertThatThrownBy(() -> read("packets").load(capture)).hasMessageContaining("needs the option 'fields'");
        assertThatThrownBy(() -> read("packets").option("fields", "ip.scr").load(capture))
                .hasMessageContaining("did you mean");
        assertThatThrownBy(() -> read("packets")
                        .option("fields", "ip.src")
                        .option("filter", "ip.src ==")
                        .load(capture))
                .hasMessageContaining("'filter'");
        assertThatThrownBy(() -> read("io").option("filter", "ip").load(capture))
                .hasMessageContaining("for the table packets");
        assertThatThrownBy(() -> read("io").option("group", "host").load(capture))
                .hasMessageContaining("[ring, folder, none]");
        assertThatThrownBy(() -> read("io").option("rocePorts", "70000").load(capture))
                .hasMessageContaining("cannot be '70000'");
        assertThatThrownBy(() -> read("io").option("protocols", "80=http").load(capture))
                .hasMessageContaining("no protocol");
        assertThatThrownBy(() -> read("io").load(folder + "/*.pcap").count()).hasMessageContaining("no file matches");
    }
}
