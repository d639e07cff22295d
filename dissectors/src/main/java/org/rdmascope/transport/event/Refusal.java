package org.rdmascope.transport.event;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Side;

/**
 * A fatal NAK or a Terminate.
 *
 * @param signal what was on the wire, such as "NAK 0x62"
 * @param request the request that drew it, if the capture holds it
 * @param applicationError what the refused program will have seen
 */
public record Refusal(
        Connection connection,
        Side by,
        Moment at,
        Kind kind,
        String signal,
        String reason,
        @Nullable Operation request,
        String applicationError,
        @Nullable Segment segment) {
    /**
     * The packet that a NAK names.
     *
     * @param size its payload, if it is not its message's last and so as long as its sender's MTU allows; else 0
     * @param largestBefore the largest payload that the peer had accepted from its sender
     */
    public record Segment(boolean isFirst, int size, int largestBefore) {}

    public enum Kind {
        ACCESS,
        INVALID_REQUEST,
        REMOTE_OPERATION,
        NO_RECEIVE_BUFFER,
        MESSAGE_TOO_LONG,
        OTHER
    }
}
