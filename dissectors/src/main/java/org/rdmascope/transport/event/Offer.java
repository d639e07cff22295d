package org.rdmascope.transport.event;

import java.util.Set;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.packet.dissection.Payload;

/**
 * What one side put in its connect request or reply.
 *
 * @param ird how many READs it will hold as responder, or {@link #NO_DEPTH}
 * @param ord how many it will have outstanding as requester, or {@link #NO_DEPTH}
 * @param privateData the upper protocol's part
 */
public record Offer(Moment at, int ird, int ord, Payload privateData, Terms terms) {
    public static final int NO_DEPTH = -1;

    /** What the transport's handshake carries besides depths and private data. */
    public sealed interface Terms {}

    /** {@code rnrRetries} is how often the peer is to retry after an RNR NAK; 7 is without end. */
    public record CmRequest(long serviceId, int startingPsn, int mtu, int retries, int rnrRetries, int ackTimeoutCode)
            implements Terms {}

    public record CmReply(int startingPsn, int rnrRetries) implements Terms {}

    /** A CM reject, which carries private data and no depths. */
    public record CmReject(int reason) implements Terms {}

    /**
     * An MPA start-up frame.
     *
     * @param depthsMissing the frame says that it is enhanced, but is too short to hold the depths
     * @param readyToReceive the kinds of first message offered or accepted
     */
    public record Mpa(
            int revision,
            boolean markers,
            boolean crc,
            boolean rejected,
            boolean enhanced,
            boolean depthsMissing,
            boolean peerToPeer,
            Set<OperationKind> readyToReceive)
            implements Terms {
        /** A depth that MPA leaves to the upper layer. */
        public static final int NOT_NEGOTIATED = 0x3fff;
    }

    public boolean isRejection() {
        return terms instanceof CmReject || (terms instanceof Mpa mpa && mpa.rejected());
    }
}
