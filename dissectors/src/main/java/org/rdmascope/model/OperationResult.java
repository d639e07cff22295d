package org.rdmascope.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One message, however often it was sent.
 *
 * @param qp the queue pair that it was sent to
 * @param address null without a key
 * @param sequence the PSN or MSN of its first packet
 * @param readyToReceive whether it is the empty first message that ends an iWARP set-up
 * @param frames those that carry it or its response, resends included
 * @param last its last packet, or that of its response or acknowledgment
 */
public record OperationResult(
        int connection,
        Transport transport,
        Side side,
        Address from,
        Address to,
        @Nullable Integer qp,
        OperationKind kind,
        @Nullable Long length,
        @Nullable Long key,
        @Nullable Long address,
        @Nullable Long sinkKey,
        @Nullable Long invalidates,
        @Nullable Long immediate,
        @Nullable Long sequence,
        boolean readyToReceive,
        Status status,
        int resentPackets,
        long bytesSeen,
        Moment first,
        Moment last,
        @Nullable Long responseFrame,
        FrameSet frames)
        implements Serializable {
    public enum Status {
        OK,
        FAILED,
        UNANSWERED,
        UNKNOWN
    }

    /** Null with no answer, and if the capture holds the answer first. */
    public @Nullable Long latency() {
        return responseFrame == null || responseFrame < first.frame() ? null : last.time() - first.time();
    }
}
