package org.rdmascope.spark.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.col;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.api.java.function.FlatMapGroupsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The tables of a fleet, as temporary views of a Spark session. Each capture is read once, whichever of them are used. */
final class Fleet implements AutoCloseable {
    /** As the data source gives them. */
    static final List<String> READ = List.of("connections", "findings", "flows", "verdict");

    /** Each is the result of the query of its name, which may use those before it. */
    static final List<String> DERIVED =
            List.of("root_causes", "causes_by_link", "causes_by_host", "capture_findings", "unique_flows");

    private final SparkSession spark;
    private final List<Dataset<Row>> cached = new ArrayList<>();

    Fleet(SparkSession spark, String captures, Map<String, String> options) throws IOException {
        this.spark = spark;
        Dataset<Row> rows = cache(spark.read()
                .format("rdmascope")
                .options(options)
                .option("table", String.join(",", READ))
                .load(captures));
        // All queries start from few partitions, however many captures there are.
        rows.count();
        for (String table : READ) {
            rows.coalesce(spark.sparkContext().defaultParallelism())
                    .where(col(table).isNotNull())
                    .select("capture", table + ".*")
                    .createOrReplaceTempView(table);
        }
        cache(same(query("sightings"))).createOrReplaceTempView("same");
        for (String table : DERIVED) {
            cache(query(table)).createOrReplaceTempView(table);
        }
    }

    private Dataset<Row> cache(Dataset<Row> rows) {
        cached.add(rows.cache());
        return rows;
    }

    private Dataset<Row> query(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Fleet.class.getResourceAsStream(name + ".sql"))) {
            return spark.sql(new String(in.readAllBytes(), UTF_8));
        }
    }

    Dataset<Row> sql(String query) {
        return spark.sql(query);
    }

    /** Gives each capture's connection the name that it has in the whole fleet. */
    private static Dataset<Row> same(Dataset<Row> sightings) {
        return sightings
                .groupBy("transport", "host", "peer")
                .as(
                        Encoders.row(StructType.fromDDL("transport STRING, host STRING, peer STRING")),
                        Encoders.row(sightings.schema()))
                .flatMapGroups(
                        (FlatMapGroupsFunction<Row, Row, Row>) Fleet::named,
                        Encoders.row(StructType.fromDDL(
                                "capture STRING, id BIGINT, connection STRING, host STRING, peer STRING")));
    }

    private static Iterator<Row> named(Row link, Iterator<Row> rows) {
        List<Sighting> sightings = new ArrayList<>();
        rows.forEachRemaining(row -> sightings.add(new Sighting(
                row.getAs("capture"),
                row.getAs("id"),
                row.getAs("key"),
                row.getAs("one"),
                row.getAs("other"),
                row.getAs("start_ns"),
                row.getAs("end_ns"))));
        return SameConnections.among(sightings).stream()
                .flatMap(same -> same.stream()
                        .map(seen -> RowFactory.create(
                                seen.capture(),
                                seen.id(),
                                same.get(0).capture() + "#" + same.get(0).id(),
                                link.getAs("host"),
                                link.getAs("peer"))))
                .iterator();
    }

    @Override
    public void close() {
        cached.forEach(Dataset::unpersist);
    }
}
