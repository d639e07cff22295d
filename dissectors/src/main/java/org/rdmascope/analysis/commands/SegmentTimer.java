package org.rdmascope.analysis.commands;

/** Times the acknowledgments of one side's bytes on a stream, whose receiver may delay them. */
final class SegmentTimer {
    /** How long Linux holds back an acknowledgment at least. Adapters that offload TCP hold it for less. */
    static final long DELAYED_ACK = 40_000_000;

    /** Anything sooner than this was not sent by that timer. */
    static final long PROMPT = 35_000_000;

    /** A receiver acknowledges at once when several segments bring more than this. */
    private static final int FULL_SEGMENT = 1500;

    private static final int KEPT = 64;

    private final RoundTrip toReceiver;
    private final int[] ends = new int[KEPT];
    private final int[] lengths = new int[KEPT];
    private final long[] times = new long[KEPT];
    private int oldest;
    private int count;

    SegmentTimer(RoundTrip toReceiver) {
        this.toReceiver = toReceiver;
    }

    void sent(int sequence, int length, long time) {
        if (count < KEPT) {
            int slot = (oldest + count++) % KEPT;
            ends[slot] = sequence + length;
            lengths[slot] = length;
            times[slot] = time;
        }
    }

    /** After a retransmission, an acknowledgment no longer says which copy it answers. */
    void forget() {
        count = 0;
    }

    /** {@code alone} if it came without data. */
    void acknowledged(int sequence, long time, boolean alone) {
        int segments = 0;
        long bytes = 0;
        for (; count > 0 && sequence - ends[oldest] >= 0; count--, oldest = (oldest + 1) % KEPT) {
            segments++;
            bytes += lengths[oldest];
            if (sequence != ends[oldest]) {
                continue;
            }
            long nanos = time - times[oldest];
            if (alone && (nanos < PROMPT || (segments > 1 && bytes > FULL_SEGMENT))) {
                toReceiver.measured(nanos);
            } else {
                toReceiver.atMost(nanos);
            }
        }
    }
}
