package org.rdmascope.transport;

import java.util.Arrays;
import java.util.List;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.PerConnection;

/** The open connections, and the places at which the stages keep their state. */
final class OpenConnections {
    private final PerConnection<TrackedConnection> all = new PerConnection<>();
    private int[] freePlaces = new int[16];
    private int free;
    private int places;
    private int size;

    int size() {
        return size;
    }

    void add(TrackedConnection tracked) {
        tracked.connection.place = free > 0 ? freePlaces[--free] : places++;
        all.put(tracked.connection, tracked);
        size++;
    }

    void remove(Connection connection) {
        all.remove(connection);
        size--;
    }

    /** A place that a bug kept from being cleared is never freed, so no connection inherits another's state. */
    void freePlaceOf(Connection closed) {
        if (free == freePlaces.length) {
            freePlaces = Arrays.copyOf(freePlaces, 2 * free);
        }
        freePlaces[free++] = closed.place;
        closed.place = -1;
    }

    /** The oldest first. */
    List<TrackedConnection> list() {
        return all.values()
                .sorted((one, other) -> Integer.compare(one.connection.id, other.connection.id))
                .toList();
    }
}
