package org.rdmascope.transport.ib;

import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.storage.Wait;
import org.rdmascope.model.Address;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.Checksum;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.Connections;
import org.rdmascope.transport.StatedPairs;
import org.rdmascope.transport.Tracker;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Datagram;
import org.rdmascope.transport.event.ManagementSeen;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.transport.event.StrayCorruption;
import org.rdmascope.transport.event.StrayNotification;
import org.rdmascope.transport.event.UnknownOpcode;
import org.rdmascope.wire.gen.Codes.AethKind;
import org.rdmascope.wire.gen.Codes.MadClass;

/** Finds the connection of each InfiniBand or RoCE packet, making one up from the traffic if no set-up was seen. */
public final class IbTracker implements Tracker {
    private static final int LAST_MANAGEMENT_QP = 1;

    private final Connections connections;
    private final DirectionTable directions;
    private final QpPairing pairing;
    private final CmTracker cm;
    private final DcTracker dc;
    private final DirectionTable datagrams;

    private final StrayPackets strays = new StrayPackets();

    public IbTracker(Connections connections, StatedPairs hosts) {
        this.connections = connections;
        directions = new DirectionTable(connections);
        datagrams = new DirectionTable(connections);
        pairing = new QpPairing(connections.budgets, hosts);
        cm = new CmTracker(connections, directions);
        dc = new DcTracker(connections);
    }

    @Override
    public @Nullable Wait preview(Packet any) {
        if (!(any instanceof IbPacket packet) || !needsPartner(packet)) {
            return null;
        }
        Direction known = directions.get(packet.source, packet.destination, packet.destinationQp);
        if (known != null
                && (known.connection().isPaired() || known.connection().isClosed())
                && !known.connection().isFromLaterConnection(packet, known.sender())) {
            return known.connection().foresee(packet, known.sender());
        }
        return pairing.observe(packet, DirectionKey.of(packet));
    }

    /**
     * Null unless the packet is what a settled connection has to send next. Such a packet is no copy and no reason to look ahead,
     * and goes straight to {@link #accept(IbPacket, Direction)}.
     */
    public @Nullable Direction expecting(IbPacket packet) {
        Direction known = needsPartner(packet) && packet.isAsSent()
                ? directions.get(packet.source, packet.destination, packet.destinationQp)
                : null;
        return known != null && known.connection().expects(packet, known.sender()) ? known : null;
    }

    public void accept(IbPacket packet, Direction expecting) {
        describe(packet, connections.passage);
        strays.saw(packet);
        expecting.connection().accept(packet, expecting.sender());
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
        strays.saw(packet);
        if (packet.icrc == Checksum.BAD
                && needsPartner(packet)
                && directions.get(DirectionKey.of(packet)) == null
                && strays.isStray(packet)) {
            connections.events.publish(new StrayCorruption(packet));
            return true;
        }
        if (opcode.role() == Opcode.Role.UNKNOWN) {
            Direction known = directions.get(DirectionKey.of(packet));
            boolean isOnIt = known != null
                    && !known.connection().isClosed()
                    && known.connection().connection.service == opcode.service();
            publish(
                    known != null && isOnIt
                            ? PacketRules.outsideFlows(packet, known.connection().connection, known.sender())
                            : PacketRules.outsideFlows(packet, null, Side.ACTIVE));
            connections.events.publish(new UnknownOpcode(packet));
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
        } else if (packet.management != null) {
            connections.events.publish(new ManagementSeen(packet, packet.management));
        }
        if (packet.destinationQp == LAST_MANAGEMENT_QP) {
            publish(PacketRules.outsideFlows(packet, connections.passage.connection, connections.passage.sender));
        }
        return true;
    }

    private void publish(@Nullable Breached breach) {
        if (breach != null) {
            connections.events.publish(breach);
        }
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
        Direction known = directions.get(DirectionKey.of(cnp));
        if (known != null) {
            known.connection().accept(cnp, known.sender());
        } else if (!dc.notification(cnp)) {
            connections.events.publish(new StrayNotification(cnp));
        }
    }

