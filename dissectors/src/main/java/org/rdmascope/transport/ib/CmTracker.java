package org.rdmascope.transport.ib;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Ending;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Rejection;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.transport.Connections;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Lookup;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Cm;
import org.rdmascope.wire.gen.Codes.CmAttributeName;
import org.rdmascope.wire.gen.Codes.CmRejectReason;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Views;

/** Follows the Connection Manager's messages: set-up, rejection and disconnection. */
final class CmTracker {

    private static final int SERVICE_ID_OFFSET = 8;
    private static final long IP_SERVICE_PREFIX = 1;
    private static final int BOTH_IDS = 8;
    private static final int REJECT_REASON_END = 12;
    private static final int LOOKUP_KEY_END = 24;

    private final Connections connections;
    private final FrameNotes notes;
    private final DirectionTable directions;

    /** By sender, receiver and the sender's communication id. */
    private final DirectionTable byId;

    private final Views.CmReq req = new Views.CmReq();
    private final Views.IpServiceId ipService = new Views.IpServiceId();
    private final Views.IpCm ipHeader = new Views.IpCm();
    private final Views.CmRep rep = new Views.CmRep();
    private final Views.CmRej rej = new Views.CmRej();
    private final Views.CmRtu rtu = new Views.CmRtu();
    private final Views.CmDreq dreq = new Views.CmDreq();
    private final Views.CmDrep drep = new Views.CmDrep();
    private final Views.CmSidrRep sidrRep = new Views.CmSidrRep();

    CmTracker(Connections connections, DirectionTable directions) {
        this.connections = connections;
        this.notes = connections.notes;
        this.directions = directions;
        byId = new DirectionTable(connections);
    }

    void accept(IbPacket packet) {
        Cursor in = notes.cursor(packet.payload);
        switch (packet.attribute) {
            case CmAttributeName.REQ -> request(packet, in);
            case CmAttributeName.REP -> reply(packet, in);
            case CmAttributeName.REJ -> reject(packet, in);
            case CmAttributeName.RTU -> readyToUse(packet, in);
            case CmAttributeName.DREQ -> disconnectRequest(packet, in);
            case CmAttributeName.DREP -> disconnectReply(packet, in);
            case CmAttributeName.MRA -> {
                Cm.CmMra mra = in.read(Headers.CM_MRA);
                if (mra != null) {
                    Direction sender = claim(packet, mra.localId(), mra.remoteId());
                    if (sender != null && sender.sender() == Side.PASSIVE && !packet.isCopy) {
                        Connection waiting = sender.connection().connection;
                        waiting.receipts = waiting.receipts.and(packet.moment());
                    }
                }
            }
            case CmAttributeName.SIDR_REQ -> lookupRequest(packet, in.read(Headers.CM_SIDR_REQ));
            case CmAttributeName.SIDR_REP -> lookupReply(packet, in);
            case CmAttributeName.LAP -> in.read(Headers.CM_LAP);
            case CmAttributeName.APR -> in.read(Headers.CM_APR);
            default -> {}
        }
        if (in.captured() > 0 && packet.attribute >= CmAttributeName.MRA && packet.attribute <= CmAttributeName.APR) {
            in.field(Fields.INFINIBAND_CM_PRIVATE, in.remaining());
        }
    }

    private void lookupRequest(IbPacket packet, Cm.@Nullable CmSidrReq sidrReq) {
        if (sidrReq != null && !packet.isCopy) {
            connections.events.publish(new Lookup(packet, sidrReq.requestId(), sidrReq.serviceId(), null));
        }
    }

    private void lookupReply(IbPacket packet, Cursor in) {
        if (in.enterStart(sidrRep, LOOKUP_KEY_END) && !packet.isCopy) {
            Lookup.Reply reply = new Lookup.Reply(sidrRep.status(), (int) sidrRep.qpn(), sidrRep.queueKey());
            connections.events.publish(new Lookup(packet, sidrRep.requestId(), sidrRep.serviceId(), reply));
        }
    }

