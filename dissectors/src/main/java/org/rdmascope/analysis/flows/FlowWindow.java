package org.rdmascope.analysis.flows;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Side;
import org.rdmascope.model.flow.Distribution;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.transport.event.Connection;

/**
 * What a flow did in one window of a few seconds, for the checks. It comes when the window or the connection ends, unless the flow only acknowledged.
 *
 * @param dataNanos from its first packet with data to its last
 *
 */
public record FlowWindow(
        Connection connection,
        Side sender,
        FlowResult result,
        long dataStart,
        long dataNanos,
        Timing timing,
        Congestion congestion,
        @Nullable ClassChange classChange) {
    /**
     * Where its time went.
     *
     * @param byRead whether its receiver fetched most of the data with READs
     * @param busyNanos how long it had a message under way
     * @param answerDelays from a message's last packet to its acknowledgment, or from a lone READ to its last response
     */
    public record Timing(boolean byRead, long busyNanos, Distribution answerDelays) {
        static final Timing NONE = new Timing(false, 0, Distribution.EMPTY);
    }

    /** Every flow has been told of, so they can be compared. */
    public record Ended(long now) {}

    public Address from() {
        return connection.end(sender).address;
    }

    public Address to() {
        return connection.end(sender.peer()).address;
    }

    /**
     * The frames that show congestion, as captured and not scaled up from samples.
     *
     * @param cnpsWithNaks how many of the CNPs came together with a NAK
     * @param receiverGotMarks so far and on any flow; likewise {@code receiverSentCnps}
     */
    public record Congestion(
            FrameCount marks,
            FrameCount cnps,
            long cnpsWithNaks,
            FrameCount trimmed,
            boolean receiverGotMarks,
            boolean receiverSentCnps) {}

    /** The first change in the DSCP or ECN capability of its data, and the packets that are unlike its first. */
    public record ClassChange(int before, int after, FrameCount packets) {}
}
