package org.rdmascope.transport.event;

import org.rdmascope.model.Moment;
import org.rdmascope.model.Side;
import org.rdmascope.model.TimeSpan;

/**
 * Something that {@code sender} sent and the capture does not show.
 *
 * @param amount PSNs, or bytes of a TCP stream
 * @param frame the first frame after it
 * @param losesResponses whether READ responses may have vanished in it without a trace
 */
public record Gap(
        Connection connection, Side sender, Cause cause, long amount, long frame, boolean losesResponses, Place place) {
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

    /**
     * Where it lies in the capture, and what it can hold.
     *
     * @param since the time of the sender's last packet before it
     * @param until the first frame that cannot have come before it
     * @param sends the most Sends that fit into it
     * @param mayBeData whether it looks more like a part of a transfer than like a Send
     */
    public record Place(long since, Moment until, long sends, boolean mayBeData) {
        /** Of one message whose frame is in the capture. */
        public static Place of(Moment unreadable) {
            return new Place(unreadable.time(), unreadable, 1, false);
        }

        public TimeSpan span() {
            return TimeSpan.between(since, until.time());
        }
    }
}
