package org.rdmascope.transport.event;

import org.rdmascope.model.Side;

/**
 * Something that {@code sender} sent and the capture does not show.
 *
 * @param amount PSNs, or bytes of a TCP stream
 * @param frame the first frame after it
 * @param losesResponses whether READ responses may have vanished in it without a trace
 */
public record Gap(Connection connection, Side sender, Cause cause, long amount, long frame, boolean losesResponses) {
    public enum Cause {
        /** The peer got it, so only the capture missed it. */
        ACKNOWLEDGED,
        /** Nothing shows whether the peer got it. */
        UNPROVEN,
        /** The peer showed that it never got it, which a stall reports. */
        LOST,
        /** Headers lay beyond the snap length, or could not be understood. */
        UNREADABLE,
        /** The bytes are all there, and no header is where the one before it says. */
        MISFRAMED
    }
}
