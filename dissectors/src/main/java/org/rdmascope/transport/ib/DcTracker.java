package org.rdmascope.transport.ib;

import java.util.OptionalLong;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.DcForm;
import org.rdmascope.model.Ending;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.Rejection;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.Connections;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.DcEpisode;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.wire.gen.Fields;

/** Cuts DC traffic into episodes. Every DC packet names the initiator's number, and an initiator has one episode at a time. */
final class DcTracker {
    /** Refuses a connect in the short form, and accepts it in the long one. */
    private static final int CONNECT_ANSWER = 0x64;

    /** Where the long form's connect goes, before the target has given its number. */
    private static final int UNKNOWN_TARGET = 0xff_ffff;

    private static final class Episode extends IbConnection {
        final DcEpisode facts = new DcEpisode();
        int connectPsn = -1;
        long connectTime;
        int acceptedPsn = -1;
        boolean hasData;
        int lastPsn;

        Episode(Connections owner, Connection connection) {
            super(owner, connection);
            connection.dc = facts;
        }

        /** A late answer still adds to its facts. */
        @Override
        protected boolean leaveRemains(long turn) {
            return false;
        }

        @Override
        protected void flush() {
            super.flush();
            if (facts.accepted) {
                connection.rejection = null;
            } else if (connection.rejection != null) {
                connection.state = ConnectionState.REJECTED;
            } else if (connection.requests().any() && connection.ending == null) {
                connection.state = ConnectionState.UNANSWERED;
            }
        }
    }

    private final Connections connections;

    /** By initiator, target and the initiator's number. */
    private final DirectionTable episodes;

    DcTracker(Connections connections) {
        this.connections = connections;
        episodes = new DirectionTable(connections);
    }

    void accept(IbPacket packet) {
        if (packet.sourceQp == IbPacket.ABSENT) {
            return;
        }
        boolean fromTarget = packet.opcode.isResponse();
        DirectionKey key = fromTarget
                ? DirectionKey.against(packet, packet.destinationQp)
                : new DirectionKey(packet.source, packet.destination, packet.sourceQp);
        Direction filed = episodes.get(key);
        Episode episode = filed != null && filed.connection() instanceof Episode known && continues(known, packet)
                ? known
                : begin(key, packet);
        int target = fromTarget ? packet.sourceQp : packet.destinationQp;
        if (target != UNKNOWN_TARGET && !episode.isClosed()) {
            episode.connection.passive.qp = target;
        }
        if (episode.isClosed()) {
            if (fromTarget && !packet.isCopy && packet.psn == episode.facts.unansweredPsn) {
                episode.facts.answeredLateIn = packet.frame;
            }
            episode.claim(packet, fromTarget ? Side.PASSIVE : Side.ACTIVE);
        } else if (fromTarget) {
            answer(episode, packet);
        } else if (packet.opcode.role() != Opcode.Role.DC_CONTROL) {
            episode.facts.dataBeforeAnswer |=
                    episode.connection.requests().any() && !episode.connection.bothDirectionsSeen();
            episode.hasData = true;
            episode.lastPsn = packet.psn;
            episode.accept(packet, Side.ACTIVE);
        } else if (packet.solicited) {
            episode.count(packet, Side.ACTIVE);
            if (episode.flow(Side.ACTIVE) instanceof ReliableFlow flow && flow.awaitsAnswer() && packet.isAsSent()) {
                episode.facts.unansweredPsn = episode.lastPsn;
            }
            episode.connection.ending = Ending.orderly(Side.ACTIVE, packet.moment());
            episode.close();
        } else {
            connect(episode, packet);
        }
    }

    /** A CNP names the initiator or the target's context, and only the first tells the episode. */
    boolean notification(IbPacket cnp) {
        Direction filed = episodes.get(DirectionKey.against(cnp, cnp.destinationQp));
        if (filed != null) {
            filed.connection().count(cnp, Side.PASSIVE);
        }
        return filed != null;
    }

    private static boolean continues(Episode episode, IbPacket packet) {
        if (packet.opcode.role() == Opcode.Role.DC_CONTROL && !packet.solicited) {
            // Mirrors can record the answer before the connect.
            boolean answeredEarly = episode.connectPsn < 0 && !episode.hasData && episode.acceptedPsn == packet.psn;
            int target = episode.connection.passive.qp;
            boolean sameTarget = packet.destinationQp == UNKNOWN_TARGET || packet.destinationQp == target;
            return !episode.isClosed() && sameTarget && (episode.connectPsn == packet.psn || answeredEarly);
        }
        if (packet.opcode.role() != Opcode.Role.REQUEST) {
            return true;
        }
        int target = episode.connection.passive.qp;
        return !episode.isClosed() && (target == Endpoint.UNKNOWN || target == packet.destinationQp);
    }

    private Episode begin(DirectionKey key, IbPacket packet) {
        Episode episode = new Episode(
                connections,
                connections.create(
                        packet.transport, Service.DC, Setup.INFERRED, key.source(), key.destination(), packet));
        episode.file(episodes, key, Side.ACTIVE);
        episode.connection.active.qp = (int) key.number();
        episode.facts.form = packet.dcForm;
        return episode;
    }

    private void connect(Episode episode, IbPacket packet) {

        episode.count(packet, Side.ACTIVE);
        connections.notes.current().addLabel(Fields.RDMA_SETUP);
        if (episode.connectPsn < 0) {
            episode.connection.setup = Setup.DC;
            episode.connectPsn = packet.psn;
            episode.connectTime = packet.time;
            episode.facts.accessKey = packet.headersWhole ? OptionalLong.of(packet.immediate) : OptionalLong.empty();
        } else if (episode.facts.accepted || packet.isCopy) {
            connections.passage.arrival = Passage.Arrival.COPY;
            return;
        } else {
            episode.markResent();
            if (episode.flow(Side.ACTIVE) instanceof ReliableFlow flow) {
                flow.expectResend(packet);
            }
        }
        episode.connection.requested(packet.moment());
    }

    private void answer(Episode episode, IbPacket packet) {
        DcEpisode facts = episode.facts;
        if (packet.syndrome == CONNECT_ANSWER && packet.dcForm != DcForm.SHORT) {
            connections.passage.kind = FrameKind.ACK; // It has a NAK's syndrome, and accepts the connect.
            connections.passage.sequence = Packet.ABSENT;
        }
        if (episode.connectPsn >= 0 && facts.nanosToFirstAnswer.isEmpty() && !facts.accepted) {
            facts.nanosToFirstAnswer = OptionalLong.of(packet.time - episode.connectTime);
        }
        if (packet.syndrome == CONNECT_ANSWER && packet.dcForm == DcForm.SHORT) {
            episode.count(packet, Side.PASSIVE);

            if (!packet.isCopy) {
                facts.refusals = facts.refusals.and(packet.moment());
            }
            episode.connection.rejection =
                    new Rejection(Rejection.Stage.DC, Side.PASSIVE, packet.moment(), CONNECT_ANSWER, "CNAK");
            return;
        }
        facts.accepted = true;
        if (packet.syndrome == CONNECT_ANSWER || (packet.psn == episode.connectPsn && !episode.hasData)) {
            episode.acceptedPsn = packet.psn;
            episode.count(packet, Side.PASSIVE);
        } else {
            episode.accept(packet, Side.PASSIVE);
        }
    }
}
