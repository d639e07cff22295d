package org.rdmascope.transport.iwarp;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Ending;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Rejection;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.packet.decode.Checksum;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.packet.dissection.Span;
import org.rdmascope.transport.Connections;
import org.rdmascope.transport.OperationNotes;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;
import org.rdmascope.transport.event.Unanswered;
import org.rdmascope.wire.gen.Codes.RdmapOpcode;
import org.rdmascope.wire.gen.Codes.TerminateCause;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Iwarp;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Views;

/** A TCP connection that is known to carry iWARP: its MPA handshake, its FPDUs and its end. */
final class IwarpConnection extends TrackedConnection {
    /** Linux gives up on an MPA handshake long before this, and so does TCP on a closing peer. */
    private static final long PATIENCE = 130 * SECOND;

    private final TcpFlow flow;
    private final Sides<RdmapSender> senders;
    private final Sides<Outbox> outboxes;
    private final Sides<TcpLoss> losses;
    private final Cursor in = new Cursor();
    private final Views.MpaFpdu lengthField = new Views.MpaFpdu();
    private final Views.DdpControl control = new Views.DdpControl();
    private boolean terminated;
    private boolean closedOnOpenWork;

    /** Where the Reply would start, going by the acknowledgment that came with the Request. */
    private int replySequence;

    IwarpConnection(Connections owner, Connection connection, TcpFlow flow) {
        super(owner, connection, /* isOver= */ false);
        this.flow = flow;
        senders = new Sides<>(new RdmapSender(this, Side.ACTIVE), new RdmapSender(this, Side.PASSIVE));
        outboxes = new Sides<>(new Outbox(this), new Outbox(this));
        losses = new Sides<>(new TcpLoss(this, Side.ACTIVE), new TcpLoss(this, Side.PASSIVE));
    }

    Outbox outbox(Side side) {
        return outboxes.of(side);
    }

    RdmapSender sender(Side side) {
        return senders.of(side);
    }

    TcpLoss loss(Side side) {
        return losses.of(side);
    }

    void sent(IwarpOperation operation, long streamEnd) {
        if (isClosed()) {
            return;
        }
        outbox(operation.from).add(operation, streamEnd);
        if (terminated) {
            outbox(operation.from).flush(true, false);
        }
    }

    void startFrame(Side side, Offer offer, TcpSegment segment) {
        passage.kind = offer.isRejection() ? FrameKind.REFUSAL : FrameKind.SETUP;
        if (side == Side.ACTIVE) {
            replySequence = segment.acknowledgment;
            connection.firstSequence = Integer.toUnsignedLong(replySequence);
            connection.requested(offer.at());
        } else if (offer.isRejection()) {
            connection.reject(new Rejection(Rejection.Stage.MPA, side, offer.at(), -1, "the Reply has the Reject bit"));
        }
        offer(side, offer);
    }

    /** Null if the frame that says so was not captured. */
    @Nullable
    Markers markersFrom(Side sender, long firstPosition) {
        SetupMessage.Mpa receivers = terms(sender.peer());
        return receivers == null ? null : new Markers(receivers.markers(), firstPosition);
    }

    private SetupMessage.@Nullable Mpa terms(Side side) {
        Offer offer = connection.end(side).offer;
        return offer != null && offer.terms() instanceof SetupMessage.Mpa mpa ? mpa : null;
    }

    void fpdu(Side side, Chunk raw, Payload plain, Markers markers) {
        // A header-only capture lacks the frames' ends, so there the headers are shown where they are.
        Payload shown = plain.isWhole() || plain.origin() == null ? plain : shownWhereCaptured(plain);
        in.reset(shown, notes.at(shown.frame()));
        if (!in.enter(lengthField)) {
            return;
        }
        in.setRemaining(lengthField.lenUlpdu());
        if (in.enter(control)) {
            connection.established |= control.opcode() != RdmapOpcode.TERMINATE;
            if (raw.bytes().frame() == passage.packet.frame) {
                describe(control);
            }
            sender(side).segment(control, in, raw);
        }
        if (in.dissection().isRecording() && markers.present()) {
            noteMarkers(raw, markers);
        }
        checkCrc(side, raw, shown);
    }

    private void describe(Views.DdpControl fpdu) {
        passage.ends |= fpdu.last();
        if (fpdu.opcode() == RdmapOpcode.TERMINATE) {
            passage.kind = FrameKind.REFUSAL;
        } else if (passage.kind == FrameKind.REQUEST && Rdmap.isResponse((int) fpdu.opcode())) {
            passage.kind = FrameKind.ANSWER;
        }
    }

