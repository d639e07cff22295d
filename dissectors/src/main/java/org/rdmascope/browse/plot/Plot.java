package org.rdmascope.browse.plot;

import java.util.List;
import org.rdmascope.model.Sides;

/** One measure over a span of time, folded into a fixed number of equal columns whatever the number of samples. */
public record Plot(Measure measure, long from, long to, int columns, Sides<Series> sides) {
    public enum Measure {
        /** READs and atomics outstanding, by reader. */
        READS,
        /** The PSN, or on iWARP the TCP sequence number, by the side whose sequence it is. */
        SEQUENCE,
        /** Bytes on the wire in a second, by sender. */
        THROUGHPUT,
        /** Nanoseconds from command to completion, at the command's time, by sender. */
        LATENCY
    }

    /** From the least to the most telling. */
    public enum Mark {
        NONE,
        RETRANSMISSION,
        /** A NAK, or a command that failed. */
        REFUSAL
    }

    /**
     * What fell into one column.
     *
     * @param last the value at the column's end
     * @param frame that of the marked sample if there is one, and else of the highest
     * @param marked the marked sample's value
     */
    public record Bin(int column, long low, long high, long last, long frame, Mark mark, long marked) {}

    /**
     * One side's samples.
     *
     * @param bins those that have samples, in order
     * @param before the level before the first column, for a measure that keeps its value
     * @param limit the agreed depth, or negative
     */
    public record Series(List<Bin> bins, long before, long limit) {
        public boolean isEmpty() {
            return bins.isEmpty() && before == 0;
        }
    }
}
