package org.rdmascope.output.stats;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Fact;

/** Connections that belong together, such as the queues of an NVMe controller. */
public final class ConnectionGroups {
    private static final int MAX_GROUPS = 64;
    private static final int MAX_MEMBERS = 256;

    /** Two hosts may each have a controller of the same name. */
    public record Key(String name, String initiator, String target) {
        // Written out because the generated ones are slow to link at start-up.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that
                    && name.equals(that.name)
                    && initiator.equals(that.initiator)
                    && target.equals(that.target);
        }

        @Override
        public int hashCode() {
            return Objects.hash(name, initiator, target);
        }
    }

    public record Member(int connection, String role, long commands) {}

    /** {@code members} holds the first of {@code count}. */
    public static final class Group {
        public final List<Member> members = new ArrayList<>();
        public long count;
        public long commands;
    }

    private final Map<Key, Group> groups = new LinkedHashMap<>();

    public void add(ConnectionResult connection) {
        ConnectionResult.UpperProtocol choice = connection.protocol();
        for (Fact fact : connection.facts()) {
            if (choice == null || fact.topic() != Fact.Topic.GROUP) {
                continue;
            }
            Key key = new Key(
                    fact.name(),
                    connection.end(choice.initiator()).address().toString(),
                    connection.end(choice.initiator().peer()).address().toString());
            if (groups.size() < MAX_GROUPS || groups.containsKey(key)) {
                Group group = groups.computeIfAbsent(key, unused -> new Group());
                group.commands += connection.totals().commands().count();
                if (group.count++ < MAX_MEMBERS) {
                    group.members.add(new Member(
                            connection.id(),
                            fact.value(),
                            connection.totals().commands().count()));
                    group.members.sort(Comparator.comparingInt(Member::connection));
                }
            }
        }
    }

    public Map<Key, Group> groups() {
        return Collections.unmodifiableMap(groups);
    }
}
