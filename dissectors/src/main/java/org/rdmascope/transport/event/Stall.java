package org.rdmascope.transport.event;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Cost;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Side;
import org.rdmascope.model.TimeSpan;

/**
 * One episode in which {@code sender} had to send again, or was told to. It says what was seen, and blames nobody.
 *
 * @param frames the first few frames of evidence, and the last
 * @param began when the sender last made progress, or was told to go back
 * @param awaited the PSN or TCP sequence number that it was stuck on
 * @param stuck that packet, if it passed the tap during the episode
 * @param resumed the packet that the sender last began again with, if it did
 * @param fromStart whether nothing that the sender sent on this connection had got through before
 */
public record Stall(
        Connection connection,
        Side sender,
        Trigger trigger,
        Outcome outcome,
        List<Long> frames,
        long began,
        long awaited,
        @Nullable Resend stuck,
        @Nullable Resend resumed,
        boolean fromStart,
        @Nullable Detour detour,
        Tries tries,
        Answers answers,
        Cost cost) {

    /** What the episode began with. */
    public enum Trigger {
        SEQUENCE_NAK,
        DUPLICATE_ACKS,
        /** A resend with no answer before it. */
        TIMEOUT,
        /** A resend of what had been answered at the tap. */
        ANSWER_IGNORED,
        /** A READ or atomic was asked for again, after responses to it or past it had been sent. */
        RESPONSE_MISSED,
        RECEIVER_NOT_READY,
        /** Data that followed a DC connect is sent again with it. */
        DC_RECONNECT
    }

    public enum Outcome {
        RECOVERED,
        /** Its tries ran out, it hung up, or it kept trying in vain for long. */
        FAILED,
        /** Its receiver stopped asking for it and fell silent, which is a stall of its own. */
        FELL_SILENT,
        /** The capture or the connection ended too soon to tell. */
        OPEN
    }

    /**
     * A packet that was sent again.
     *
     * @param size of its payload
     * @param replySize the payload of the largest response that it asks for, if that is known; else 0
     * @param firstSent when its first copy passed, if that is known; else {@link #UNKNOWN}
     */
    public record Resend(long sequence, int size, int replySize, long firstSent) {
        public static final long UNKNOWN = Long.MIN_VALUE;
    }

    /**
     * How often the sender began again.
     *
     * @param silent how many of the last rounds drew no answer at all
     * @param ignored how many came after the answer had passed the tap
     * @param habitual whether the message before or after it was sent again in the same way
     */
    public record Tries(int rounds, int silent, int ignored, long firstTime, long lastTime, boolean habitual) {}

    /**
     * What the peer did meanwhile.
     *
     * @param naks its NAKs or duplicate ACKs
     * @param rnrTimer the timer code of the last RNR NAK
     * @param pagingFor the kind of request that drew it, if that takes no receive
     * @param toFirstCopy whether it answered the first copy, though only after the resend
     * @param nanosBeforeResend how long before the first resend an ignored answer had passed
     * @param beyond a sequence number that it acknowledged and the sender never used, or -1
     * @param heard whether any packet came from it between the rounds
     * @param toLatePacket whether it asked for a packet that passed the tap once, out of order
     * @param missingBytes the size of a hole in a byte stream that nothing was seen to fill, or 0
     */
    public record Answers(
            int naks,
            int rnrTimer,
            @Nullable OperationKind pagingFor,
            boolean toFirstCopy,
            long nanosBeforeResend,
            long beyond,
            boolean heard,
            boolean toLatePacket,
            long missingBytes) {}

    /** Its resends went to another MAC address than the packets that were answered before. */
    public record Detour(long mac, long workingMac) {}

    public Endpoint from() {
        return connection.end(sender);
    }

    public Endpoint to() {
        return connection.end(sender.peer());
    }

    public TimeSpan span() {
        return TimeSpan.between(began, Math.max(tries.lastTime(), began + cost.nanos()));
    }

    public boolean recovered() {
        return outcome == Outcome.RECOVERED;
    }

    /** One lost packet explains one silent round; only more than that points at the peer. */
    public boolean isSilence() {
        return outcome == Outcome.FAILED && tries.silent >= 2 && tries.ignored == 0 && trigger != Trigger.DC_RECONNECT;
    }
}
