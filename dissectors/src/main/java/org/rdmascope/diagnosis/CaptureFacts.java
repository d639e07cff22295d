package org.rdmascope.diagnosis;

import java.util.BitSet;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.TimeSpan;

/** Counts over all frames, whatever connection they belong to. The engine fills it in. */
public final class CaptureFacts {
    public long frames;
    public long bytes;

    /** Frames with a BTH, or of a TCP connection that carries iWARP. */
    public long rdmaFrames;

    public long firstTime;
    public long lastTime;

    /** The time that the analysis has reached, which in a quiet live capture is past the last frame. */
    public long now;

    public int connections;

    /** How many observations the ledger has been given, and how many it has settled. */
    public long observations;

    public long settlements;

    /** RDMA packets of which the capture holds only the start, and the most bytes that it holds of any of them. */
    public FrameCount cut = FrameCount.NONE;

    public int longestCut;
    public FrameCount malformed = FrameCount.NONE;
    public FrameCount backwards = FrameCount.NONE;
    public FrameCount bugs = FrameCount.NONE;
    public String firstBug = "";

    /** Why the input could not be read to its end. */
    public @Nullable String damage;

    /** Counted by the capturing program; empty if it does not say. */
    public OptionalLong drops = OptionalLong.empty();

    /** An excerpt may have left out any packet before this time. */
    public long leftOutUntil = Long.MIN_VALUE;

    /** The connections whose later packets an excerpt leaves out, by their ids. */
    public final BitSet cutShort = new BitSet();

    public boolean isExcerpt() {
        return leftOutUntil != Long.MIN_VALUE;
    }

    public TimeSpan span() {
        return TimeSpan.between(firstTime, lastTime);
    }

    /** Whether an excerpt may leave packets out at this time. */
    boolean leavesOut(long time) {
        return time <= leftOutUntil;
    }
}
