package org.rdmascope.transport.event;

import java.util.List;
import org.rdmascope.model.Side;

/**
 * One episode in which {@code sender} had to send again, or was told to.
 *
 * @param frames the first few frames of evidence, and the last
 * @param rounds how often the packet that it was stuck on was sent again
 * @param silentRounds how many of the last of those drew no answer at all
 * @param naks the NAKs that drove it
 * @param rnrTimer the timer code of the last RNR NAK
 */
public record Stall(
        Connection connection,
        Side sender,
        Cause cause,
        boolean recovered,
        List<Long> frames,
        int rounds,
        int silentRounds,
        int naks,
        int rnrTimer,
        long packets,
        long bytes,
        long nanos) {
    public enum Cause {
        SEQUENCE_NAK,
        TIMEOUT,
        /** A READ or atomic was asked for again, after some response to it or past it had been sent. */
        RESPONSE_LOST,
        RECEIVER_NOT_READY,
        DUPLICATE_ACKS,
        /** The peer had got the originals too, and said so. */
        NEEDLESS,
        /** Data that followed a DC connect is sent again with it. */
        DC_RECONNECT
    }

    /** One lost packet explains one silent round; only more than that points at the peer. */
    public boolean isSilence() {
        return !recovered
                && silentRounds >= 2
                && cause != Cause.DC_RECONNECT
                && (connection.bothDirectionsSeen() || connection.end(sender.peer()).offer != null);
    }
}
