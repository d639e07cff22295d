package org.rdmascope.analysis.sessions;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.Context;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Glance;
import org.rdmascope.transport.event.Reviews;

/** An initiator and a target of one protocol: their sessions, and which of them a connection belongs to. */
final class Peers {
    private static final int MAX_SESSIONS = 256;

    final String protocol;
    final Address initiator;
    final Address target;
    final Reviews reviews;
    final Set<StorageSession> watched;
    final Pace pace = new Pace();
    boolean targetInvalidates;

    private final Bus results;
    private final Runnable whenIdle;

    /** The one that was joined last comes last. */
    private final List<StorageSession> sessions = new ArrayList<>(1);

    private int connections;

    Peers(
            String protocol,
            Address initiator,
            Address target,
            Context context,
            Set<StorageSession> watched,
            Runnable whenIdle) {
        this.protocol = protocol;
        this.initiator = initiator;
        this.target = target;
        reviews = context.reviews();
        results = context.results();
        this.watched = watched;
        this.whenIdle = whenIdle;
    }

    Membership join(Connection connection, Side initiatorSide, Supplier<List<Command>> open) {
        connections++;
        return new Membership(this, connection, initiatorSide, open);
    }

    void left() {
        if (--connections == 0) {
            whenIdle.run();
        }
    }

    /** A session whose login was not captured takes the name of a connection that adds to it or replaces it. */
    StorageSession sessionNamed(StorageSession.Name name, Membership member) {
        StorageSession found = latest(session -> name.equals(session.name));
        if (found == null && !name.isDiscovery()) {
            found = latest(session -> session.name == null && (member.queue > 0 || !session.isUp()));
        }
        StorageSession session = use(found, member);
        session.name = name;
        return session;
    }

    /** For a connection that names no session: an attempt that got no further, or one whose login was not captured. */
    StorageSession sessionFor(Membership member) {
        StorageSession found = member.connection.setup == Setup.INFERRED
                ? latest(session -> session.name == null)
                : latest(session -> !session.isDiscovery() && !session.isUp());
        if (found == null && member.connection.setup != Setup.INFERRED) {
            found = latest(session -> !session.isDiscovery());
        }
        return use(found, member);
    }

    private @Nullable StorageSession latest(Predicate<StorageSession> fits) {
        for (int i = sessions.size() - 1; i >= 0; i--) {
            if (fits.test(sessions.get(i))) {
                return sessions.get(i);
            }
        }
        return null;
    }

    private StorageSession use(@Nullable StorageSession found, Membership member) {
        StorageSession session = found != null ? found : new StorageSession(this, member.connection);
        sessions.remove(session);
        if (sessions.size() >= MAX_SESSIONS && !sessions.get(0).hasConnections()) {
            results.publish(sessions.remove(0).finish(member.connection.start.time()));
        }
        sessions.add(session);
        return session;
    }

    void refusedConnect(int port, Moment at) {
        StorageSession session = latest(one -> !one.isDiscovery() && !one.isUp() && one.listensOn(port));
        if (session != null) {
            session.attemptFailed(
                    new Attempt(Attempt.Kind.NO_LISTENER, "a TCP reset, as when nothing listens", at), null);
        }
    }

    void glance(Glance glance) {
        sessions.forEach(session -> glance.into().publish(session.soFar(glance.now())));
    }

    void finish(long time) {
        sessions.forEach(session -> results.publish(session.finish(time)));
        sessions.clear();
    }
}
