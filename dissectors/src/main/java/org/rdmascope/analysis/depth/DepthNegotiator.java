package org.rdmascope.analysis.depth;

import static org.rdmascope.model.ReadLimit.UNKNOWN;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Negotiation;
import org.rdmascope.model.Negotiation.Flaw;
import org.rdmascope.model.Negotiation.Outcome;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.Rejection;
import org.rdmascope.model.Service;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.CmRejectReason;
import org.rdmascope.wire.gen.Codes.TerminateCause;

/** Works out the {@link Negotiation} from the two offers, the same way for the CM, MPA and upper protocols. */
public final class DepthNegotiator {
    /** One side's two numbers. Each is a depth, {@link Offer#NO_DEPTH} or {@link #OPEN}. */
    public record Depths(int ird, int ord) {
        public static final Depths NONE = new Depths(Offer.NO_DEPTH, Offer.NO_DEPTH);

        boolean isEmpty() {
            return ird == Offer.NO_DEPTH && ord == Offer.NO_DEPTH;
        }
    }

    private static final int OPEN = -2;

    private DepthNegotiator() {}

    /** {@code firstRequest} is the active side's first message, if there was one. */
    public static Negotiation judge(Connection connection, Sides<Depths> upper, @Nullable Operation firstRequest) {
        Depths asked = depths(connection.active.offer, upper.active());
        Depths given = depths(connection.passive.offer, upper.passive());
        boolean refused = connection.rejection != null;
        // The active side takes the reply as it is, so the reply's ORD becomes its IRD.
        int adopted = given.ord() >= 0 ? given.ord() : given.ord() == OPEN ? asked.ird() : UNKNOWN;
        var limits = new Sides<>(
                limit(asked.ord(), given.ird(), given.ird(), refused),
                limit(given.ord(), asked.ird(), adopted, refused));
        return new Negotiation(
                limits, outcome(connection, asked, given), flaws(connection, asked, given, firstRequest));
    }

    private static Depths depths(@Nullable Offer offer, Depths upper) {
        if (offer == null || offer.ird() == Offer.NO_DEPTH) {
            return upper;
        }
        boolean mpa = offer.terms() instanceof SetupMessage.Mpa;
        return new Depths(depth(offer.ird(), mpa, upper.ird()), depth(offer.ord(), mpa, upper.ord()));
    }

    private static int depth(int stated, boolean mpa, int upper) {
        return !mpa || stated != SetupMessage.Mpa.NOT_NEGOTIATED ? stated : upper >= 0 ? upper : OPEN;
    }

    private static ReadLimit limit(int ord, int ird, int ceiling, boolean refused) {
        return new ReadLimit(
                Math.max(UNKNOWN, ord),
                Math.max(UNKNOWN, ird),
                refused ? UNKNOWN : Math.max(UNKNOWN, Math.min(ord, ird)),
                refused ? UNKNOWN : Math.max(UNKNOWN, ceiling));
    }

    private static boolean ordTooHigh(Depths asked, Depths given) {
        return asked.ird() >= 0 && given.ord() > asked.ird();
    }

    private static boolean openNotEchoed(Depths asked, Depths given) {
        return (asked.ord() == OPEN && given.ird() >= 0) || (asked.ird() == OPEN && given.ord() >= 0);
    }

    private static Outcome outcome(Connection connection, Depths asked, Depths given) {
        Rejection rejection = connection.rejection;
        if (rejection != null) {
            boolean byCode = rejection.code()
                    == (rejection.stage() == Rejection.Stage.CM
                            ? CmRejectReason.INSUFFICIENT_RESPONDER_RESOURCES
                            : TerminateCause.INSUFFICIENT_IRD);
            if (byCode || (ordTooHigh(asked, given) && rejection.by() == Side.PASSIVE)) {
                return Outcome.REFUSED_FOR_DEPTH;
            }
            return ordTooHigh(asked, given) ? Outcome.REFUSED_LIKELY_FOR_DEPTH : Outcome.REFUSED;
        }
        if (asked.isEmpty() || given.isEmpty()) {
            boolean hasRequest = connection.active.offer != null;
            boolean hasReply = connection.passive.offer != null;
            if (!hasRequest && !hasReply) {
                return connection.service == Service.DC || !connection.service.isReliable()
                        ? Outcome.NOT_NEGOTIATED
                        : Outcome.UNKNOWN;
            }
            return (hasRequest && hasReply) || (asked.isEmpty() && given.isEmpty())
                    ? Outcome.NOT_NEGOTIATED
                    : Outcome.PARTIAL;
        }
        if (ordTooHigh(asked, given)) {
            return Outcome.REPLY_ORD_TOO_HIGH;
        }
        boolean anyOpen = asked.ird() == OPEN || asked.ord() == OPEN || given.ird() == OPEN || given.ord() == OPEN;
        return anyOpen ? openOutcome(asked, given) : numericOutcome(connection, asked, given);
    }

