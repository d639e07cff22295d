package org.rdmascope.source.live;

import java.util.OptionalLong;
import org.rdmascope.text.Words;

/**
 * The counts of a live capture at one moment.
 *
 * @param drops packets that were lost for want of room, in the kernel or here; empty where the source cannot say
 * @param lag packets that are captured and not yet analysed
 * @param lagNanos the time that those packets span
 * @param peakLag the most that {@code lag} has been
 * @param overflowed whether the spool has been full, so that the source had to wait
 */
public record CaptureStatus(
        boolean running,
        long packets,
        long bytes,
        OptionalLong drops,
        long lag,
        long lagNanos,
        long peakLag,
        boolean overflowed) {
    /** For a status bar. */
    public String describe() {
        return counts() + ", lag " + Words.count(lag, "packet")
                + (lag == 0 ? "" : " (" + Words.duration(lagNanos) + ")");
    }

    /** Without the lag, for a capture that is only saved. */
    public String counts() {
        return Words.count(packets, "packet") + " captured, "
                + (drops.isPresent() ? drops.getAsLong() + " dropped" : "drops unknown");
    }

    /** For the end of a capture. */
    public String summary() {
        return counts() + ", analysis lag at most " + Words.count(peakLag, "packet")
                + (lag == 0 ? "" : ", " + lag + " left unanalysed")
                + (overflowed ? "; the spool was full, so the source had to wait" : "");
    }
}
