package org.rdmascope.transport.ib;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.Connections;
import org.rdmascope.transport.StatedPairs;
import org.rdmascope.transport.Tracker;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.transport.event.StrayNotification;
import org.rdmascope.wire.gen.Codes.AethKind;
import org.rdmascope.wire.gen.Codes.MadClass;

/** Finds the connection of each InfiniBand or RoCE packet, making one up from the traffic if no set-up was seen. */
public final class IbTracker implements Tracker {
    private static final int LAST_MANAGEMENT_QP = 1;

    private final Connections connections;
    private final Map<DirectionKey, IbConnection.Direction> halves = new HashMap<>();
    private final QpPairing pairing;
    private final CmTracker cm;
    private final DcTracker dc;
    private final Map<DirectionKey, IbConnection.Direction> datagrams = new HashMap<>();

    /** Most packets are accepted right after their preview, and need not be looked up twice. */
    private @Nullable IbPacket previewed;

    private IbConnection.@Nullable Direction previewedDirection;

    public IbTracker(Connections connections, StatedPairs hosts) {
        this.connections = connections;
        pairing = new QpPairing(connections.budgets.unpaired, hosts);
        cm = new CmTracker(connections, halves);
        dc = new DcTracker(connections);
    }

    @Override
    public @Nullable Wait preview(Packet any) {
        if (!(any instanceof IbPacket packet) || !needsPartner(packet)) {
            return null;
        }
        DirectionKey half = DirectionKey.of(packet);
        IbConnection.Direction known = halves.get(half);
        if (known != null
                && (known.connection().isPaired() || known.connection().isClosed())
                && !known.connection().isStranger(packet, known.sender())) {
            previewed = packet;
            previewedDirection = known;
            return null;
        }
        return pairing.observe(packet, half);
    }

    private static boolean needsPartner(IbPacket packet) {
        Opcode opcode = packet.opcode;
        return (opcode.service() == Service.RC || opcode.service() == Service.XRC)
                && (opcode.role() == Opcode.Role.REQUEST || opcode.isResponse());
    }

    @Override
    public boolean accept(Packet any) {
        if (!(any instanceof IbPacket packet)) {
            return false;
        }
        Opcode opcode = packet.opcode;
        describe(packet, connections.passage);
        if (opcode.role() == Opcode.Role.UNKNOWN) {
            return true;
        }
        if (opcode.role() == Opcode.Role.CNP) {
            notification(packet);
        } else if (opcode.service() == Service.DC) {
            dc.accept(packet);
        } else if (opcode.service() != Service.UD) {
            connected(packet);
        } else if (packet.destinationQp > LAST_MANAGEMENT_QP) {
            datagram(packet);
        } else if (packet.managementClass == MadClass.COMMUNICATION_MANAGEMENT) {
            cm.accept(packet);
        }
        return true;
    }

    private static void describe(IbPacket packet, Passage passage) {
        passage.kind = switch (packet.opcode.role()) {
            case REQUEST -> packet.managementClass == Packet.ABSENT ? FrameKind.REQUEST : FrameKind.SETUP;
            case READ_RESPONSE, ATOMIC_ACK -> FrameKind.ANSWER;
            case ACK ->
                packet.asksForRetry()
                        ? FrameKind.RETRY
                        : packet.syndromeKind() == AethKind.NAK ? FrameKind.REFUSAL : FrameKind.ACK;
            case CNP -> FrameKind.NOTIFICATION;
            case DC_CONTROL, UNKNOWN -> FrameKind.SETUP;
        };
        if (passage.kind.carriesData() || passage.kind.objects()) {
            passage.sequence = packet.psn;
            passage.answers = packet.opcode.isResponse();
        }
        if (passage.kind.carriesData()) {
            passage.continues = !packet.opcode.first();
            passage.ends = packet.opcode.last();
        }
    }

