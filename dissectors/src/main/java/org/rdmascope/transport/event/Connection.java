package org.rdmascope.transport.event;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.ConnectionKey;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Ending;
import org.rdmascope.model.Fact;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Negotiation;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Rejection;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.Totals;
import org.rdmascope.model.Transport;

/** A connection or an attempt at one. It is working state, which its tracker owns; the analysis sets only what it wants and, for a message that it cannot read, {@link #hasGaps}. */
public final class Connection {
    private static final int FEWEST_HOLES = 8;

    /** With fewer packets, the capture may simply have ended before the first answer. */
    private static final int ONE_WAY_PACKETS = 8;

    public final int id;
    public final Transport transport;
    public final Service service;
    public final Endpoint active;
    public final Endpoint passive;
    public final Moment start;
    public Setup setup;
    public ConnectionState state = ConnectionState.OPEN;
    public long lastFrame;
    public long lastTime;

    // Nearly every set-up has one of each, so a count is made only of those that are repeated.
    private @Nullable Moment firstRequest;
    private @Nullable Moment firstReply;
    private FrameCount repeatedRequests = FrameCount.NONE;
    private FrameCount repeatedReplies = FrameCount.NONE;

    /** The MRAs that asked the active side to wait for the CM's reply. */
    public FrameCount receipts = FrameCount.NONE;
    /** The side that withdrew from the set-up because it had waited too long. */
    public @Nullable Ending abandoned;
    /** The connection that had the active side's QP number and was never seen to end, or 0. */
    public int displaced;
    /** Whether acknowledgments show that a side sent what the capture holds nothing of. */
    public boolean hasUnseenSender;
    /** The last packet that was sent again, or 0. */
    public long lastResentFrame;

    /** Whether the active side went on after the reply, and so took on its terms. */
    public boolean established;

    /** The PSN or TCP sequence number that its set-up began with. */
    public @Nullable Long firstSequence;

    public @Nullable Rejection rejection;
    public @Nullable Ending ending;
    public boolean crossedDisconnects;

    /** Why the state is failed. */
    public @Nullable String failure;

    public long failureTime;
    private @Nullable Sentence failureInFull;

    /** While it is open, a small number that no other open connection has; else negative. */
    public int place = -1;

    public @Nullable DcEpisode dc;

    /** The connection whose enhanced MPA request went unanswered just before this one's plain request, or 0. */
    public int fallbackFrom;

    /** Whether the capture lacks packets of it, or bytes that analysis needed. */
    public boolean hasGaps;

    /** Set by the analysis: whether a Send was cut so short that its protocol could make nothing of it. */
    public boolean hasUnreadMessages;

    /** Set by the analysis: whether an upper protocol's commands are followed on it. */
    public boolean hasCommands;

    /** The P_Key that its connect request named. */
    public int partitionKey = Endpoint.UNKNOWN;

    /** The holes that nothing shows to be the network's, and their size in the transport's sequence numbers. */
    public long holes;

    public long missing;

    /** One in how many packets the capture says that it holds. */
    public int samplingRate = 1;

    /** The latest time of a second or more without a packet, and the frame that ended it. */
    public long silenceNanos;

    public long silenceEndFrame;

    /** Whether a budget ran out, so that some of its state was given up. */
    public boolean partlyAnalysed;

    /** Whether an excerpt leaves out the rest of it. */
    public boolean isCutShort;

    /** Null unless an excerpt may have left any of its packets out. By frame, what its comments say of commands' waits. */
    public @Nullable NavigableMap<Long, List<String>> waitsOfWholeCapture;

    /** Set by the listener: whether the trackers should assemble and deliver payloads. */
    public boolean wantsPayloads = true;

    public boolean wantsImmediates;

    /** Set by the listener: whether operations should note every frame that carries them. */
    public boolean keepsFrames = true;

    /** Set by the listener: whether it wants to hear when an operation is {@linkplain ConnectionListener#settled settled}. */
    public boolean wantsSettled = true;

    public Connection(
            int id, Transport transport, Service service, Setup setup, Address active, Address passive, Moment start) {
        this.id = id;
        this.transport = transport;
        this.service = service;
        this.setup = setup;
        this.active = new Endpoint(active);
        this.passive = new Endpoint(passive);
        this.start = start;
        lastFrame = start.frame();
        lastTime = start.time();
    }

    public Endpoint end(Side side) {
        return side == Side.ACTIVE ? active : passive;
    }

    public void requested(Moment at) {
        if (firstRequest == null) {
            firstRequest = at;
        } else {
            repeatedRequests = requests().and(at);
        }
    }