    private void request(IbPacket packet, Cursor in) {
        Cursor serviceId = notes.cursor(in.rest().from(SERVICE_ID_OFFSET));
        boolean whole = in.captured() >= Headers.CM_REQ.size();
        Cm.CmReq parsed = notes.isRecording() ? in.peek(Headers.CM_REQ) : null;
        if (!in.enterStart(req, Headers.CM_REP.size())) {
            return;
        }
        if (parsed != null) {
            noteIpv4(
                    Fields.INFINIBAND_CM_REQ_PRIM_LOCALGID_IPV4,
                    parsed.primary().localGid(),
                    in);
            noteIpv4(
                    Fields.INFINIBAND_CM_REQ_PRIM_REMOTEGID_IPV4,
                    parsed.primary().remoteGid(),
                    in);
        }
        int sourcePort = Endpoint.UNKNOWN;
        int destinationPort = Endpoint.UNKNOWN;
        if (req.serviceId() >>> 24 == IP_SERVICE_PREFIX && serviceId.enter(ipService)) {
            destinationPort = ipService.port();
            sourcePort = readIpHeader(in);
        }
        Field privateField = sourcePort == Endpoint.UNKNOWN
                ? Fields.INFINIBAND_CM_REQ_PRIVATE
                : Fields.INFINIBAND_CM_REQ_IP_CM_PRIVATE;
        Payload privateData = in.field(privateField, in.remaining());

        DirectionKey id = new DirectionKey(packet.source, packet.destination, req.localId());
        Direction known = byId.get(id);
        if (known != null && known.connection().beganWith(req.qpn(), req.startingPsn())) {
            if (repeat(known.connection(), Side.ACTIVE, packet)
                    && !known.connection().isClosed()) {
                known.connection().connection.requested(packet.moment());
            }
            return;
        }
        Service kind = req.transport() == 1
                ? Service.UC
                : req.transport() == 3 && req.extendedTransport() == 1 ? Service.XRC : Service.RC;
        IbConnection made = new IbConnection(
                connections,
                connections.create(packet.transport, kind, Setup.CM, packet.source, packet.destination, packet));
        made.file(byId, id, Side.ACTIVE);
        Direction earlier = directions.get(DirectionKey.against(packet, req.qpn()));
        if (earlier != null && earlier.connection().hasNoEnd()) {
            made.connection.displaced = earlier.connection().connection.id;
        }
        fileQp(made, Side.ACTIVE, (int) req.qpn());
        made.connection.active.port = sourcePort;
        made.connection.passive.port = destinationPort;
        made.connection.requested(made.connection.start);
        claimSetup(made, Side.ACTIVE, packet);
        if (!whole) {
            return;
        }
        made.connection.firstSequence = req.startingPsn();
        made.connection.partitionKey = req.partitionKey();
        int mtu = req.mtu() >= 1 && req.mtu() <= 5 ? 128 << req.mtu() : 0;
        var terms = new SetupMessage.CmRequest(
                req.serviceId(), (int) req.startingPsn(), mtu, (int) req.retryCount(), (int) req.rnrRetryCount(), (int)
                        req.primary().ackTimeout());
        made.offer(
                Side.ACTIVE,
                new Offer(made.connection.start, req.responderResources(), req.initiatorDepth(), privateData, terms));
    }

    /** Returns the source port, or unknown if the bytes are no IP CM header, as with native InfiniBand addressing. */
    private int readIpHeader(Cursor in) {
        if (!in.peek(ipHeader, 0)
                || ipHeader.majorVersion() != 0
                || (ipHeader.ipVersion() != 4 && ipHeader.ipVersion() != 6)) {
            return Endpoint.UNKNOWN;
        }
        in.enter(Headers.IP_CM);
        in.enter(ipHeader.ipVersion() == 4 ? Headers.IP_CM_V4 : Headers.IP_CM_V6);
        return ipHeader.sourcePort();
    }

