package org.rdmascope.model;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.text.Hex;

/**
 * A connection, or an attempt at one, once it or the capture has ended.
 *
 * @param id counts from 1 in the order of first frames, so it holds for one run only; {@code key} holds across runs
 * @param requests the connect request and its repeats
 * @param established whether the active side went on after the reply
 * @param fallbackFrom the connection whose enhanced MPA request failed just before this one's plain request
 * @param unbroken whether the capture holds all of it, in order, since it was first seen
 * @param rejectionData the private data of the message that refused it, in hexadecimal
 * @param readyToReceive the kind of the empty first message of an iWARP connection
 */
public record ConnectionResult(
        int id,
        ConnectionKey key,
        Service service,
        Setup setup,
        ConnectionState state,
        Sides<End> ends,
        Moment first,
        Moment last,
        FrameCount requests,
        boolean established,
        @Nullable Rejection rejection,
        @Nullable Ending ending,
        boolean crossedDisconnects,
        @Nullable Sentence failure,
        @Nullable Dc dc,
        @Nullable Integer fallbackFrom,
        boolean unbroken,
        boolean partlyAnalysed,
        @Nullable UpperProtocol protocol,
        List<Fact> facts,
        @Nullable String rejectionData,
        Negotiation negotiation,
        Sides<ReadUsage> reads,
        @Nullable OperationKind readyToReceive,
        Totals totals)
        implements Serializable {
    /** A connection was first seen. Its result follows when it ends. */
    public record Began(int id, Address active, Address passive, long time) {}

    /**
     * One end, and what it sent apart from CM messages.
     *
     * @param dscps bit n is set if a packet with data had DSCP n
     * @param ecnCapable null if it sent no data with a traffic class
     * @param owner null unless a snapshot of its host lists its queue pair
     */
    public record End(
            Address address,
            @Nullable Integer port,
            @Nullable Integer qp,
            @Nullable SetupMessage offer,
            long packets,
            long bytes,
            long dscps,
            @Nullable Boolean ecnCapable,
            @Nullable Owner owner)
            implements Serializable {
        @Override
        public String toString() {
            return port == null ? address.toString() : address.withPort(port);
        }

        public String withQp() {
            return this + (qp == null ? "" : " QP " + Hex.qp(qp));
        }
    }

    /** What is particular to a DC episode. */
    public record Dc(
            DcForm form,
            @Nullable Long accessKey,
            long refusals,
            boolean dataBeforeAnswer,
            @Nullable Long nanosToFirstAnswer)
            implements Serializable {}

    /** {@code followsCommands} is false where only the private data is understood. */
    public record UpperProtocol(String name, String title, Basis basis, Side initiator, boolean followsCommands)
            implements Serializable {}

    /** What decided the upper protocol. */
    public enum Basis {
        USER("chosen with -d"),
        SETUP("from the set-up"),
        PROBE("recognised from its messages"),
        HOST("from the port that its host reports");

        private final String words;

        Basis(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    public Transport transport() {
        return key.transport();
    }

    public End end(Side side) {
        return ends.of(side);
    }

    public End active() {
        return ends.active();
    }

    public End passive() {
        return ends.passive();
    }

    public boolean bothDirectionsSeen() {
        return active().packets() > 0 && passive().packets() > 0;
    }

    /** Whether the capture holds all of it from the start, so that something's absence is evidence. */
    public boolean isComplete() {
        return setup != Setup.INFERRED && unbroken;
    }

    /** Null also where only the private data is understood. */
    public @Nullable String protocolName() {
        return protocol != null && protocol.followsCommands() ? protocol.name() : null;
    }
}
