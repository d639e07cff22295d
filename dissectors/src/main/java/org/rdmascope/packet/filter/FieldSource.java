package org.rdmascope.packet.filter;

import java.net.UnknownHostException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.Field;

/** What the names in a filter stand for. A source points at one packet or row at a time, and its readers read that one. */
public interface FieldSource {
    /** How a constant beside a field is written. */
    enum Notation {
        /** As the field's kind has it. */
        USUAL,
        /** A duration in whole nanoseconds, not in seconds. */
        WHOLE,
        /** An address or network of either family, or a LID. */
        HOST
    }

    interface Reader {
        Field field();

        /** Valid until the next call. */
        Values read();

        default Notation notation() {
            return Notation.USUAL;
        }

        /** Every text that it can hold; empty if that is not known. */
        default List<String> vocabulary() {
            return List.of();
        }

        /** Whether this packet or row has anything to say about the field. */
        boolean isKnown();

        /** Whether the field's absence here means something. */
        default boolean couldBePresent() {
            return isKnown();
        }

        /** Whether it names a kind of traffic, so that a test of it chooses what the rest of a filter is about. */
        default boolean isScope() {
            return false;
        }
    }

    @Nullable
    Reader find(String name);

    /** The name that was probably meant. */
    @Nullable
    String nearest(String typed);

    /** The words for a name that is not known. */
    String unknown(String typed);

    /** Adds a host, as a table prints it, to the values of a field with {@link Notation#HOST}. */
    static void addHost(String host, Values out) {
        try {
            Constants.host(host, out);
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(host, e);
        }
    }
}