    private void reply(IbPacket packet, Cursor in) {
        if (!in.enter(rep)) {
            return;
        }
        Payload privateData = in.field(Fields.INFINIBAND_CM_REP_PRIVATE, in.remaining());
        IbConnection found =
                findOrStart(packet, rep.localId(), rep.remoteId(), Side.PASSIVE).connection();
        if (found.isClosed() || found.connection.passive.offer != null) {
            if (repeat(found, Side.PASSIVE, packet)) {
                found.connection.replied(packet.moment());
            }
            return;
        }
        Moment at = packet.moment();
        found.connection.replied(at);
        found.file(byId, new DirectionKey(packet.source, packet.destination, rep.localId()), Side.PASSIVE);
        fileQp(found, Side.PASSIVE, (int) (found.connection.service == Service.XRC ? rep.eecn() : rep.qpn()));
        claimSetup(found, Side.PASSIVE, packet);
        var terms = new SetupMessage.CmReply((int) rep.startingPsn(), (int) rep.rnrRetryCount());
        found.offer(Side.PASSIVE, new Offer(at, rep.responderResources(), rep.initiatorDepth(), privateData, terms));
    }

    private void reject(IbPacket packet, Cursor in) {
        boolean hasReason = in.captured() >= REJECT_REASON_END;
        if (!in.enterStart(rej, BOTH_IDS)) {
            return;
        }
        Payload privateData = in.field(Fields.INFINIBAND_CM_REJ_PRIVATE, in.remaining());
        Direction sender =
                findOrStart(packet, rej.localId(), rej.remoteId(), rej.message() == 0 ? Side.PASSIVE : Side.ACTIVE);
        IbConnection found = sender.connection();
        connections.passage.kind = FrameKind.REFUSAL;
        claimSetup(found, sender.sender(), packet);
        if (found.isClosed()) {
            return;
        }
        // A side that has waited too long for the next message withdraws with a reject of its own.
        boolean gaveUp = rej.reason() == CmRejectReason.TIME_OUT
                && (sender.sender() == Side.ACTIVE || found.connection.replies().any());
        if (gaveUp) {
            found.connection.abandoned = Ending.orderly(sender.sender(), packet.moment());
        } else {
            String reason = hasReason
                    ? "reason " + rej.reason() + ", " + Names.CM_REJECT_REASON.of(rej.reason())
                    : "its reason lies beyond the snap length";
            found.connection.reject(new Rejection(
                    Rejection.Stage.CM, sender.sender(), packet.moment(), hasReason ? rej.reason() : -1, reason));
            found.offer(
                    sender.sender(),
                    new Offer(
                            packet.moment(),
                            Offer.NO_DEPTH,
                            Offer.NO_DEPTH,
                            privateData,
                            new SetupMessage.CmReject(rej.reason())));
        }
        found.close();
    }

    private void readyToUse(IbPacket packet, Cursor in) {
        Direction sender = in.enter(rtu) ? claim(packet, rtu.localId(), rtu.remoteId()) : null;
        in.field(Fields.INFINIBAND_CM_RTU_PRIVATE, in.remaining());
        if (sender != null && !sender.connection().isClosed()) {
            notes.current().addLabel(Fields.RDMA_SETUP);
            sender.connection().connection.established = true;
        }
    }

