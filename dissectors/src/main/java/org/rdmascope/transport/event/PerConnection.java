package org.rdmascope.transport.event;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one stage keeps for each open connection, at the connection's {@linkplain Connection#place place}. */
public final class PerConnection<T> {
    private @Nullable Object[] values = new Object[16];

    @SuppressWarnings("unchecked") // Only put fills the array.
    public @Nullable T get(Connection connection) {
        int place = connection.place;
        return place >= 0 && place < values.length ? (T) values[place] : null;
    }

    /** The stage must remove it when the connection closes, since a later one gets the same place. */
    public void put(Connection connection, T value) {
        if (connection.place >= values.length) {
            values = Arrays.copyOf(values, 2 * connection.place);
        }
        if (connection.place >= 0) {
            values[connection.place] = value;
        }
    }

    public @Nullable T remove(Connection connection) {
        T value = get(connection);
        if (value != null) {
            values[connection.place] = null;
        }
        return value;
    }

    /** In no particular order. */
    @SuppressWarnings("unchecked") // Only put fills the array.
    public Stream<T> values() {
        return Stream.of(values).filter(Objects::nonNull).map(value -> (T) value);
    }
}
