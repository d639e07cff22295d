package org.rdmascope.analysis.hosts;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.hosts.Sightings.Fit;
import org.rdmascope.analysis.hosts.Sightings.Life;
import org.rdmascope.model.Address;
import org.rdmascope.model.HostProcess;
import org.rdmascope.model.Owner;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.source.host.HostSnapshot;
import org.rdmascope.source.host.HostSnapshot.Cm;
import org.rdmascope.transport.StatedPairs;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;

/** Finds the queue pair that a host lists for one end of a connection. Where several could be it, none is named. */
final class Owners {
    private static final long OWN_QP = 1L << 32;
    private static final long PEER_QP = 2L << 32;
    private static final long PORTS = 3L << 32;

    /** What stays the same while a queue pair is connected. */
    record Listed(
            String device,
            int qp,
            @Nullable Integer peerQp,
            String type,
            @Nullable Integer pd,
            HostProcess process,
            @Nullable Cm cm) {
        Set<Long> numbers() {
            Set<Long> numbers = new HashSet<>(Set.of(OWN_QP + qp));
            if (peerQp != null) {
                numbers.add(PEER_QP + peerQp);
            }
            if (cm != null) {
                numbers.add(ports(cm.localPort(), cm.remotePort()));
            }
            return numbers;
        }

        /** A queue pair may be listed before it is connected, and again afterwards. */
        List<?> identity() {
            return List.of(device, qp, process);
        }

        /** On InfiniBand the connection manager's addresses are not those of the packets, and so say nothing. */
        boolean couldBeBetween(Address own, Address peer) {
            return cm == null
                    || !cm.localAddress().equals(own)
                    || cm.remoteAddress().equals(peer);
        }

        boolean couldServe(Service service) {
            boolean isPlain = type.equals("RC") || type.equals("UC") || type.equals("UD");
            return !isPlain || type.equals(service.name());
        }
    }

    private final Sightings<Listed> queuePairs = new Sightings<>(Listed::numbers);

    private static long ports(int own, int peer) {
        return PORTS + ((long) own << 16) + peer;
    }

    boolean accept(KnownHost host, HostSnapshot snapshot) {
        List<HostSnapshot.QueuePair> all = snapshot.queuePairs();
        return all == null
                || queuePairs.accept(
                        host,
                        snapshot.timeNs(),
                        all.stream()
                                .map(qp -> new Listed(
                                        qp.device(), qp.qp(), qp.peerQp(), qp.type(), qp.pd(), qp.process(), qp.cm()))
                                .toList(),
                        all.size() < HostSnapshot.MAX_QUEUE_PAIRS);
    }

    int partnerOf(Address host, int qp, Address peer, long time) {
        Life<Listed> life = queuePairs.best(
                OWN_QP + qp,
                one -> one.resource.peerQp() != null && isBetween(one, host, peer) ? one.fit(time, time) : Fit.NONE,
                listed -> Objects.requireNonNull(listed.peerQp()));
        return life == null ? StatedPairs.NONE : Objects.requireNonNull(life.resource.peerQp());
    }

    private static boolean isBetween(Life<Listed> life, Address own, Address peer) {
        return life.host.hasAddress(life.resource.device(), own) && life.resource.couldBeBetween(own, peer);
    }

    @Nullable
    Life<Listed> find(Connection connection, Side side) {
        Endpoint own = connection.end(side);
        Endpoint peer = connection.end(side.peer());
        long number = !connection.transport.namesQueuePairs()
                ? ports(own.port, peer.port)
                : own.qp != Endpoint.UNKNOWN ? OWN_QP + own.qp : PEER_QP + peer.qp;
        return queuePairs.best(number, life -> fit(life, connection, own, peer), Listed::identity);
    }

    private static Fit fit(Life<Listed> life, Connection connection, Endpoint own, Endpoint peer) {
        Listed listed = life.resource;
        boolean hasOtherPeer = listed.peerQp() != null
                && peer.qp != Endpoint.UNKNOWN
                && listed.peerQp() != peer.qp
                && connection.service != Service.UD
                && connection.service != Service.DC;
        if (!isBetween(life, own.address, peer.address) || !listed.couldServe(connection.service) || hasOtherPeer) {
            return Fit.NONE;
        }
        Fit byTime = life.fit(connection.start.time(), connection.lastTime);
        Cm cm = listed.cm();
        if (cm != null && showsPorts(connection) && own.port != Endpoint.UNKNOWN && peer.port != Endpoint.UNKNOWN) {
            // A pair of ports comes back so seldom that it holds even if the two clocks differ.
            boolean isSame = cm.localPort() == own.port && cm.remotePort() == peer.port;
            return !isSame ? Fit.NONE : byTime == Fit.NONE ? Fit.POSSIBLE : byTime;
        }
        if (byTime == Fit.POSSIBLE && connection.setup != Setup.INFERRED) {
            // What was listed only before the set-up, or only after the end, is another use of the number.
            boolean isOver = connection.ending != null || connection.rejection != null;
            return life.first > connection.start.time() && !isOver ? byTime : Fit.NONE;
        }
        return byTime;
    }

    private static boolean showsPorts(Connection connection) {
        return connection.setup != Setup.INFERRED || !connection.transport.namesQueuePairs();
    }

    void identify(Connection connection) {
        identify(connection, false);
    }

    void identifyAtEnd(Connection connection) {
        identify(connection, true);
    }

    /** A later snapshot may take back what an earlier one suggested. */
    private void identify(Connection connection, boolean isLast) {
        Life<Listed> active = find(connection, Side.ACTIVE);
        Life<Listed> passive = find(connection, Side.PASSIVE);
        if (!showsPorts(connection)) {
            connection.active.port = Endpoint.UNKNOWN;
            connection.passive.port = Endpoint.UNKNOWN;
        }
        apply(active, connection.active, connection.passive, isLast);
        apply(passive, connection.passive, connection.active, isLast);
    }

    private static void apply(@Nullable Life<Listed> life, Endpoint own, Endpoint peer, boolean isLast) {
        own.owner = null;
        if (life == null) {
            return;
        }
        Listed listed = life.resource;
        Cm cm = listed.cm();
        life.host.ownsAConnection();
        own.owner = new Owner(
                life.host.name,
                listed.device(),
                listed.process(),
                cm == null ? null : cm.localAddress(),
                cm == null ? null : cm.remoteAddress());
        if (cm != null) {
            own.port = orElse(own.port, cm.localPort());
            peer.port = orElse(peer.port, cm.remotePort());
        }
        if (isLast) {
            own.qp = orElse(own.qp, listed.qp());
            peer.qp = orElse(peer.qp, Objects.requireNonNullElse(listed.peerQp(), Endpoint.UNKNOWN));
        }
    }

    private static int orElse(int seen, int reported) {
        return seen != Endpoint.UNKNOWN ? seen : reported;
    }
}