    private void notification(IbPacket cnp) {
        IbConnection.Direction known = halves.get(DirectionKey.of(cnp));
        if (known != null) {
            known.connection().accept(cnp, known.sender());
        } else if (!dc.notification(cnp)) {
            connections.events.publish(new StrayNotification(cnp));
        }
    }

    private void connected(IbPacket packet) {
        if (packet == previewed && previewedDirection != null) {
            previewedDirection.connection().accept(packet, previewedDirection.sender());
            return;
        }
        DirectionKey half = DirectionKey.of(packet);
        IbConnection.Direction direction = halves.get(half);
        if (direction == null || direction.connection().isStranger(packet, direction.sender())) {
            direction = infer(packet, half);
        } else if (!direction.connection().isPaired() && !direction.connection().isClosed()) {
            direction = joinPartner(direction, half);
        }
        if (direction != null) {
            direction.connection().accept(packet, direction.sender());
        }
    }

    private IbConnection.@Nullable Direction infer(IbPacket packet, DirectionKey half) {
        QpPairing.Search search = pairing.find(half);
        QpPairing.Search partner = search == null ? null : search.partner;
        IbConnection.Direction other = partner == null ? null : halves.get(partner.half);
        if (partner != null
                && other != null
                && !other.connection().isClosed()
                && !other.connection().isPaired()) {
            pairing.drop(partner.half);
            pairing.drop(half);
            return attach(other.connection(), half, other.sender().peer());
        }
        if (search != null && search.isTied() && packet.opcode.isResponse()) {
            return null;
        }
        boolean sentFirstRequest = !packet.opcode.isResponse()
                || (search != null && partner != null && search.firstRequestFrame < partner.firstRequestFrame);
        Address active = sentFirstRequest ? packet.source : packet.destination;
        Address passive = sentFirstRequest ? packet.destination : packet.source;
        IbConnection made = new IbConnection(
                connections,
                connections.create(packet.transport, packet.opcode.service(), Setup.INFERRED, active, passive, packet));
        return joinPartner(attach(made, half, sentFirstRequest ? Side.ACTIVE : Side.PASSIVE), half);
    }

    /** Adds the other half, if the pairing has found it by now. If that has a row already, the older row goes on. */
    private IbConnection.Direction joinPartner(IbConnection.Direction direction, DirectionKey half) {
        QpPairing.Search search = pairing.find(half);
        QpPairing.Search partner = search == null ? null : search.partner;
        if (partner == null) {
            return direction;
        }
        pairing.drop(partner.half);
        pairing.drop(half);
        IbConnection.Direction other = halves.get(partner.half);
        if (other != null
                && !other.connection().isClosed()
                && !other.connection().isPaired()
                && other.connection().connection.id < direction.connection().connection.id) {
            return attach(other.connection(), half, other.sender().peer());
        }
        attach(direction.connection(), partner.half, direction.sender().peer());
        return direction;
    }

    private IbConnection.Direction attach(IbConnection tracked, DirectionKey half, Side sender) {
        tracked.connection.end(sender.peer()).qp = (int) half.number();
        return tracked.file(halves, half, sender);
    }

    private void datagram(IbPacket packet) {
        if (packet.sourceQp == IbPacket.ABSENT) {
            return;
        }
        DirectionKey key =
                DirectionKey.ofDatagram(packet.source, packet.sourceQp, packet.destination, packet.destinationQp);
        IbConnection.Direction direction = datagrams.get(key);
        if (direction == null || direction.connection().isClosed()) {
            IbConnection made = new IbConnection(
                    connections,
                    connections.create(
                            packet.transport, Service.UD, Setup.INFERRED, packet.source, packet.destination, packet));
            made.connection.active.qp = packet.sourceQp;
            made.connection.passive.qp = packet.destinationQp;
            made.file(
                    datagrams,
                    DirectionKey.ofDatagram(packet.destination, packet.destinationQp, packet.source, packet.sourceQp),
                    Side.PASSIVE);
            direction = made.file(datagrams, key, Side.ACTIVE);
        }
        direction.connection().accept(packet, direction.sender());
    }
}
