package org.rdmascope.model;

import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A connect request, reply or rejection.
 *
 * @param ird null if it carries no depths, like {@code ord}
 * @param privateData in hexadecimal, without the zeros that the CM pads it with
 */
public record SetupMessage(
        Moment at, @Nullable Integer ird, @Nullable Integer ord, String privateData, Terms terms)
        implements Serializable {
    /** What the transport's handshake carries besides depths and private data. */
    public sealed interface Terms extends Serializable {}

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
}