    private static Payload shownWhereCaptured(Payload cut) {
        List<Span> spans = cut.spans();
        if (spans.size() != 1) {
            return cut;
        }
        Span span = spans.get(0);
        return new Payload(
                cut.bytes(),
                cut.offset(),
                cut.captured(),
                cut.length(),
                span.frame(),
                cut.offset() - span.offset(),
                null);
    }

    private void noteMarkers(Chunk raw, Markers markers) {
        for (int at = 0; at < raw.bytes().captured(); at += Markers.SIZE) {
            Payload bytes = raw.bytes().slice(at, Markers.SIZE);
            Iwarp.MpaMarker marker =
                    markers.isAt(raw.position() + at) ? notes.probe(bytes).peek(Headers.MPA_MARKER) : null;
            if (marker != null) {
                in.dissection().addNumber(Fields.IWARP_MPA_MARKER_FPDUPTR, marker.ofsFpdu(), bytes);
            }
        }
    }

    /** The field is always there, and 0 when CRCs are off. */
    private void checkCrc(Side side, Chunk raw, Payload plain) {
        Checksum outcome = Checksum.NOT_CHECKABLE;
        Dissection out = in.dissection();
        if (plain.isWhole()) {
            long stored = Objects.requireNonNull(in.reset(plain.from(plain.length() - Rdmap.CRC_SIZE), out)
                            .read(Headers.MPA_CRC))
                    .value();
            SetupMessage.Mpa request = terms(Side.ACTIVE);
            SetupMessage.Mpa reply = terms(Side.PASSIVE);
            boolean off = request != null && reply != null && !request.crc() && !reply.crc();
            if (!off && stored != 0) {
                Payload bytes = raw.bytes();
                outcome = Checksum.of(
                        Rdmap.crcMatches(bytes.bytes(), bytes.offset(), bytes.length() - Rdmap.CRC_SIZE, stored));
            }
        }
        // With no handshake to say so, a sender that does not use the field may leave anything in it.
        if (!isClosed() && connection.setup == Setup.MPA) {
            connection.end(side).crcs().checked(outcome, raw.last(), raw.length());
        }
        out.addNumber(Fields.RDMA_MPA_CRC, outcome.fieldValue(), raw.bytes());
    }

    void terminate(Side by, Cursor message, Moment at) {
        boolean nothingSentYet = connection.setup == Setup.MPA
                && sender(by).segments() == 0
                && sender(by.peer()).segments() == 0;
        Terminate terminate = Terminate.read(message, nothingSentYet);
        if (terminate == null || terminated || isClosed()) {
            return;
        }
        String reason = Names.TERMINATE_CAUSE.of(terminate.cause());
        boolean refusesTerms = terminate.cause() == TerminateCause.INSUFFICIENT_IRD
                || terminate.cause() == TerminateCause.NO_MATCHING_READY_TO_RECEIVE_OPTION;
        if (refusesTerms && !connection.established) {
            terminated = true;
            if (connection.rejection == null) {
                Rejection.Stage stage = terminate.cause() == TerminateCause.NO_MATCHING_READY_TO_RECEIVE_OPTION
                        ? Rejection.Stage.READY_TO_RECEIVE
                        : Rejection.Stage.MPA;
                connection.reject(new Rejection(stage, by, at, terminate.cause(), terminate.signal() + ", " + reason));
            }
            return;
        }
        sender(by.peer()).flush();
        terminated = true;
        Outbox refused = outbox(by.peer());
        Operation culprit = terminate.culpritAmong(refused.all(), sender(by).lastFrame(), at.time());
        if (culprit != null) {
            refused.acceptBefore(culprit);
            OperationNotes.describe(message.dissection(), culprit.kind, culprit.key);
            OperationNotes.answered(notes, culprit, at.frame(), at.time());
        }
        connection.fail(Sentence.of("{signal} ({reason}) in frame {frame}")
                .text(terminate.signal())
                .text(reason)
                .frame(at.frame()));
        listener()
                .refused(new Refusal(
                        connection,
                        by,
                        at,
                        terminate.kind(),
                        terminate.signal(),
                        reason,
                        culprit,
                        terminate.applicationError(culprit),
                        null));
        refused.terminate(culprit);
    }

