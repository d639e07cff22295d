package org.rdmascope.analysis.depth;

/**
 * Whether a reader really ignores its depth. If the capture stamps the two directions by different clocks, one that waits
 * for each response also seems to run ahead. But it still pauses when it has reached its depth, and it cannot seem ahead by
 * more than a READ takes.
 */
final class ReadPacing {
    private static final int LARGEST_DEPTH = 1 << 14;

    /** When the last READs were sent, by their number. */
    private final long[] sent;

    private final int depth;
    private long opened;
    private long closed;
    private long longestGap;

    /** The first READ of the run that began with none outstanding. */
    private long runStart;

    private long fastestRead = Long.MAX_VALUE;
    private long longestLead;
    private boolean ranThrough;

    ReadPacing(int depth) {
        this.depth = Math.min(depth, LARGEST_DEPTH);
        sent = new long[4 * Integer.highestOneBit(this.depth)];
    }

    void opened(long time) {
        long gap = time - sentAt(opened - 1);
        if (opened == closed) {
            runStart = opened;
            longestGap = 0;
        } else if (opened - runStart < depth) {
            longestGap = Math.max(longestGap, gap);
        } else if (opened - runStart == depth && closed == runStart) {
            ranThrough |= depth == 1 || gap <= 2 * longestGap;
        }
        sent[(int) (opened++ & (sent.length - 1))] = time;
    }

    void closed(long time, long latency) {
        long outstanding = opened - closed;
        if (outstanding > depth) {
            longestLead =
                    outstanding > sent.length ? Long.MAX_VALUE : Math.max(longestLead, time - sentAt(closed + depth));
        }
        fastestRead = Math.min(fastestRead, latency);
        closed++;
    }

    private long sentAt(long number) {
        return sent[(int) (number & (sent.length - 1))];
    }

    boolean ignoresDepth() {
        return ranThrough || longestLead > fastestRead;
    }
}
