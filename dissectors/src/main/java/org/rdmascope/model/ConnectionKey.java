package org.rdmascope.model;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.text.Words;

/**
 * Names a connection by what the wire says, so that two captures of it agree. The ends are in a fixed order, whichever
 * was active.
 *
 * @param firstSequence the PSN or TCP sequence number of its set-up, which tells apart two uses of the same numbers; null if the capture lacks the set-up
 */
public record ConnectionKey(
        Transport transport,
        Party one,
        Party other,
        @Nullable Long firstSequence) implements Serializable {
    /** {@code number} is the queue pair or, where packets name none, the port. */
    public record Party(Address address, @Nullable Integer number) implements Serializable {
        @Override
        public String toString() {
            return address + "/" + (number == null ? "?" : number.toString());
        }
    }

    public static ConnectionKey of(Transport transport, Party active, Party passive, @Nullable Long firstSequence) {
        int order = active.address().compareTo(passive.address());
        boolean activeFirst = order != 0
                ? order < 0
                : Objects.requireNonNullElse(active.number(), -1) <= Objects.requireNonNullElse(passive.number(), -1);
        return new ConnectionKey(
                transport, activeFirst ? active : passive, activeFirst ? passive : active, firstSequence);
    }

    @Override
    public String toString() {
        return Words.of(transport) + " " + one + " " + other + (firstSequence == null ? "" : " @" + firstSequence);
    }
}
