package org.rdmascope.spark;

import java.util.List;
import org.apache.spark.sql.connector.read.InputPartition;

/**
 * The files of one task. A capture is never split, since each packet is judged by those before it.
 *
 * @param hosts those that store its start
 */
record Capture(List<String> files, long bytes, List<String> hosts) implements InputPartition {
    @Override
    public String[] preferredLocations() {
        return hosts.toArray(String[]::new);
    }
}