    private static Outcome openOutcome(Depths asked, Depths given) {
        if (openNotEchoed(asked, given)) {
            return Outcome.OPEN_NOT_ECHOED;
        }
        if (asked.ird() == OPEN && asked.ord() == OPEN) {
            return Outcome.LEFT_TO_UPPER_LAYER;
        }
        if (asked.ird() != OPEN && asked.ord() != OPEN) {
            return Outcome.OPEN_UNASKED;
        }
        return given.ird() == OPEN && given.ord() == OPEN ? Outcome.BOTH_SWITCHED_OFF : Outcome.ONE_DIRECTION_OPEN;
    }

    private static Outcome numericOutcome(Connection connection, Depths asked, Depths given) {
        SetupMessage.Mpa reply = mpa(connection.passive.offer);
        if (reply != null
                && reply.readyToReceive().contains(OperationKind.READ)
                && asked.ord() == 0
                && given.ird() == 1) {
            return given.ord() < asked.ird()
                    ? Outcome.REDUCED
                    : Outcome.AGREED; // The one slot is for the ready-to-receive.
        }
        boolean activeReads = Math.min(asked.ord(), given.ird()) > 0;
        boolean passiveReads = Math.min(given.ord(), asked.ird()) > 0;
        if (!activeReads || !passiveReads) {
            return activeReads || passiveReads ? Outcome.ONE_WAY : Outcome.NO_READS;
        }
        if (given.ird() > asked.ord()) {
            return Outcome.MORE_THAN_ASKED;
        }
        return given.ird() < asked.ord() || given.ord() < asked.ird() ? Outcome.REDUCED : Outcome.AGREED;
    }

    private static SetupMessage.@Nullable Mpa mpa(@Nullable Offer offer) {
        return offer != null && offer.terms() instanceof SetupMessage.Mpa terms ? terms : null;
    }

    private static Map<Flaw, Side> flaws(
            Connection connection, Depths asked, Depths given, @Nullable Operation firstRequest) {
        SetupMessage.Mpa request = mpa(connection.active.offer);
        SetupMessage.Mpa reply = mpa(connection.passive.offer);
        if (request == null && reply == null) {
            return Map.of();
        }
        Map<Flaw, Side> found = new EnumMap<>(Flaw.class);
        frameFlaws(request, Side.ACTIVE, found);
        if (reply == null || reply.rejected()) {
            return found;
        }
        frameFlaws(reply, Side.PASSIVE, found);
        if (request == null) {
            return found;
        }
        if (request.enhanced() != reply.enhanced()) {
            found.putIfAbsent(Flaw.ENHANCED_MISMATCH, Side.PASSIVE);
        } else if (request.enhanced() && !asked.isEmpty() && !given.isEmpty()) {
            if (ordTooHigh(asked, given)) {
                found.putIfAbsent(Flaw.ORD_ABOVE_IRD, Side.PASSIVE);
            }
            if (openNotEchoed(asked, given)) {
                found.putIfAbsent(Flaw.OPEN_NOT_ECHOED, Side.PASSIVE);
            }
            if (request.peerToPeer() != reply.peerToPeer()) {
                found.putIfAbsent(Flaw.PEER_TO_PEER_MISMATCH, Side.PASSIVE);
            } else if (reply.peerToPeer()) {
                readyToReceiveFlaws(reply, given, connection.hasGaps ? null : firstRequest, found);
            }
        }
        return found;
    }

    private static void frameFlaws(SetupMessage.@Nullable Mpa frame, Side sender, Map<Flaw, Side> found) {
        if (frame == null) {
            return;
        }
        if (frame.enhanced() && frame.revision() < 2) {
            found.putIfAbsent(Flaw.ENHANCED_IN_REVISION_1, sender);
        }
        if (frame.depthsMissing()) {
            found.putIfAbsent(Flaw.DEPTHS_MISSING, sender);
        }
        if (frame.peerToPeer() == frame.readyToReceive().isEmpty()) {
            found.putIfAbsent(frame.peerToPeer() ? Flaw.NO_RTR_LISTED : Flaw.RTR_WITHOUT_PEER_TO_PEER, sender);
        }
    }

    private static void readyToReceiveFlaws(
            SetupMessage.Mpa reply, Depths given, @Nullable Operation first, Map<Flaw, Side> found) {
        if (given.ird() == 0 && reply.readyToReceive().equals(EnumSet.of(OperationKind.READ))) {
            found.putIfAbsent(Flaw.READ_RTR_WITHOUT_ROOM, Side.PASSIVE);
        }
        if (first != null && !(first.readyToReceive && reply.readyToReceive().contains(first.kind))) {
            found.putIfAbsent(Flaw.WRONG_FIRST_MESSAGE, Side.ACTIVE);
        }
    }
}
