package org.rdmascope.transport.event;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one stage keeps for each open connection, with a lookup that is cheap enough for every packet. */
public final class PerConnection<T> {
    private final Map<Integer, T> all = new HashMap<>();

    /** By the low bits of the id. Ids are given out in order from 1, so connections that are open together seldom share a place. */
    private int[] ids = new int[64];

    private @Nullable Object[] cached = new Object[ids.length];

    @SuppressWarnings("unchecked") // The cache holds only values of the map.
    public @Nullable T get(Connection connection) {
        int place = connection.id & (ids.length - 1);
        if (ids[place] != connection.id) {
            ids[place] = connection.id;
            cached[place] = all.get(connection.id);
        }
        return (T) cached[place];
    }

    public void put(Connection connection, T value) {
        if (all.size() == ids.length) {
            ids = new int[2 * ids.length];
            cached = new Object[ids.length];
        }
        all.put(connection.id, value);
        forget(connection);
    }

    public @Nullable T remove(Connection connection) {
        forget(connection);
        return all.remove(connection.id);
    }

    private void forget(Connection connection) {
        ids[connection.id & (ids.length - 1)] = 0;
        cached[connection.id & (ids.length - 1)] = null;
    }

    public Stream<T> values() {
        return all.values().stream();
    }
}