    public void replied(Moment at) {
        if (firstReply == null) {
            firstReply = at;
        } else {
            repeatedReplies = replies().and(at);
        }
    }

    /** The connect request and its repeats. */
    public FrameCount requests() {
        return firstRequest == null || repeatedRequests.any() ? repeatedRequests : FrameCount.NONE.and(firstRequest);
    }

    /** The CM's reply and its repeats. */
    public FrameCount replies() {
        return firstReply == null || repeatedReplies.any() ? repeatedReplies : FrameCount.NONE.and(firstReply);
    }

    public boolean bothDirectionsSeen() {
        return active.packets > 0 && passive.packets > 0;
    }

    /** The side of which alone the capture holds packets, though the peer must have sent some; else null. */
    public @Nullable Side onlySender() {
        Side side = active.packets > 0 ? Side.ACTIVE : Side.PASSIVE;
        return service.isReliable()
                        && (end(side).packets >= ONE_WAY_PACKETS || hasUnseenSender)
                        && !bothDirectionsSeen()
                        && state != ConnectionState.FAILED
                ? side
                : null;
    }

    /** Whether the capture holds all of it from the start, so that something's absence is evidence. */
    public boolean isComplete() {
        return setup != Setup.INFERRED && isUnbroken();
    }

    /** Whether the capture holds all of it, in order, since it was first seen. */
    public boolean isUnbroken() {
        return !hasGaps
                && !partlyAnalysed
                && bothDirectionsSeen()
                && !active.afterTheirAck.any()
                && !passive.afterTheirAck.any();
    }

    /** One in how many packets the capture holds, by its own word or by holes between most of them; 1 if it is not sampled. */
    public long sampling() {
        long packets = active.packets + passive.packets;
        if (samplingRate > 1 || holes < FEWEST_HOLES || 4 * holes < packets) {
            return samplingRate;
        }
        return lacksMost() ? Math.round(1 + (double) missing / (double) Math.max(1, seen())) : 1;
    }

    /** Whether the capture's holes are larger than what it holds, so that the next one is its own too. */
    public boolean lacksMost() {
        return missing > seen();
    }

    /** Whether the capture has missed more than one part in twenty, so that its holes can no longer be told apart. */
    public boolean lacksMuch() {
        return holes >= FEWEST_HOLES && 20 * missing > seen();
    }

    private long seen() {
        return transport.isByteStream() ? active.wireBytes + passive.wireBytes : active.packets + passive.packets;
    }

    /** Whether the capture may lack a packet of this side from that frame on, or holds one out of its place. */
    public boolean mayLack(Side sender, long sinceFrame) {
        return end(sender).holes().anySince(sinceFrame)
                || end(sender).holes().wasCutSince(sinceFrame)
                || isDisorderedSince(sinceFrame)
                || partlyAnalysed
                || !bothDirectionsSeen();
    }

    /** Whether a packet from that frame on was recorded after the acknowledgment for it. */
    public boolean isDisorderedSince(long frame) {
        return Math.max(active.afterTheirAck.last(), passive.afterTheirAck.last()) >= Math.max(1, frame);
    }

    /** Whether the capture holds all of both directions during this time, in order. */
    public boolean isWholeDuring(TimeSpan span) {
        return bothDirectionsSeen()
                && !partlyAnalysed
                && Stream.of(active, passive)
                        .noneMatch(end -> end.holes().anyDuring(span)
                                || (end.afterTheirAck.any() && end.afterTheirAck.lastTime() >= span.from()));
    }

    public boolean awaitsReply() {
        return (setup == Setup.CM || setup == Setup.MPA) && passive.offer == null && !established;
    }

    /** Whether its connect request has no answer, and the capture gives no sign of having missed one. */
    public boolean isUnanswered() {
        return state == ConnectionState.UNANSWERED
                || (state == ConnectionState.OPEN
                        && dc != null
                        && !dc.accepted
                        && rejection == null
                        && ending == null
                        && requests().count() > 1)
                || (state == ConnectionState.OPEN && awaitsReply() && (setup == Setup.CM || !hasGaps));
    }

