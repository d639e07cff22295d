package org.rdmascope.transport.iwarp;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.transport.Connections;
import org.rdmascope.transport.Tracker;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Passage;

/** Finds the flow of each TCP segment. iWARP has no port of its own, so every flow is a candidate. */
public final class TcpTracker implements Tracker {

    private static final int MAX_FALLBACKS = 1024;

    record Key(Address source, int sourcePort, Address destination, int destinationPort) {
        Key reversed() {
            return new Key(destination, destinationPort, source, sourcePort);
        }

        boolean sameDirection(Key other) {
            return sourcePort == other.sourcePort
                    && destinationPort == other.destinationPort
                    && source.equals(other.source)
                    && destination.equals(other.destination);
        }

        /** Both directions of a flow are one key. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that && (sameDirection(that) || sameDirection(that.reversed()));
        }

        @Override
        public int hashCode() {
            return (source.hashCode() ^ sourcePort * 0x9e3779b1)
                    + (destination.hashCode() ^ destinationPort * 0x9e3779b1);
        }
    }

    private final Connections connections;
    private final TcpNumbering numbering = new TcpNumbering();
    private final Map<Key, TcpFlow> recognised = new HashMap<>();
    /** Flows not known to be iWARP. One that is pushed out is looked at afresh with its next segment. */
    private final Map<Key, TcpFlow> candidates = new LinkedHashMap<>(16, 0.75f, true);

    /** Connections whose enhanced request drew no reply, by client and server with no client port. */
    private final Map<Key, Integer> unenhancedPeers = new HashMap<>();

    public TcpTracker(Connections connections) {
        this.connections = connections;
    }

    @Override
    public boolean accept(Packet packet) {
        if (!(packet instanceof TcpSegment segment)) {
            return false;
        }
        Passage passage = connections.passage;
        passage.continues = segment.payload.length() > 0;
        passage.sequence = passage.continues ? Integer.toUnsignedLong(segment.sequence) : Packet.ABSENT;
        passage.kind = segment.reset ? FrameKind.RESET : passage.continues ? FrameKind.REQUEST : FrameKind.ACK;
        Key key = new Key(segment.source, segment.sourcePort, segment.destination, segment.destinationPort);
        TcpFlow flow = recognised.get(key);
        flow = flow != null ? flow : candidates.get(key);
        if (flow != null && flow.isSupersededBy(segment, flow.key().sameDirection(key))) {
            flow.close();
            flow = null;
        }
        if (flow == null) {
            if (candidates.size() == connections.budgets.tcpCandidates.limit()) {
                TcpFlow oldest = candidates.values().iterator().next();
                if (oldest.mayYetBeIwarp(segment.time)) {
                    connections.budgets.tcpCandidates.reachedIn(segment.frame);
                }
                oldest.close();
            }
            flow = new TcpFlow(this, connections, key, segment);
            candidates.put(key, flow);
        }
        flow.accept(segment, flow.key().sameDirection(key));
        if (connections.notes.isRecording()) {
            numbering.note(segment, key, flow.isIwarp() ? passage.arrival : null, connections.notes);
        }
        return flow.isIwarp();
    }

    void recognised(TcpFlow flow) {
        candidates.remove(flow.key());
        recognised.put(flow.key(), flow);
    }

    void remove(TcpFlow flow) {
        candidates.remove(flow.key(), flow);
        recognised.remove(flow.key(), flow);
    }

    /** A responder that lacks RFC 6581 closes TCP, and the initiator may then try again without it. */
    void ended(Connection connection) {
        if (connection.mayFallBack() && unenhancedPeers.size() < MAX_FALLBACKS) {
            unenhancedPeers.put(service(connection), connection.id);
        }
    }

    void linkFallback(Connection connection, Offer request) {
        Integer earlier = isEnhanced(request) ? null : unenhancedPeers.remove(service(connection));
        connection.fallbackFrom = earlier == null ? 0 : earlier;
    }

    private static boolean isEnhanced(Offer offer) {
        return offer.terms() instanceof SetupMessage.Mpa mpa && mpa.enhanced();
    }

    private static Key service(Connection connection) {
        return new Key(connection.active.address, 0, connection.passive.address, connection.passive.port);
    }
}
