package org.rdmascope.analysis.sessions;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.SessionResult;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.Context;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Glance;
import org.rdmascope.transport.event.RefusedConnect;
import org.rdmascope.transport.event.Tick;

/** The storage sessions of one capture. Each is published when the capture ends, or when too many others have begun. */
public final class Sessions {
    private static final int MAX_PEERS = 4096;

    /** The protocols whose connections a refused TCP connect may have been meant to replace. */
    private final Set<String> protocols = new LinkedHashSet<>();

    private record Key(String protocol, Address initiator, Address target) {
        // Written out because the generated ones are slow to link at start-up.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that
                    && protocol.equals(that.protocol)
                    && initiator.equals(that.initiator)
                    && target.equals(that.target);
        }

        @Override
        public int hashCode() {
            return (protocol.hashCode() * 31 + initiator.hashCode()) * 31 + target.hashCode();
        }
    }

    private final Context context;
    private final Map<Key, Peers> peers = new LinkedHashMap<>();

    /** Those with no open connection, the longest idle first. The others are bounded by the connections. */
    private final Set<Key> idle = new LinkedHashSet<>();

    /** The sessions in trouble that have a review to come. */
    private final Set<StorageSession> watched = new LinkedHashSet<>();

    public Sessions(Context context) {
        this.context = context;
    }

    public Membership join(Connection connection, String protocol, Side initiator, Supplier<List<Command>> open) {
        if (protocols.isEmpty()) {
            context.events()
                    .on(RefusedConnect.class, refused -> refusedConnect(refused.reset()))
                    .on(Glance.class, this::glance)
                    .on(
                            Tick.class,
                            tick -> List.copyOf(watched).stream()
                                    .filter(session -> !session.review(tick.now()))
                                    .forEach(watched::remove));
        }
        protocols.add(protocol);
        Key key = new Key(protocol, connection.end(initiator).address, connection.end(initiator.peer()).address);
        idle.remove(key);
        if (idle.size() >= MAX_PEERS) {
            Key oldest = idle.iterator().next();
            idle.remove(oldest);
            Objects.requireNonNull(peers.remove(oldest)).finish(connection.start.time());
        }
        Peers pair = peers.computeIfAbsent(
                key,
                unused -> new Peers(protocol, key.initiator(), key.target(), context, watched, () -> idle.add(key)));
        return pair.join(connection, initiator, open);
    }

    private void glance(Glance glance) {
        if (glance.wants(SessionResult.class)) {
            peers.values().forEach(pair -> pair.glance(glance));
        }
    }

    private void refusedConnect(TcpSegment reset) {
        for (String protocol : protocols) {
            Peers pair = peers.get(new Key(protocol, reset.destination, reset.source));
            if (pair != null) {
                pair.refusedConnect(reset.sourcePort, reset.moment());
            }
        }
    }

    public void finish(long time) {
        peers.values().forEach(pair -> pair.finish(time));
        peers.clear();
    }
}
