package org.rdmascope.model.flow;

import java.io.Serializable;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Flows that did like work at the same time, and how far they differ.
 *
 * @param byRead whether their receivers fetched the data with READs
 * @param messageSize the median of their median messages
 * @param rates of their data, in bits per second
 * @param latencies of their median messages; null if too few were answered
 */
public record PeerGroup(
        int flows,
        long bytes,
        boolean byRead,
        long messageSize,
        Spread rates,
        @Nullable Spread latencies) implements Serializable {
    public record Spread(long least, long median, long most) implements Serializable {
        /** There must be a value. */
        public static Spread of(LongStream values) {
            long[] sorted = values.sorted().toArray();
            return new Spread(sorted[0], sorted[sorted.length / 2], sorted[sorted.length - 1]);
        }
    }
}
