package org.rdmascope.spark;

import org.apache.spark.sql.SparkSession;

/** One session for all tests, since each takes seconds to start. It tries a task twice, as a cluster would. */
public final class LocalSpark {
    public static final SparkSession SESSION = SparkSession.builder()
            .master("local[2,2]")
            .config("spark.ui.enabled", false)
            // Some tests fail tasks on purpose, and whatever else fails is thrown to its test.
            .config("spark.log.level", "OFF")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.sql.codegen.wholeStage", false)
            .config("spark.sql.warehouse.dir", System.getProperty("java.io.tmpdir"))
            .config("spark.hadoop.fs.remote.impl", RemoteFiles.class.getName())
            .getOrCreate();

    private LocalSpark() {}
}