    /** Whether the side sent corrupt packets that its peer is seen not to have taken. */
    public boolean droppedCorrupt(Side sender, BadCrcs bad) {
        Endpoint end = end(sender);
        if (!bad.frames.any() || bad.accepted > 0) {
            return false;
        }
        // MPA has no way to drop an FPDU: a receiver that finds a bad CRC ends the connection.
        if (transport.isByteStream() && bad == end.badCrcs) {
            return state == ConnectionState.FAILED;
        }
        boolean allAreBadAndWork = bad.good == 0
                && (end.lastAnsweredTime != Long.MIN_VALUE
                        || end(sender.peer()).crcs().accepted > 0
                        || (bad.ofManagement > 0 && established && bothDirectionsSeen()));
        return !allAreBadAndWork && (bad.dropped > 0 || lastResentFrame > bad.frames.first());
    }

    /** What the CM request announced, if the capture holds it. */
    public SetupMessage.@Nullable CmRequest cmTerms() {
        return active.offer != null && active.offer.terms() instanceof SetupMessage.CmRequest request ? request : null;
    }

    /** How long a sender waits for an answer before it sends again, as announced; 0 if unknown or without end. */
    public long ackTimeout() {
        SetupMessage.CmRequest terms = cmTerms();
        return terms == null || terms.ackTimeoutCode() == 0 ? 0 : 4096L << terms.ackTimeoutCode();
    }

    /** Whether the reply passed the tap, and the two sides showed that the set-up stopped there. */
    public boolean isUnconfirmed() {
        return !established
                && replies().any()
                && rejection == null
                && (replies().count() > 1 || requests().last() > replies().first() || abandoned != null);
    }

    /** Whether TCP was closed on an enhanced MPA request, after which RFC 6581 allows a second try with revision 1. */
    public boolean mayFallBack() {
        return rejection != null
                && passive.offer == null
                && active.offer != null
                && active.offer.terms() instanceof SetupMessage.Mpa mpa
                && mpa.enhanced();
    }

    /** The first cause stays. */
    public void fail(String cause) {
        fail(Sentence.plain(cause));
    }

    public void fail(Sentence cause) {
        if (failure == null && state != ConnectionState.REJECTED) {
            failure = cause.words();
            failureInFull = cause;
            failureTime = lastTime;
            state = ConnectionState.FAILED;
        }
    }

    public void reject(Rejection cause) {
        rejection = cause;
        state = ConnectionState.REJECTED;
    }

    public ConnectionKey key() {
        return ConnectionKey.of(transport, party(active), party(passive), firstSequence);
    }

    private ConnectionKey.Party party(Endpoint end) {
        int number = transport.namesQueuePairs() ? end.qp : end.port;
        return new ConnectionKey.Party(end.address, number == Endpoint.UNKNOWN ? null : number);
    }

    /** What the tracker knows of it, with what the analysis adds. */
    public ConnectionResult result(
            ConnectionResult.@Nullable UpperProtocol protocol,
            List<Fact> facts,
            @Nullable String rejectionData,
            Negotiation negotiation,
            Sides<ReadUsage> reads,
            @Nullable OperationKind readyToReceive,
            Totals totals) {
        return new ConnectionResult(
                id,
                key(),
                service,
                setup,
                state,
                new Sides<>(active.result(), passive.result()),
                start,
                new Moment(lastFrame, lastTime),
                requests(),
                established,
                rejection,
                ending,
                crossedDisconnects,
                failureInFull,
                dc == null ? null : dc.result(),
                fallbackFrom == 0 ? null : fallbackFrom,
                isUnbroken(),
                partlyAnalysed,
                protocol,
                facts,
                rejectionData,
                negotiation,
                reads,
                readyToReceive,
                totals);
    }

    /** Before the analysis has anything to add. */
    public ConnectionResult soFar() {
        ReadUsage none = new ReadUsage(ReadLimit.NONE, 0, ReadLimit.UNKNOWN, 0, 0, 0, ReadUsage.Verdict.NOT_JUDGED);
        Negotiation unknown =
                new Negotiation(new Sides<>(ReadLimit.NONE, ReadLimit.NONE), Negotiation.Outcome.UNKNOWN, Map.of());
        return result(null, List.of(), null, unknown, new Sides<>(none, none), null, Totals.NONE);
    }

    /** Java's own takes a call into the runtime for each new connection. */
    @Override
    public int hashCode() {
        return id;
    }

    public HostPair hosts() {
        return HostPair.of(active.address, passive.address);
    }

    /** How often a side may send again after an RNR NAK, as its peer told it; -1 if unknown. */
    public int rnrRetriesOf(Side sender) {
        Offer receivers = end(sender.peer()).offer;
        SetupMessage.Terms terms = receivers == null ? null : receivers.terms();
        return terms instanceof SetupMessage.CmRequest request
                ? request.rnrRetries()
                : terms instanceof SetupMessage.CmReply reply ? reply.rnrRetries() : -1;
    }
}
