package org.rdmascope.transport.ib;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Setup;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.transport.Connections;
import org.rdmascope.transport.OperationNotes;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.Tracker;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;

/** A connection between two queue pairs: routes each packet to the flow whose PSNs it carries. */
class IbConnection extends TrackedConnection {

    /** Longer than Linux waits between two tries of a CM message. */
    private static final long CM_PATIENCE = 90 * SECOND;

    /** The last of its entries in the tables. */
    private @Nullable Direction filed;

    private @Nullable Foresight ofActive;
    private @Nullable Foresight ofPassive;

    /** Once it is true, it spares each packet a look at both ends. */
    private boolean isPaired;

    /** As the set-up gave it, or 0; negative before the first packet. */
    private int mtu = -1;

    private @Nullable Flow byActive;
    private @Nullable Flow byPassive;

    IbConnection(Connections owner, Connection connection) {
        this(owner, connection, /* isOver= */ false);
    }

    IbConnection(Connections owner, Connection connection, boolean isOver) {
        super(owner, connection, isOver);
    }

    /** Files the connection in a table. One that was filed under the same key has lost its number, and so is over. */
    final Direction file(DirectionTable table, DirectionKey key, Side sender) {
        Direction direction = new Direction(this, sender);
        Direction displaced = table.put(key, direction);
        direction.earlier = filed;
        filed = direction;
        if (displaced != null && displaced.connection() != this) {
            displaced.connection().close();
        }
        return direction;
    }

    final boolean isPaired() {
        isPaired = isPaired || (connection.active.qp != Endpoint.UNKNOWN && connection.passive.qp != Endpoint.UNKNOWN);
        return isPaired;
    }

    /** Until a side's first answer shows that answers are captured, a hole in its requests is a reason to look ahead. */
    final Tracker.@Nullable Wait foresee(IbPacket packet, Side sender) {
        if (isClosed()) {
            return null;
        }
        boolean isResponse = packet.opcode.isResponse();
        Foresight foresight = foresight(isResponse ? sender.peer() : sender);
        if (foresight.isOver()) {
            return null;
        }
        if (isResponse) {
            foresight.answered();
            return null;
        }
        foresight.expect(announcedPsn(sender));
        foresight.request(packet.psn);
        return foresight.hasHole() ? foresight : null;
    }

    /** Whether its PSN is new and in order, and nothing about the connection is left to be seen ahead. */
    final boolean expects(IbPacket packet, Side sender) {
        boolean isActives = (sender == Side.ACTIVE) == (packet.opcode.role() == Opcode.Role.REQUEST);
        Flow flow = isActives ? byActive : byPassive;
        Foresight foresight = isActives ? ofActive : ofPassive;
        return flow != null && foresight != null && foresight.isOver() && isPaired() && flow.expects(packet);
    }

    /** Takes over what was seen ahead while the side's connection was not known. */
    final void foresaw(Side sender, Foresight foresight) {
        if (sender == Side.ACTIVE) {
            ofActive = foresight;
        } else {
            ofPassive = foresight;
        }
    }

    final Foresight foresight(Side requester) {
        Foresight known = requester == Side.ACTIVE ? ofActive : ofPassive;
        if (known == null) {
            known = new Foresight();
            foresaw(requester, known);
        }
        return known;
    }

    final void accept(IbPacket packet, Side sender) {
        Opcode opcode = packet.opcode;
        count(packet, sender);
        if (opcode.role() == Opcode.Role.REQUEST) {
            OperationNotes.describe(notes.current(), opcode.kind(), packet.key);
        }
        if (isClosed() || packet.isCopy) {
            return;
        }
        if (mtu < 0) {
            SetupMessage.CmRequest terms = connection.cmTerms();
            mtu = terms == null ? 0 : terms.mtu();
        }
        PacketRules.check(this, sender, packet, mtu);
        if (opcode.role() == Opcode.Role.REQUEST) {
            flow(sender).request(packet);
        } else if (opcode.isResponse()) {
            flow(sender.peer()).response(packet);
        }
    }