    private void disconnectRequest(IbPacket packet, Cursor in) {
        if (!in.enter(dreq)) {
            return;
        }
        in.field(Fields.INFINIBAND_CM_DREQ_PRIVATE, in.remaining());
        Direction sender = claim(packet, dreq.localId(), dreq.remoteId());
        if (sender == null) {
            // With no set-up in the capture, only the QP number ties it to its connection.
            sender = directions.get(new DirectionKey(packet.source, packet.destination, (int) dreq.remoteQpn()));
            if (sender == null
                    || sender.connection().connection.setup != Setup.INFERRED
                    || sender.connection().isClosed()) {
                return;
            }
            sender.connection()
                    .file(byId, new DirectionKey(packet.source, packet.destination, dreq.localId()), sender.sender());
            sender.connection().claim(packet, sender.sender());
        }
        if (sender.connection().isClosed()) {
            return;
        }
        Connection connection = sender.connection().connection;
        Endpoint end = connection.end(sender.sender());
        if (!packet.isCopy) {
            if (end.disconnects.any()) {
                sender.connection().markResent();
            }
            end.disconnects = end.disconnects.and(packet.moment());
        }
        connection.established = true;
        if (connection.ending == null) {
            connection.ending = Ending.orderly(sender.sender(), packet.moment());
        } else if (connection.ending.by() != sender.sender()) {
            connection.crossedDisconnects = true;
        }
    }

    private void disconnectReply(IbPacket packet, Cursor in) {
        Direction sender = in.enter(drep) ? claim(packet, drep.localId(), drep.remoteId()) : null;
        in.field(Fields.INFINIBAND_CM_DRSP_PRIVATE, in.remaining());
        if (sender != null && !sender.connection().isClosed()) {
            Connection connection = sender.connection().connection;
            connection.established = true;
            if (connection.ending == null) {
                connection.ending = Ending.orderly(sender.sender().peer(), packet.moment());
            }
            connection.end(sender.sender().peer()).lastAnsweredTime = packet.time;
            sender.connection().close();
        }
    }

    /** The connection with either id, and the side that sent the packet. */
    private @Nullable Direction find(IbPacket packet, long localId, long remoteId) {
        Direction peer = byId.get(DirectionKey.against(packet, remoteId));
        if (peer != null) {
            return new Direction(peer.connection(), peer.sender().peer());
        }
        return byId.get(new DirectionKey(packet.source, packet.destination, localId));
    }

    private @Nullable Direction claim(IbPacket packet, long localId, long remoteId) {
        Direction sender = find(packet, localId, remoteId);
        if (sender != null) {
            sender.connection().claim(packet, sender.sender());
        }
        return sender;
    }

    /** For an answer whose request the capture lacks. */
    private Direction findOrStart(IbPacket packet, long localId, long remoteId, Side sender) {
        Direction known = find(packet, localId, remoteId);
        if (known != null) {
            return known;
        }
        Sides<Address> hosts = sender == Side.ACTIVE
                ? new Sides<>(packet.source, packet.destination)
                : new Sides<>(packet.destination, packet.source);
        IbConnection made = new IbConnection(
                connections,
                connections.create(packet.transport, Service.RC, Setup.CM, hosts.active(), hosts.passive(), packet));
        made.file(byId, DirectionKey.against(packet, remoteId), sender.peer());
        return new Direction(made, sender);
    }

    private void fileQp(IbConnection tracked, Side owner, int qp) {
        Connection connection = tracked.connection;
        connection.end(owner).qp = qp;
        tracked.file(
                directions,
                new DirectionKey(connection.end(owner.peer()).address, connection.end(owner).address, qp),
                owner.peer());
    }

    private void claimSetup(IbConnection tracked, Side sender, IbPacket packet) {
        tracked.claim(packet, sender);
        notes.current().addLabel(Fields.RDMA_SETUP);
    }

    /** Returns whether the sender repeated it, as against the capture. */
    private static boolean repeat(IbConnection tracked, Side sender, IbPacket packet) {
        tracked.claim(packet, sender);
        if (!packet.isCopy) {
            tracked.markResent();
        }
        return !packet.isCopy;
    }

    /** A GID of the form ::ffff:192.0.2.1. */
    private static void noteIpv4(Field field, byte[] gid, Cursor in) {
        ByteBuffer words = ByteBuffer.wrap(gid);
        if (words.getLong() == 0 && words.getInt() == 0xffff) {
            in.dissection().addNumber(field, Integer.toUnsignedLong(words.getInt()));
        }
    }
}
