package org.rdmascope.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Plans one read on the driver: a task for each capture, and only the columns that the query uses. */
final class CaptureScan implements Scan, Batch {
    static final class Builder implements SupportsPushDownRequiredColumns {
        private final Request request;
        private StructType wanted;

        Builder(Request request, StructType all) {
            this.request = request;
            wanted = all;
        }

        @Override
        public void pruneColumns(StructType required) {
            wanted = required;
        }

        @Override
        public Scan build() {
            return new CaptureScan(request, wanted);
        }
    }

    private record Readers(Request request, StructType wanted, SerializableConfiguration hadoop)
            implements PartitionReaderFactory {
        @Override
        public PartitionReader<InternalRow> createReader(InputPartition capture) {
            return new CaptureReader(request, wanted, new CaptureFiles(((Capture) capture).files(), hadoop.value()));
        }
    }

    private final Request request;
    private final StructType wanted;
    private final Configuration hadoop = SparkSession.active().sessionState().newHadoopConf();

    /** Listed once, though Spark asks several times. */
    private InputPartition @Nullable [] captures;

    private CaptureScan(Request request, StructType wanted) {
        this.request = request;
        this.wanted = wanted;
        request.options().forEach(hadoop::set);
    }

    @Override
    public StructType readSchema() {
        return wanted;
    }

    @Override
    public String description() {
        return "rdmascope " + request.tableNames() + " ReadSchema: " + wanted.catalogString();
    }

    @Override
    public Batch toBatch() {
        return this;
    }

    @Override
    public InputPartition[] planInputPartitions() {
        if (captures == null) {
            try {
                captures = new Listing(hadoop)
                        .captures(request.paths(), request.grouping())
                        .toArray(InputPartition[]::new);
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        }
        return captures;
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return new Readers(request, wanted, new SerializableConfiguration(hadoop));
    }
}