    final void count(IbPacket packet, Side sender) {
        claim(packet, sender);
        if (isClosed() || packet.isCopy) {
            return;
        }
        Endpoint end = connection.end(sender);
        Opcode.Role role = packet.opcode.role();
        end.sent(packet, role == Opcode.Role.REQUEST || role == Opcode.Role.READ_RESPONSE);
        connection.established = true;
    }

    final Flow flow(Side requester) {
        Flow flow = requester == Side.ACTIVE ? byActive : byPassive;
        if (flow == null) {
            flow = newFlow(requester);
            if (requester == Side.ACTIVE) {
                byActive = flow;
            } else {
                byPassive = flow;
            }
        }
        return flow;
    }

    private Flow newFlow(Side requester) {
        if (!connection.service.isReliable()) {
            return new UnreliableFlow(this, requester);
        }
        SetupMessage.CmRequest terms = connection.cmTerms();
        return new ReliableFlow(this, requester, announcedPsn(requester), terms == null ? 0 : terms.mtu());
    }

    /** A side announces the PSN that it expects to receive, not the one that it will send. -1 if unknown. */
    private int announcedPsn(Side requester) {
        Offer peers = connection.end(requester.peer()).offer;
        SetupMessage.Terms terms = peers == null ? null : peers.terms();
        return terms instanceof SetupMessage.CmRequest request
                ? request.startingPsn()
                : terms instanceof SetupMessage.CmReply reply ? reply.startingPsn() : -1;
    }

    /** Whether the packet must belong to a later connection that got the same QP number. */
    final boolean isFromLaterConnection(IbPacket packet, Side sender) {
        if (isClosed()) {
            return packet.time - connection.lastTime > Connections.LATE_NANOS
                    || connection.state == ConnectionState.REJECTED;
        }
        if (connection.setup != Setup.INFERRED || packet.opcode.role() == Opcode.Role.CNP) {
            return false;
        }
        Flow flow = (sender == Side.ACTIVE) != packet.opcode.isResponse() ? byActive : byPassive;
        return flow != null && flow.isFromLaterConnection(packet);
    }

    @Override
    protected boolean tick(long now) {
        boolean waiting = connection.awaitsReply() || connection.isUnconfirmed() || connection.ending != null;
        if (waiting && now - connection.lastTime > CM_PATIENCE) {
            close();
            return false;
        }
        waiting |= byActive != null && byActive.tick(now);
        waiting |= byPassive != null && byPassive.tick(now);
        return waiting;
    }

    @Override
    protected void tellSoFar(long now) {
        if (byActive != null) {
            byActive.tellSoFar(now);
        }
        if (byPassive != null) {
            byPassive.tellSoFar(now);
        }
    }

    @Override
    protected Stream<Operation> unsettled() {
        return Stream.of(byActive, byPassive).filter(Objects::nonNull).flatMap(Flow::unsettled);
    }

    @Override
    protected boolean isStalled() {
        return (byActive != null && byActive.isStalled()) || (byPassive != null && byPassive.isStalled());
    }

    @Override
    protected void flush() {
        if (byActive != null) {
            byActive.flush();
        }
        if (byPassive != null) {
            byPassive.flush();
        }
        byActive = null;
        byPassive = null;
        if (connection.isUnanswered()) {
            connection.state = ConnectionState.UNANSWERED;
        } else if (connection.isUnconfirmed()) {
            connection.fail("the reply was never confirmed");
        }
    }

    @Override
    protected boolean leaveRemains(long turn) {
        for (Direction entry = filed; entry != null; entry = entry.earlier) {
            if (entry.table != null) {
                entry.table.keepOnlyRemains(entry, turn);
            }
        }
        return true;
    }

    /** Whether a CM request with these is the one that began it. */
    final boolean beganWith(long qp, long psn) {
        Long first = connection.firstSequence;
        return first == null ? !isClosed() : first == psn && qp == connection.active.qp;
    }

    /** Whether it came into use, and no disconnect was seen. */
    final boolean hasNoEnd() {
        return connection.established && connection.ending == null;
    }

    @Override
    protected final void forget() {
        for (Direction entry = filed; entry != null; entry = entry.earlier) {
            if (entry.table != null) {
                entry.table.remove(entry);
            }
        }
    }
}
