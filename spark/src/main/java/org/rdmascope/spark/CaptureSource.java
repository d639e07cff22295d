package org.rdmascope.spark;

import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** What {@code spark.read().format("rdmascope")} finds. docs/spark.md has its options. */
public final class CaptureSource implements TableProvider, DataSourceRegister {
    @Override
    public String shortName() {
        return "rdmascope";
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        return Request.of(options).rows().schema();
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> properties) {
        return new Captures(Request.of(properties), schema);
    }

    private record Captures(Request request, StructType declared) implements SupportsRead {
        @Override
        public String name() {
            return "rdmascope " + request.tableNames();
        }

        @Override
        @SuppressWarnings("deprecation") // Spark derives the columns from it.
        public StructType schema() {
            return declared;
        }

        @Override
        public Set<TableCapability> capabilities() {
            return Set.of(TableCapability.BATCH_READ);
        }

        @Override
        public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
            return new CaptureScan.Builder(request, declared);
        }
    }
}
