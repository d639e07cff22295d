package org.rdmascope.diagnosis;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Finding;
import org.rdmascope.model.HostPair;

/** The claims of one kind on one connection, or on several, as one finding. */
final class Folded {
    private static final int REMEMBERED = 64;

    final Claim first;
    final Set<HostPair> hosts;
    Finding finding;
    long from;
    long to;
    boolean announced;

    @Nullable
    Folded cause;

    private final Set<Integer> connections = new HashSet<>(2);
    private @Nullable Integer latest;

    Folded(Claim first, Finding finding) {
        this.first = first;
        this.finding = finding;
        hosts = first.hosts;
        from = first.from;
        to = first.to;
        latest = finding.connection();
        if (latest != null) {
            connections.add(latest);
        }
    }

    void add(Claim claim, Finding repeat) {
        Integer connection = repeat.connection();
        boolean isNew = connection != null && !connection.equals(latest) && !connections.contains(connection);
        finding = finding.plus(repeat, isNew ? 1 : 0);
        latest = connection;
        if (connection != null && connections.size() < REMEMBERED) {
            connections.add(connection);
        }
        if (hosts.size() < REMEMBERED) {
            hosts.addAll(claim.hosts);
        }
        from = Math.min(from, claim.from);
        to = Math.max(to, claim.to);
    }

    boolean sharesConnectionWith(Folded other) {
        return !Collections.disjoint(connections, other.connections);
    }

    /** Whether the other is among its causes, however far up. */
    boolean followsFrom(Folded other) {
        return cause != null && (cause == other || cause.followsFrom(other));
    }
}