    private void connected(IbPacket packet) {
        DirectionKey key = DirectionKey.of(packet);
        QpPairing.Search search = pairing.find(key);
        Direction direction = directions.get(key);
        if (direction == null || direction.connection().isFromLaterConnection(packet, direction.sender())) {
            direction = infer(packet, key);
        } else if (!direction.connection().isPaired() && !direction.connection().isClosed()) {
            direction = joinPartner(direction, key);
        }
        if (direction != null) {
            if (search != null) {
                direction.connection().foresaw(direction.sender(), search.foresight);
            }
            direction.connection().accept(packet, direction.sender());
        }
    }

    private @Nullable Direction infer(IbPacket packet, DirectionKey key) {
        QpPairing.Search search = pairing.find(key);
        QpPairing.Search partner = search == null ? null : search.partner;
        Direction other = partner == null ? null : directions.get(partner.key);
        if (partner != null
                && other != null
                && !other.connection().isClosed()
                && !other.connection().isPaired()) {
            pairing.drop(partner.key);
            pairing.drop(key);
            return attach(other.connection(), key, other.sender().peer());
        }
        if (search != null && search.isTied() && packet.opcode.isResponse() && packet.syndromeKind() == AethKind.ACK) {
            return null;
        }
        boolean sentFirstRequest = !packet.opcode.isResponse()
                || (search != null && partner != null && search.firstRequestFrame < partner.firstRequestFrame);
        Address active = sentFirstRequest ? packet.source : packet.destination;
        Address passive = sentFirstRequest ? packet.destination : packet.source;
        IbConnection made = new IbConnection(
                connections,
                connections.create(packet.transport, packet.opcode.service(), Setup.INFERRED, active, passive, packet));
        return joinPartner(attach(made, key, sentFirstRequest ? Side.ACTIVE : Side.PASSIVE), key);
    }

    /** Adds the other direction, if the pairing has found it by now. If that has a row already, the older row goes on. */
    private Direction joinPartner(Direction direction, DirectionKey key) {
        QpPairing.Search search = pairing.find(key);
        QpPairing.Search partner = search == null ? null : search.partner;
        if (partner == null) {
            return direction;
        }
        pairing.drop(partner.key);
        pairing.drop(key);
        Direction other = directions.get(partner.key);
        if (other != null
                && !other.connection().isClosed()
                && !other.connection().isPaired()) {
            // Each half became a row before the packets that tie them were seen.
            connections.budgets.lookahead.reachedAt(direction.connection().connection);
            connections.budgets.lookahead.reachedAt(other.connection().connection);
            if (other.connection().connection.id < direction.connection().connection.id) {
                return attach(other.connection(), key, other.sender().peer());
            }
        }
        attach(direction.connection(), partner.key, direction.sender().peer());
        direction.connection().foresaw(direction.sender().peer(), partner.foresight);
        return direction;
    }

    private Direction attach(IbConnection tracked, DirectionKey key, Side sender) {
        tracked.connection.end(sender.peer()).qp = (int) key.number();
        return tracked.file(directions, key, sender);
    }

    private void datagram(IbPacket packet) {
        if (packet.sourceQp == IbPacket.ABSENT) {
            return;
        }
        Connection connection = packet.destinationQp == Datagram.MULTICAST_QP ? null : unicast(packet);
        if (!packet.isCopy) {
            connections.events.publish(new Datagram(packet, connection));
        }
    }

    private Connection unicast(IbPacket packet) {
        DirectionKey key =
                DirectionKey.ofDatagram(packet.source, packet.sourceQp, packet.destination, packet.destinationQp);
        Direction direction = datagrams.get(key);
        if (direction == null || direction.connection().isClosed()) {
            checkService(packet);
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
        return direction.connection().connection;
    }

    /** The number may have been given to a new queue pair, unless the old one is used again afterwards. */
    private void checkService(IbPacket datagram) {
        Direction connected = directions.get(DirectionKey.of(datagram));
        if (connected != null && !connected.connection().isClosed() && datagram.isAsSent()) {
            Connection connection = connected.connection().connection;
            long frame = datagram.frame;
            publish(PacketRules.ofAnotherService(datagram, connection, connected.sender())
                    .provided(() -> connection.end(connected.sender()).lastRequestFrame > frame));
        }
    }
}
