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
        String applicationError) {
    public enum Kind {
        ACCESS,
        INVALID_REQUEST,
        REMOTE_OPERATION,
        NO_RECEIVE_BUFFER,
        MESSAGE_TOO_LONG,
        OTHER
    }
}