    void ended(Side by, TcpSegment segment) {
        Ending first = connection.ending;
        boolean unanswered =
                outbox(Side.ACTIVE).hasUnanswered() || outbox(Side.PASSIVE).hasUnanswered();
        if (first == null) {
            // A Send may simply cross an orderly close.
            closedOnOpenWork = segment.reset ? unanswered : outbox(by.peer()).awaitsResponses();
        }
        connection.hasGaps |= by == Side.PASSIVE && followsUnseenReply(segment);
        // A closed socket answers whatever still arrives with a reset, which ends nothing that was under way.
        boolean aborted = segment.reset && unanswered && closedOnOpenWork && !terminated;
        if (first == null || (aborted && first.by() == by)) {
            connection.ending = new Ending(by, segment.moment(), segment.reset, aborted);
        }
    }

    /** An acknowledgment of a side that the capture holds nothing of. */
    void acknowledgedUnseen(Side by, TcpSegment ack) {
        if (by == Side.ACTIVE
                && connection.active.offer != null
                && ack.acknowledgment - replySequence >= Headers.MPA_START.size()) {
            connection.hasUnseenSender = true;
            connection.hasGaps = true;
        }
    }

    /** Whether the passive side's sequence number leaves room for a Reply that the capture missed. */
    private boolean followsUnseenReply(TcpSegment segment) {
        int unseen = segment.sequence - replySequence;
        return connection.awaitsReply()
                && connection.active.offer != null
                && unseen >= Headers.MPA_START.size()
                && unseen < 1 << 20;
    }

    @Override
    protected boolean tick(long now) {
        boolean waiting = connection.awaitsReply() || connection.ending != null;
        if (waiting && now - connection.lastTime > PATIENCE) {
            close();
            return false;
        }
        for (Side side : Side.values()) {
            waiting |= outbox(side).tick(now, loss(side).stalls().isActive());
            waiting |= loss(side).stalls().tick(now);
            flow.stream(side).skipAcknowledged(now - SECOND);
        }
        noticeRefusal();
        return waiting;
    }

    @Override
    protected void tellSoFar(long now) {
        for (Side side : Side.values()) {
            loss(side).tellSoFar(flow.stream(side));
            Operation awaited = outbox(side).oldestAwaited();
            if (awaited != null) {
                publish(new Unanswered(awaited, now));
            }
        }
    }

    @Override
    protected Stream<Operation> unsettled() {
        return Stream.of(Side.values()).flatMap(side -> outbox(side).all().stream());
    }

    @Override
    protected boolean isStalled() {
        return loss(Side.ACTIVE).stalls().isActive()
                || loss(Side.PASSIVE).stalls().isActive();
    }

    private void noticeRefusal() {
        Ending ending = connection.ending;
        if (connection.isUnanswered() && ending != null && ending.by() == Side.PASSIVE) {
            connection.reject(new Rejection(
                    Rejection.Stage.MPA,
                    Side.PASSIVE,
                    ending.at(),
                    -1,
                    "TCP was " + (ending.reset() ? "reset" : "closed") + " with no MPA Reply"));
        }
    }

    /** Whether one of the side's operations has no answer, and the capture cannot have missed one. */
    private boolean isLeftUnanswered(Side side) {
        long oldest = outbox(side).firstUnanswered();
        return oldest != Long.MAX_VALUE && !connection.mayLack(side.peer(), oldest);
    }

    @Override
    protected void flush() {
        Sides<Boolean> stuck = new Sides<>(
                loss(Side.ACTIVE).stalls().isStuck(),
                loss(Side.PASSIVE).stalls().isStuck());
        for (Side side : Side.values()) {
            loss(side).flush(flow.stream(side));
        }
        flow.flush();
        Ending ending = connection.ending;
        Sides<Boolean> unanswered = new Sides<>(isLeftUnanswered(Side.ACTIVE), isLeftUnanswered(Side.PASSIVE));
        for (Side side : Side.values()) {
            boolean failed = loss(side).stalls().hasFailed();
            boolean noAnswerCame = stuck.of(side) || (ending != null && unanswered.of(side));
            sender(side).flush();
            outbox(side).flush(failed || (noAnswerCame && connection.bothDirectionsSeen()), failed);
        }
        if (ending != null
                && ending.abortedWork()
                && (unanswered.active() || unanswered.passive() || connection.isUnbroken())) {
            connection.fail(Sentence.of("reset in frame {frame} with operations unanswered")
                    .frame(ending.at().frame()));
        }
        noticeRefusal();
        if (connection.isUnanswered()) {
            connection.state = ConnectionState.UNANSWERED;
        }
    }

    @Override
    protected void forget() {
        flow.forget();
    }
}
