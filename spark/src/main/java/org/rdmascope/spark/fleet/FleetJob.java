package org.rdmascope.spark.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** For {@code spark-submit}: prints the summary of a fleet's captures, and can save its tables. */
public final class FleetJob {
    private static final String USAGE = """
            usage: spark-submit rdmascope-spark.jar CAPTURES [OPTION=VALUE]...
              CAPTURES      a folder or a quoted glob, on any Hadoop file system
              output=DIR    also save every table whole, each in a new folder in DIR
              format=NAME   how to save them: parquet (the default), json or orc
            Any other option goes to the data source; docs/spark.md lists them.""";

    private FleetJob() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments.length == 0
                || arguments[0].startsWith("-")
                || Stream.of(arguments).skip(1).anyMatch(option -> !option.contains("="))) {
            System.err.println(USAGE);
            System.exit(1);
        }
        Map<String, String> options = new HashMap<>();
        Stream.of(arguments)
                .skip(1)
                .map(option -> option.split("=", 2))
                .forEach(parts -> options.put(parts[0], parts[1]));
        try (SparkSession spark =
                SparkSession.builder().appName("rdmascope fleet").getOrCreate()) {
            run(spark, arguments[0], options, new OutputStreamWriter(System.out, UTF_8));
        }
    }

    static void run(SparkSession spark, String captures, Map<String, String> options, Writer out) throws IOException {
        try (Fleet fleet = new Fleet(spark, captures, options)) {
            new FleetReport(fleet, out).write();
            String output = options.get("output");
            if (output != null) {
                for (String table : Stream.concat(Fleet.READ.stream(), Fleet.DERIVED.stream())
                        .toList()) {
                    spark.table(table)
                            .write()
                            .format(options.getOrDefault("format", "parquet"))
                            .save(output + "/" + table);
                }
            }
        }
    }
}
